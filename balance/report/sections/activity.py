"""Whether players have anything to do: real choices, and rounds spent out of the game."""

from collections.abc import Iterator

from balance.report import lineup, sizes, words
from balance.report.blocks import Cell, Note, Results, Section, Table

ORDER = 54
NEEDS = ("flow",)
FEW_CHOICES, MANY_CHOICES = 0.25, 0.5  # as shares of turns


def _choices(results: Results) -> list[str]:
    if lineup.never_choose(results):
        return ["Players never have a choice: in these games every turn was forced."]
    choices = results["flow"]["choices"]
    share = choices["share_of_turns"]["value"]
    each = f"A player makes {words.plural(choices['per_player']['value'], 'decision')} in an average game."
    if sizes.always(choices["share_of_turns"]):
        return [each, "The game only asks when there is a choice, so any forced moves go uncounted."]
    verdict = "Seldom" if share < FEW_CHOICES else "Some of the time" if share < MANY_CHOICES else "Yes"
    return [f"{verdict}: {words.share(share)} of turns offer a real choice.", each]


def _eliminated(out: Results) -> str:
    return (
        f"In {words.of_games(out['games']['value'])} someone is eliminated before the last round, and the first "
        f"to go is out for {words.plural(out['longest_wait']['value'], 'round')} on average."
    )


def sections(results: Results) -> Iterator[Section]:
    flow = results["flow"]
    choices, out = flow["choices"], flow["eliminated"]
    columns, turns = {}, choices["share_of_turns"]
    if not lineup.never_choose(results) and not sizes.always(turns):
        columns["Turns with a real choice"] = [turns, *choices["by_seat"]]
    note = f"From {words.plural(flow['games'], 'game')}. A choice is real if two or more actions are legal, however "
    note += "plain the best one is. Turns that the rules skip are not counted."
    if out and out["longest_wait"]:
        columns["Rounds spent eliminated"] = [out["share_of_rounds"], *out["by_seat"]]
        note += " If the rules give eliminated players turns, those count too."
    names: list[str | Cell] = [Cell("All players", strong=True), *(seat["name"] for seat in results["seats"])]
    rows = [[name, *map(words.share_cell, cells)] for name, *cells in zip(names, *columns.values(), strict=True)]
    answer = _choices(results) + ([_eliminated(out)] if out and out["longest_wait"] else [])
    blocks = [Table(["", *columns], rows if len(rows) > 2 else rows[:1])] if columns else []
    yield Section("Do players have anything to do?", answer, [*blocks, Note(note)])
