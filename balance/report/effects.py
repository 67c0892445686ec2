"""What a variant changes, and what that does: each paired difference, weighed and put into words."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from balance.report import lineup, words
from balance.report.blocks import Estimate, Results
from balance.report.sizes import LENGTH_CHANGE, WIN_CHANGE, Size, gap_limit, happens, size


class Effect(NamedTuple):
    kind: str  # subject (a player whose bot the variant changes), gap, ending, length, player, side or worth
    name: str
    before: Estimate
    after: Estimate
    change: Estimate
    limit: float  # the least change that matters
    clause: str
    bots: tuple[str, str] | None = None  # before and after, for a subject that takes another bot

    @property
    def size(self) -> Size:
        return size(self.change, self.limit)

    @property
    def weight(self) -> float:
        return abs(self.change["value"]) / self.limit


def edits(base: Results, variant: Results) -> list[str]:
    """What the variant sets, and what each setting was."""
    patch = dict(variant["patch"])
    old, new, said = base["players"], variant["players"], []
    if patch.pop("players", None) is not None:
        if len(old) != len(new):
            said.append(f"{words.plural(len(new), 'player')} instead of {len(old)}")
            now, was = ([lineup.short_strategy(player, old + new) for player in each] for each in (new, old))
            if len({*now, *was}) > 1:
                said.append(f"a lineup of {words.listed(now)}")
        else:
            if any(change.get("was", n) != n for n, change in enumerate(variant["change"]["players"], 1)):
                said.append(f"the players in the order {words.listed(player['name'] for player in new)}")
            who: dict[str, list[str]] = {}
            for before, after, _ in _paired(base, variant):
                if ways := _ways(before, after):
                    who.setdefault(" instead of ".join(ways), []).append(before["name"])
            said += [f"{words.listed(names)} playing {how}" for how, names in who.items()]
    return said + list(_settings(patch, base["scenario"]))


def _paired(base: Results, variant: Results) -> list[tuple[Results, Results, Results]]:
    """Each player in the base, in the variant, and its change."""
    rows = enumerate(zip(variant["players"], variant["change"]["players"], strict=False), 1)
    return [(base["players"][change.get("was", number) - 1], player, change) for number, (player, change) in rows]


def _settings(patch: Mapping[str, Any], old: Any, path: str = "") -> Iterator[str]:
    for key, value in patch.items():
        stated = isinstance(old, Mapping) and key in old  # a default that follows other settings is not
        was = old[key] if stated else None
        if isinstance(value, Mapping):
            yield from _settings(value, was, f"{path}{key}.")
        elif not stated:
            yield f"{path}{key}: {words.setting(value)}"
        elif value != was:
            yield f"{path}{key}: {words.setting(value)} instead of {words.setting(was)}"


def _bot(player: Results, other: Results) -> str:
    """A player's bot, with its settings wherever the name alone would hide a difference from the other's."""
    plain = player["mistakes"] == other["mistakes"] and not player["parameters"]
    return str(player["bot"]) if plain else lineup.strategy(player)


def _ways(before: Results, after: Results) -> tuple[str, str] | None:
    """How a player plays in the variant and how it did, or None if that is the same."""
    if before["bot"] != after["bot"]:
        return f"as {_bot(after, before)}", f"as {_bot(before, after)}"
    old, new = ({**p["parameters"], "mistakes": f"{100 * p['mistakes']:g}%"} for p in (before, after))
    keys = [key for key in new if new[key] != old.get(key)]
    now, was = (words.listed(f"{key}: {words.setting(each.get(key))}" for key in keys) for each in (new, old))
    return (f"with {words.quoted(now)}", f"with {words.quoted(was)}") if keys else None


def effects(base: Results, variant: Results) -> list[Effect]:
    """Every paired difference that a designer would weigh: the players', the game's, then the seats'."""
    change, found, side_limit = variant["change"], [], WIN_CHANGE
    if len(lineup.sides(base)) > 1:
        gap = f"{lineup.side_noun(base)} gap"
        old, new = (words.points(figures["seat_gap"]["value"]) for figures in (base, variant))
        verb = "widens" if change["seat_gap"]["value"] > 0 else "narrows"
        clause = f"the {gap} {verb} from {old.split()[0]} to {new}"
        estimates = base["seat_gap"], variant["seat_gap"], change["seat_gap"]
        fair = gap_limit(base["fair_share"])
        if max(base["seat_gap"]["value"], variant["seat_gap"]["value"]) < fair:
            side_limit = max(fair, WIN_CHANGE)  # a gap too small to matter cannot shrink by enough to matter
        found.append(Effect("gap", words.capital(gap), *estimates, side_limit, clause))
    for key, name, noun in [
        ("no_winner", "No winner", "games with no winner"),
        ("unfinished", "Unfinished", "unfinished games"),
    ]:
        if key == "no_winner" or happens(base[key]) or happens(variant[key]):
            old, new = words.share(base[key]["value"]), words.share(variant[key]["value"])
            clause = f"{noun} {'rise' if change[key]['value'] > 0 else 'fall'} from {old} to {new}"
            found.append(Effect("ending", name, base[key], variant[key], change[key], WIN_CHANGE, clause))
    rounds, minutes = (_length(base, variant, unit) for unit in ("rounds", "minutes"))
    found.append(rounds)
    # More players, or slower turns, can change the time at the table where the rounds do not show it.
    shown = rounds.size.notable and rounds.change["value"] * minutes.change["value"] > 0
    found += [minutes] * (minutes.size is Size.LARGE and not shown)
    return [*_players(base, variant), *found, *(each._replace(limit=side_limit) for each in _sides(base, variant))]


