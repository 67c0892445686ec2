"""A scenario's keys, and the checks on those that need no game."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from balance.results.analyses import ANALYSES
from balance.scenario.errors import SettingError, inside, quoted
from balance.scenario.shapes import explained, shape_of
from balance.scenario.values import choose, is_none, label, number

USUAL_GAMES = 1_000_000
USUAL_MOST_GAMES = 1_000_000_000  # where a precision decides when to stop
FEWEST_USUAL_GAMES = 200
MOST_TITLE = 200
MOST_NAME = 80
FINEST, COARSEST = 0.00001, 0.05


class Options(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)

    title: str = Field("", description="The report's heading; the game's title unless set.")
    seating: Literal["all", "rotate", "fixed"] = Field("all", description="Which orders of the players to play.")
    games: int = Field(USUAL_GAMES, ge=1, le=10**12, description="Games in all; with precision, the most.")
    precision: float | None = Field(None, description="Play until the intervals' half-width is this: 0.1%.")
    seed: int = Field(1, ge=0, description="The same seed plays the same games.")
    max_rounds: int = Field(1000, ge=1, le=100_000, description="A game still going after this is unfinished.")
    seconds_per_turn: float = Field(10.0, gt=0, le=86_400, description="Turns game lengths into minutes.")
    analyses: tuple[str, ...] = Field(ANALYSES, description="What to work out; [] only plays the games.")


OPTIONS = tuple(Options.model_fields)
BLOCKS = ("variants", "sweep", "targets", "tune")  # the keys that hold a map of named entries
KEYS = ("title", "game", "rules", "players", *OPTIONS[1:], *BLOCKS)
# Both sides of a comparison play the same games, so these are the same in every variant.
SHARED = ("game", "seed", "games", "precision", "analyses", *BLOCKS)


def read_option(key: str, value: Any) -> Any:
    """One of the OPTIONS, as typed, turned into what was meant."""
    with inside(key):
        if key == "title":
            return label(value, "title", MOST_TITLE)
        if key == "analyses":
            return _analyses(value)
        if key == "precision" and (share := number(value)) is not None and not FINEST <= share <= COARSEST:
            raise SettingError(f"precision must be from 0.001% to 5%, not {quoted(value)}.", "Write it like 0.1%.")
    return shape_of(Options).child(key).read(value, (key,))


def _analyses(value: object) -> list[str]:
    if value is None:
        raise SettingError("analyses is blank.", "List some, or write [] to only play the games.")
    if isinstance(value, str):
        if value.strip().lower() == "all":
            return list(ANALYSES)
        value = [] if is_none(value) else value.replace(",", " ").split()
    if not isinstance(value, list):
        raise SettingError(f"analyses must be a list, not {quoted(value)}.", f"Choose from: {', '.join(ANALYSES)}.")
    chosen = {choose(name, ANALYSES, "analysis", index) for index, name in enumerate(value)}
    return [name for name in ANALYSES if name in chosen]


def checked_options(written: Mapping[str, Any], title: str, cost: int) -> dict[str, Any]:
    """The OPTIONS, with defaults filled in."""
    usual = USUAL_GAMES if written.get("precision") is None else USUAL_MOST_GAMES
    given = {"title": title, "games": max(usual // cost, FEWEST_USUAL_GAMES)}
    given |= {key: written[key] for key in OPTIONS if key in written}
    try:
        return dict(Options.model_validate(given))
    except ValidationError as failure:
        raise explained(failure, given, shape_of(Options)) from None
