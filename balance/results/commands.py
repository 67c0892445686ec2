"""What `tournament`, `tune` and `solve` add to the results."""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from balance.results.checks import CheckName
from balance.results.figures import Estimate, JudgedTarget, Setting, Status
from balance.results.marks import Count, Limits, NonEmpty, Positive, Whole

Stage = Literal["screening", "heat", "final", "confirmation"]
Guard = Literal["no_winner", "unfinished"]
NewOutlier = Literal["outlier"]
CandidateStatus = Literal[Status, "breaks a guard"]
TuningOutcome = Literal["found", "already met", "too close to call", "not found", "interrupted"]


class RankedBot(TypedDict):
    bot: str  # its name, with any settings that are not its defaults
    win_rate: Estimate  # the mean over its matches against the other entrants
    games: Count  # the games in those matches


class TournamentMatch(TypedDict):
    bot: str  # the bot that plays one side
    field: str | None  # the bot that plays all the others; null in a game with one side
    games: Count  # the games played, from all sides of the table
    win_rate: Estimate  # the bot's win rate
    field_win_rate: Estimate | None  # that of one member of the field; null with one side
    lead: Estimate | None  # `win_rate` minus `field_win_rate`; null with one side
    no_winner: Estimate  # the games with no winner
    unfinished: Estimate  # the unfinished games
    rounds: Estimate  # a game's mean length


class Tournament(TypedDict):
    games: Count  # the games in all matches, which the run's own `games` does not count
    sides: Positive  # the teams or lone players at the table
    entrants: NonEmpty[str]  # the bots that are ranked
    ladder: NonEmpty[str]  # the ladder's bots, from the bottom
    matches: list[TournamentMatch]  # each match that was played from every side
    all_bots: bool  # `--all-bots`, as given
    slow_games: int | None  # `--slow-games`, as given


class CandidateResult(TypedDict):
    changes: dict[str, Setting]  # the value for each path that it changes
    patch: dict[str, Setting]  # the same in the form of `best`
    size: float  # how large a change it is
    stage: Stage  # the last stage that it played, from which its figures come
    seed: int  # that stage's seed
    games: Count  # its games in that stage
    status: CandidateStatus  # the worst of its targets', unless it breaks a guard
    miss: float  # its distance outside the targets; negative if it is inside them all
    targets: list[JudgedTarget]  # each target that has a figure
    unmeasured_targets: NotRequired[list[str]]  # the paths of the other targets
    broken_guards: list[Literal[Guard, NewOutlier]]  # the guarded figures that are over their limits, or a new outlier
    no_winner: Estimate  # the games with no winner
    unfinished: Estimate  # the unfinished games
    rounds: Estimate  # a game's mean length


class SkippedCandidate(TypedDict):
    changes: dict[str, Setting]  # the value for each path that it changes
    reason: str  # why the rules forbid it


class TunedSetting(TypedDict):
    name: str  # what a designer would call it
    about: str  # what the game says of it
    now: Setting  # its value in the scenario
    values: NotRequired[NonEmpty[Setting]]  # all that it could take: numbers in order, and then the rest
    card: NotRequired[str]  # the card, if it is one column of one
    column: NotRequired[str]  # that column


class TuningStage(TypedDict):
    name: Stage  # which stage it is
    candidates: Count  # the candidates that played in it
    games: Count  # the games for each
    seed: int  # the seed on which they played


class Worsened(TypedDict):
    before: JudgedTarget  # a problem's figure in the scenario, against the scorecard's limit
    after: JudgedTarget  # the same in `shown`


class TuningAims(TypedDict):
    problems: list[CheckName]  # the checks that show a problem in the scenario as it is, worst first
    aimed: list[CheckName]  # those that the last search aimed at. The others were out of reach
    added: list[str]  # the paths of the targets that were added because an earlier winner had a new problem
    left: list[CheckName]  # the checks that show a problem in `shown`
    worse: NotRequired[list[Worsened]]  # the figures of those problems that the change has made worse


class Tuning(TypedDict):
    """The usual figures are those of `shown`, on its seed. `scenario` and `seed` are the search's, to repeat it."""

    outcome: TuningOutcome  # how the search ended
    shown: CandidateResult  # the winner, the nearest or the best so far
    most_candidates: int | None  # `--candidates`, as given
    # How candidates were chosen. `descent` is for cards, and only early files have `optuna`
    method: Literal["exhaustive", "sampled", "descent", "optuna"]
    combinations: int  # the combinations that there are to choose from
    settings: dict[str, TunedSetting]  # each path under `tune`
    declared: NotRequired[bool]  # whether those are rules that the game declares, because the scenario listed none
    aims: NotRequired[TuningAims]  # what it aimed at, if the scenario has no targets
    guards: dict[Guard, float]  # each guarded figure's limit
    guards_cards: NotRequired[bool]  # whether a candidate that made a card an outlier was ruled out
    stages: Annotated[list[TuningStage], Limits(min_length=4)]  # the stages, in order
    candidates: NonEmpty[CandidateResult]  # all that were played, the smallest change first
    skipped: list[SkippedCandidate]  # each forbidden combination that the search met


class BestResponse(TypedDict):
    player: Positive  # the number of the player whose place it takes
    win_rate: Estimate  # the win rate of perfect play
    gain: Estimate  # that minus the win rate of the player's own bot
    by_seat: list[Estimate | None]  # its win rate in each seat; null for one that it never takes


class MoveValue(TypedDict):
    offered: float  # the times a game that it is offered
    best: float  # the share of those times in which it is the best move
    cost: float  # the chance of winning that it gives up, on average


class PlaceMoves(TypedDict):
    place: Whole  # where the player is
    decisions: float  # the decisions made there in a game
    moves: list[MoveValue | None]  # what each of `moves` is worth; null for one that is not offered there


class Slip(TypedDict):
    place: Whole  # where the player is
    move: str  # what the bot does
    better: str  # what is best
    times: Annotated[float, Limits(gt=0)]  # the times a game that it does so
    loss: float  # the chance of winning that this gives up in a game
    example: str  # one such position, in words


class BotSlips(TypedDict):
    bot: str  # one of the game's own bots
    share: float  # the share of decisions that it gets wrong
    loss: float  # the chance of winning that they give up in a game
    worst: list[Slip]  # its costliest mistakes, worst first


class BestPlay(TypedDict):
    bot: str  # the perfect bot that was studied
    player: Positive  # the number of the player whose place it takes
    complete: bool  # false if the decisions are a sample
    decisions: float  # the decisions that matter, in a game
    has_places: bool  # false if the game has no `place`
    kinds: list[str]  # the game's kinds of action
    moves: list[str]  # the names of the commonest moves
    by_place: list[PlaceMoves]  # what each move is worth where
    slips: list[BotSlips]  # where each bot goes wrong
