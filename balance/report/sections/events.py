"""How often each rule fires, and which almost never do."""

from collections.abc import Iterator

from balance.report import lineup, words
from balance.report.blocks import Cell, Note, Results, Section, Table
from balance.report.sizes import RARE_EVENT

ORDER = 60
NEEDS = ("events", "event_details")
MOST_NAMED = 2


def _rare(details: Results) -> bool:
    """Only where the whole interval says so: ten games prove nothing rare."""
    return bool(details["share_of_games"]["high"] < RARE_EVENT)


def _how_often(details: Results) -> str:
    games, text = details["share_of_games"]["value"], words.quoted(details["text"])
    return f"{text} happens in only {words.of_games(games)}" if games else f"{text} never happens"


def sections(results: Results) -> Iterator[Section]:
    events, details = results["events"], results["event_details"]
    endings: dict[str | None, list[str]] = {}
    for name in events:
        whole = details[name]["part_of"]
        endings.setdefault(whole if whole in events else None, []).append(name)

    def rows(whole: str | None) -> Iterator[list[str | Cell]]:
        for name in endings.get(whole, ()):
            games, remarks = details[name]["share_of_games"], []
            if whole and events[whole]["value"]:
                remarks.append(f"{words.share(events[name]['value'] / events[whole]['value'])} of them")
            if rare := _rare(details[name]):
                remarks.append("almost never fires" if games["value"] else "never fired")
            text = Cell(details[name]["text"], "; ".join(remarks), strong=rare, indent=bool(whole))
            yield [text, words.number_cell(events[name]), words.share_cell(games)]
            yield from rows(name)

    table = Table(["What happens", "Times a game", "Games in which it does"], list(rows(None)))
    note = Note(f"A rule almost never fires if it does so in under {RARE_EVENT:.0%} of games.")
    yield Section("How often does each rule fire?", _answer(results), [table, note])


def _answer(results: Results) -> list[str]:
    events, details = results["events"], results["event_details"]
    rare = list(filter(_rare, details.values()))
    up_to_bots = bool(rare) and not lineup.never_choose(results)
    if len(events) == 1 and not rare and (times := next(iter(events.values()))["value"]):
        (only,) = details.values()
        games = words.of_games(only["share_of_games"]["value"])
        return [f"{words.quoted(only['text'])} happens in {games}, {words.plural(times, 'time')} a game on average."]
    if rare:
        more = [f"{len(rare) - MOST_NAMED} more almost never do"] * (len(rare) > MOST_NAMED + 1)
        first = words.listed([*map(_how_often, rare[:MOST_NAMED] if more else rare), *more]) + "."
        if up_to_bots:
            first = f"With these bots, {first} That may be down to how they play, and no flaw of the rules."
    elif unseen := sum(not events[name]["value"] for name in events):
        first = f"{words.plural(unseen, 'rule')} never fired, but these are too few games to call that rare."
    else:
        rarest = min(details.values(), key=lambda each: each["share_of_games"]["value"])
        how_often = words.of_games(rarest["share_of_games"]["value"])
        first = f"Every rule comes into play: the rarest, {words.quoted(rarest['text'])}, fires in {how_often}."
    commonest = max(events, key=lambda name: events[name]["value"])
    if not events[commonest]["value"] or words.quoted(details[commonest]["text"]) in first:
        return [first]
    often = words.plural(events[commonest]["value"], "time")
    most = f"The commonest event is {words.quoted(details[commonest]['text'])}, {often} a game."
    return [most, first] if up_to_bots else [first, most]
