"""The results of every command, as the results file holds them.

The comment beside or above each key describes it. `python -m tests.results.reference` makes the manual's page of these.
"""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from balance.results.analyses import Analyses
from balance.results.checks import CheckName
from balance.results.commands import BestPlay, BestResponse, RankedBot, Tournament, Tuning
from balance.results.figures import Estimate, Figures, JudgedFigures, Precision, Setting, Sweep, VariantFigures
from balance.results.marks import Count

__all__ = ["CheckName", "Estimate", "Figures", "ResultsData"]

Kind = Literal["run", "tournament", "tune", "solve"]
Extra = Literal["best_response", "actions", "variants' actions", "positions", "mirror", "choice worth", "prices"]
CheckStatus = Literal["problem", "look", "unknown", "fine"]  # worst first
Reason = Literal["slow", "memory", "bot", "max_rounds", "budget", "secrets"]


class ScenarioSettings(TypedDict):
    title: str  # the report's heading
    game: str  # a built-in game's name, or a Python file
    rules: dict[str, Setting]  # every rule
    players: list[dict[str, Setting]]  # each with its `bot`, `name`, `mistakes` and parameters
    seating: Literal["all", "rotate", "fixed"]  # which orders of the players were played
    games: NotRequired[Count]  # the games that were asked for; absent if a tournament chose its own
    precision: float | None  # the precision that was asked for
    seed: int  # the seed
    max_rounds: Count  # the cap on a game's length
    seconds_per_turn: float  # the time that a turn is taken to last
    analyses: list[str]  # the analyses that were asked for, less any left out
    analysis_budget: NotRequired[Count | None]  # the steps that were asked for the analyses; null for the usual
    variants: dict[str, Setting]  # each named variant's settings
    sweep: dict[str, Setting]  # the values for each path that is swept
    targets: dict[str, Setting]  # the bounds for each path
    tune: dict[str, Setting]  # the values for each path that may be tuned


class GameRuling(TypedDict):
    text: str  # an assumption that the game makes
    rule: str | None  # the rule that changes it


class Landmark(TypedDict):
    place: int  # where it is
    name: str  # what it is called


class DeclaredSetting(TypedDict):
    path: str  # as `tune` takes it, such as `rules.start.4`
    name: str  # what a designer would call it
    values: list[Setting]  # the values that are worth trying
    checks: list[CheckName]  # the checks on which it bears


class GameInfo(TypedDict):
    name: str  # the game's name in a scenario
    title: str  # its name in a report
    credit: str  # whose game it is
    rulings: list[GameRuling]  # where the rulebook is silent
    landmarks: list[Landmark]  # the places that have names
    place_name: str  # what the game calls a place
    blame_name: str | None  # what is blamed when no player is; null if the game blames nobody
    tunable: NotRequired[list[DeclaredSetting]]  # the settings that the game declares worth trying
    seat_rules: NotRequired[list[str]]  # the rules that have an entry for each seat
    cost_column: NotRequired[str]  # the column of the cards that is marked as their cost
    has_moves: NotRequired[bool]  # true if its kinds of action are classes of moves
    # The fields of the state that some seats cannot see. Absent if the game hides nothing, not even a move
    secrets: NotRequired[list[str]]


class BotInfo(TypedDict):
    name: str  # its name, with any settings that are not its defaults
    bot: str  # its name alone
    summary: str  # how it plays: the first paragraph of its docstring, or empty
    parameters: dict[str, bool | int | float | list[str]]  # all of its parameters
    mistakes: float  # its rate of mistakes
    peeks: NotRequired[bool]  # true if it sees every secret


class RunInfo(TypedDict):
    version: str  # the version of `balance`
    seconds: float  # how long the command took
    threads: Count  # the threads on which it played
    file: str | None  # the scenario's path
    overrides: NotRequired[dict[str, str]]  # the settings that flags or arguments changed, as `--set` takes them
    stopped: NotRequired[str]  # the reason, if a lost cluster cut the run short


class Check(TypedDict):
    name: CheckName  # what was checked
    status: CheckStatus  # `look` means worth a look; `unknown` that it was not measured, or the games were too few
    text: str  # what was found, with its size


class Header(TypedDict):
    """What was played."""

    format: int  # 1
    kind: Kind  # the command that wrote it
    exact: bool  # true after `solve`, where every `low` and `high` equals its `value`
    partial: bool  # true if the run was interrupted. The figures cover its first `games` games
    seed: int  # the same seed plays the same games
    scenario: ScenarioSettings  # every setting, with defaults filled in. It loads as a scenario again
    game: GameInfo  # what a report says of the game
    # Each strategy of the scenario, its named variants and a tournament, and any other bot of a sweep or a solve
    bots: NotRequired[list[BotInfo]]
    run: RunInfo  # all that may differ between two runs of one seed
    # Each says what was legal but probably not meant, or what had to be done another way, and how to mend it
    notices: NotRequired[list[str]]


class ResultsData(Header, JudgedFigures, Analyses):
    """A whole results file."""

    # Those of `notices` that say that an analysis failed, or a game's `describe`, `picture` or `action_name`
    failed: NotRequired[list[str]]
    checks: NotRequired[list[Check]]  # the scorecard, worst first, without the checks that do not apply to the game
    variants: list[VariantFigures]  # the named ones, then a sweep's points, with the last setting changing fastest
    sweep: NotRequired[Sweep]  # the grid, if the scenario has a sweep
    precision: NotRequired[Precision]  # how tight the intervals became, if the scenario has a precision
    analysis_budget: NotRequired[Count]  # the steps of play that the analyses could share; absent after `solve`
    # Why each analysis was left out of a solve or a run; `bot` means that a bot took an action barred from it,
    # `budget` that `analysis_budget` was too small, and `max_rounds` that the game is small enough only with that
    # cap, which perfect play ignores; `secrets` that perfect play would see what is hidden
    left_out: NotRequired[dict[Extra, Reason]]
    ranking: NotRequired[list[RankedBot]]  # after `tournament`: the entrants, best first; empty if a match is missing
    tournament: NotRequired[Tournament]  # after `tournament`: its matches
    # After `tune`: the winner as a patch, with lists in full, such as `{"rules": {"start": [0, 0, 1, 3]}}`
    best: NotRequired[dict[str, Setting] | None]
    tuning: NotRequired[Tuning]  # after `tune`: the search
    stored_positions: NotRequired[Count]  # after `solve`: the positions stored for the scenario's largest lineup
    # After `solve`: perfect play in each place that was tried; absent if nobody ever has a choice
    best_responses: NotRequired[list[BestResponse]]
    strategy: NotRequired[BestPlay | None]  # after `solve`: perfect play; null if no choice matters
