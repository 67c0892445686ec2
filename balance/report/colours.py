"""One colour for each player, strategy, seat, team and role, wherever a report shows it."""

from collections.abc import Iterator, Mapping
from itertools import cycle
from typing import TypeVar

from balance.report.blocks import Block, Chart, Panel, Section
from balance.report.draw.drawings import NEUTRAL, Drawing, Lines, Plot, Shape
from balance.report.draw.styles import COLOURS, STYLES, Style
from balance.report.judge import names
from balance.report.judge.sides import MOST_ROLES_SHOWN, labelled_sides, ranked_roles, sides, strategies, telling_roles
from balance.report.judge.sweep_grid import SweepGrid
from balance.results import Figures, ResultsData

Palette = Mapping[str, Style]  # under every name by which a chart may call the thing
Part = TypeVar("Part", Panel, Section)


def palette(results: ResultsData) -> Palette:
    """The things that the charts show most take the colours that are easiest to tell apart."""
    found = _by_name(results)
    styles = cycle([style for style in STYLES if style not in found.values()] or STYLES)
    for group in _things(results):
        style = next((found[name] for name in group if name in found), None) or next(styles)
        found = dict.fromkeys(group, style) | found
    return found


def _by_name(results: ResultsData) -> dict[str, Style]:
    """A player called "Red captain" must not be blue."""
    found: dict[str, Style] = {}
    named = [each["name"] for each in results["players"]] + [role for role, _ in _roles(results)]
    for name in named + [side.name for side in sides(results) if results["teams"] or results["seatings"] > 1]:
        said = set(name.casefold().split())
        fitting = [style for style in STYLES if said & set(COLOURS[style.colour].split())]
        if fitting:
            found.setdefault(name, next((style for style in fitting if style not in found.values()), fitting[0]))
    return found


def _things(results: ResultsData) -> Iterator[list[str]]:
    """Each group of names means one thing. A group that holds a name already met means that thing too."""
    variants = [each for each in results["variants"] if not each["point"]]
    matches: list[Figures] = [results, *variants, *(SweepGrid(results).points if "sweep" in results else ())]
    if len(strategies(results)) == 1 and "tournament" not in results:
        yield from _sides(results)
    for figures in matches:
        yield from ([each["name"], names.label(each, figures["players"])] for each in figures["players"])
    yield from _strategies(results)
    for figures in matches:
        yield from _sides(figures)
        yield from ([each.name] for each in strategies(figures))
    for figures in matches:
        yield from _roles(figures)


def _roles(figures: Figures) -> list[list[str]]:
    """Many roles stay grey, since their colours would repeat."""
    labels = {role.name: long.name for role, long in zip(ranked_roles(figures), telling_roles(figures), strict=True)}
    roles = figures.get("roles", []) if len(labels) <= MOST_ROLES_SHOWN else []
    return [[role["name"], labels[role["name"]]] for role in roles]


def _strategies(results: ResultsData) -> Iterator[list[str]]:
    """A strategy goes with its first player. One whose settings are swept has a line of its own, so comes last."""
    swept = {path.split(".")[1] for path in results["scenario"]["sweep"] if path.startswith("players.")}
    players = [each for _, each in sorted(enumerate(results["players"], 1), key=lambda pair: str(pair[0]) in swept)]
    ranked = [entry["bot"] for entry in results.get("ranking", [])]
    for bot in results.get("bots", []):
        if bot["name"] in ranked:  # a tournament names a strategy by how it differs from the defaults
            yield [*[each["name"] for each in players if names.play_alike([each, bot])][:1], bot["name"]]
    for player in players:
        yield [names.short_strategy(player, results["players"]), player["name"]]
    yield from ([name] for name in ranked)


def _sides(figures: Figures) -> Iterator[list[str]]:
    """A seat goes with its team, or else with the player who keeps it."""
    for team in figures["teams"]:
        yield [team["name"], *(figures["seats"][seat - 1]["name"] for seat in team["seats"])]
    if figures["seatings"] == 1 and not figures["teams"]:
        for number, (seat, player) in enumerate(zip(figures["seats"], figures["players"], strict=True), 1):
            yield [player["name"], seat["name"], f"Seat {number}"]
    yield from ([side.name, long.name] for side, long in zip(sides(figures), labelled_sides(figures), strict=True))


def coloured(part: Part, colours: Palette) -> Part:
    return part._replace(blocks=[_block(block, colours) for block in part.blocks])


def _block(block: Block, colours: Palette) -> Block:
    if not isinstance(block, Chart):
        return block
    return block._replace(drawing=[(heading, _drawing(each, heading, colours)) for heading, each in block.drawings])


def _drawing(drawing: Drawing, heading: str, colours: Palette) -> Drawing:
    """A drawing that stands under a thing's name is all about that thing."""

    def styled(shape: Shape) -> Shape:
        if not (style := colours.get(shape.of or heading * (shape.colour == NEUTRAL))):
            return shape
        if isinstance(shape, Lines) and shape.name:
            return shape._replace(colour=style.colour, dashes=style.dashes)
        return shape._replace(colour=style.colour)

    return drawing._replace(shapes=list(map(styled, drawing.shapes))) if isinstance(drawing, Plot) else drawing