def _length(base: Results, variant: Results, unit: str) -> Effect:
    before, after, change = (figures[unit]["mean"] for figures in (base, variant, variant["change"]))
    verb = "lengthens" if change["value"] > 0 else "shortens"
    clause = f"the average game {verb} from {before['value']:,.1f} to {after['value']:,.1f} {unit}"
    return Effect("length", f"Mean {unit}", before, after, change, LENGTH_CHANGE * max(before["value"], 1), clause)


def _win_rate(kind: str, name: str, rows: tuple[Results, ...]) -> Effect:
    before, after, change = (row["win_rate"] for row in rows)
    now, was = words.of_games(after["value"]), words.share(before["value"])
    clause = f"{name} wins {'more' if change['value'] > 0 else 'less'} often ({now} against {was})"
    swapped = kind == "subject" and rows[0]["bot"] != rows[1]["bot"]
    bots = (_bot(rows[0], rows[1]), _bot(rows[1], rows[0])) if swapped else None
    return Effect(kind, name, before, after, change, WIN_CHANGE, clause, bots)


def _players(base: Results, variant: Results) -> Iterator[Effect]:
    if len(lineup.strategies(base)) == len(lineup.strategies(variant)) == 1:
        return  # players who all play alike have nothing to add to the seats
    rows = _paired(base, variant)
    moved = [row[0] for row in rows] != base["players"]
    ways = [_ways(before, after) for before, after, _ in rows]
    several = sum(map(bool, ways)) > len(rows) / 2 or len(set(filter(None, ways))) > 1
    if variant["patch"].get("rules") or moved or several:
        ways = [None] * len(rows)  # so much has changed that no player's result is down to its own bot
    for row, way in zip(rows, ways, strict=True):
        if way or moved or variant.get("seatings", 1) > 1:  # one who keeps a seat is told with the seats
            yield _win_rate("subject" if way else "player", row[0]["name"], row)


def _sides(base: Results, variant: Results) -> Iterator[Effect]:
    key = "teams" if base.get("teams") else "seats"
    for number, row in enumerate(zip(base[key], variant[key], variant["change"][key], strict=False), 1):
        same = row[0]["name"] == row[1]["name"]  # a seat may be named after a player who has left it
        yield _win_rate("side", row[0]["name"] if same else f"Seat {number}", row)


def worths(base: Results, variant: Results) -> list[Effect]:
    """The change in what each kind of action is worth. Like bots are averaged, unless their seats set them apart."""
    groups: dict[tuple[str, str], list[list[Estimate]]] = {}
    for row in _paired(base, variant):
        alike = variant.get("seatings", 1) > 1 and not _ways(row[0], row[1])
        who = lineup.pooled_name(row[0], base) if alike else row[0]["name"]
        for kind in row[2].get("action_values") or ():
            groups.setdefault((kind, who), []).append([each["action_values"][kind] for each in row])
    found = []
    for (kind, who), rows in groups.items():
        before, after, change = map(lineup.mean, zip(*rows, strict=True))
        if not before["value"] and not after["value"]:
            continue
        old, new = (words.points(each["value"], signed=True) for each in (before, after))
        clause = f"for {who}, the option to {kind} is worth {new} instead of {old.split()[0]}"
        found.append(Effect("worth", f"Option to {kind}, for {who}", before, after, change, WIN_CHANGE, clause))
    return found


def sentence(name: str, found: list[Effect]) -> str:
    """How a changed player fares, however little that is; or else what matters most."""
    variant = f"the variant {words.quoted(name)}"
    ranked = sorted(found, key=lambda each: -each.weight)
    subject = next((each for each in ranked if each.kind == "subject"), None)
    if subject is None or subject.size is Size.UNKNOWN:
        return f"In {variant}, {_outcome(ranked)}."
    spoilt = [each.clause for each in ranked if each.kind == "ending" and each.size is Size.LARGE]
    return _whether_it_pays(name, subject) + (f" In that variant, {spoilt[0]}." if spoilt else "")


def _whether_it_pays(name: str, subject: Effect) -> str:
    variant, better = words.quoted(name), subject.change["value"] > 0
    before, after = subject.before["value"], subject.after["value"]
    old, new = subject.bots or ("", "")
    if old != new and subject.size.notable:
        if better:
            rates = f"{words.of_games(after)} that way in the variant {variant}, against {words.share(before)} as {old}"
        else:
            rates = f"{words.of_games(before)} that way, against {words.share(after)} as {new} in the variant {variant}"
        return f"Playing as {new if better else old} pays: {subject.name} wins {rates}."
    verdict = ("pays" if better else "does not pay") if subject.size.notable else "makes little difference"
    moved = f"{'up' if better else 'down'} from" if subject.size.real else "against"
    return f"{variant} {verdict}: {subject.name} then wins {words.of_games(after)}, {moved} {words.share(before)}."


def _outcome(ranked: list[Effect]) -> str:
    large = [each for each in ranked if each.size is Size.LARGE]
    told = [each for each in large if each.kind in ("gap", "ending", "length")][:2]
    if len(told) < 2:
        told += [each for each in large if each.kind == "player" or (each.kind == "side" and not told)][:1]
    if told:
        return ", and ".join(each.clause for each in told)
    if likely := [each for each in ranked if each.size is Size.BORDERLINE and each.kind != "subject"]:
        return f"it seems that {likely[0].clause}, but more games are needed to say whether that matters"
    if any(each.size is Size.UNKNOWN for each in ranked):
        return "too few games were played to tell what changes"
    return "nothing changes enough to matter in who wins or how long it takes"
