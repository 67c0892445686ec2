"""The figures of one match, and what comparing matches adds to them."""

from typing import Annotated, Any, Final, Literal, NotRequired

from typing_extensions import TypedDict

from balance.results.marks import AddedBy, Count, Fraction, Limits, NonEmpty, Positive, Uncopied, Unit

Setting = Any  # the value of a scenario's setting, which may be any JSON
Status = Literal["met", "missed", "too close to call"]
MET: Final = "met"
MISSED: Final = "missed"
TOO_CLOSE: Final = "too close to call"


class Estimate(TypedDict):
    """A figure and its 95% interval."""

    value: float  # the figure
    low: float  # the lower end of its interval
    high: float  # the upper end


class Proportion(TypedDict):
    """An estimate that a stored file must keep between 0 and 1."""

    value: Fraction
    low: Fraction
    high: Fraction


Share = Annotated[Estimate, Unit(share=True)]
Rate = Annotated[Proportion, Unit(share=True)]
Amount = Annotated[Estimate, Unit(share=False)]
ShareChange = Annotated[Estimate, Unit(share=True, signed=True)]
AmountChange = Annotated[Estimate, Unit(share=False, signed=True)]


class SeatFigures(TypedDict):
    name: str  # the game's name for it, or such as `Seat 1`
    win_rate: Share  # its share of the wins. A shared win is split evenly, and a team's members win in full
    blamed: Share  # the share of games that nobody won and for which it is blamed


class TeamFigures(TypedDict):
    name: str  # the game's name for it
    seats: NonEmpty[Positive]  # its seats' numbers
    win_rate: Share  # the win rate of each of its seats


class PlayerFigures(TypedDict):
    name: str  # the player's name
    bot: str  # its bot's name
    parameters: dict[str, bool | int | float | list[str]]  # all of the bot's parameters, with defaults filled in
    mistakes: float  # its rate of mistakes
    role: NotRequired[str | None]  # in a game with roles, the one that it keeps; null if it takes each in turn
    win_rate: Share  # its share of the wins, over all the seats that it took
    blamed: Share  # the share of games that nobody won and for which it is blamed
    by_seat: list[Share | None]  # its win rate in each seat; null for one that it never took
    # By kind of action: its win rate minus its win rate when it alone may never take that kind, on the same dice
    action_values: Annotated[dict[str, ShareChange], AddedBy("actions")]


class PercentileIntervals(TypedDict):
    median: Annotated[list[float], Limits(min_length=2, max_length=2)]  # the median's interval, as `[low, high]`
    p95: Annotated[list[float], Limits(min_length=2, max_length=2)]  # the same for `p95`


class Length(TypedDict):
    mean: Amount  # the mean length; unfinished games count at the cap
    median: Annotated[float, Unit(share=False)]  # the shortest length that half of the games do not exceed
    p95: Annotated[float, Unit(share=False)]  # the same for 19 games in 20
    intervals: NotRequired[PercentileIntervals]  # absent after `solve`


class Rounds(Length):
    # Entry n counts the games that ended in round n; after `solve`, it is their share
    histogram: Annotated[NonEmpty[Annotated[float, Limits(ge=0)]], Uncopied()]


class EventDetails(TypedDict):
    text: str  # the game's words for it
    part_of: str | None  # the event of which it is one ending
    share_of_games: Share  # the share of games in which it happens at least once


class Ending(TypedDict):
    name: str  # the rule or the effect that ends the game
    share: Proportion  # the share of games that end so


class RoleFigures(TypedDict):
    name: str  # the game's name for it
    games: Count  # the games that it played; 0 after `solve`
    win_rate: Share  # its share of the wins in those games. Where it has several seats, that is their mean


class Matchup(TypedDict):
    """Two roles, in the games that they played as rivals."""

    roles: Annotated[list[str], Limits(min_length=2, max_length=2)]  # their names
    games: Count  # how many there were; 0 after `solve`
    win_rates: Annotated[list[Proportion], Limits(min_length=2, max_length=2)]  # each one's share of the wins
    lead: Estimate  # the first one's win rate minus the second's


class Lineups(TypedDict):
    count: Positive  # the different ways in which the seats had roles
    sample: bool  # whether there were too many to play them all


class CardFigures(TypedDict):
    name: str  # its name in the sheet
    # How much drawing it changes the drawer's chance of winning, against the average card that the pile could have
    # given; null if no seat ever had a chance to draw it
    draw_worth: ShareChange | None
    draws: Count  # the times that it came up in those draws
    pool: Positive | None  # its number in `card_pools`
    outlier: Literal["strong", "weak"] | None  # whether its draw worth lies outside its pool's pack, beyond chance
    # The win rate of a player who chooses it at times, minus that when it alone never may; null if none chooses it
    choice_worth: NotRequired[Annotated[ShareChange | None, AddedBy("cards")]]
    in_game: NotRequired[Fraction]  # the share of games in which it is in any pile, or can be chosen
    seen: NotRequired[Fraction]  # the share of games in which some player sees it
    chosen: NotRequired[Fraction | None]  # of the turns on which it could be chosen, those on which it was
    left_in_hand: NotRequired[Fraction | None]  # of the games in which it is in a hand, those that end with it there


class CardPool(TypedDict):
    """The cards that are drawn from one pile, in one way, by the same roles."""

    source: str  # the pile that they are drawn from
    target: str  # the pile that they are drawn to
    roles: list[str]  # the roles that draw them
    drawn_through: bool  # whether a player mostly gets all of the pile, so that a draw only brings a card sooner
    passed_on: NotRequired[bool]  # true if the analysis `cards` saw them go from player to player, as in a draft
    middle: float  # the median draw worth; 0 if there are few cards
    pack: Annotated[list[float], Limits(min_length=2, max_length=2)] | None  # the range of ordinary draw worths


class Figures(TypedDict):
    """One match: the scenario itself, a variant or a mirror match."""

    games: Count  # games played: a whole number of cycles of seatings; 0 after `solve`
    seatings: Positive  # the different orders in which the players sat
    seat_gap: Share  # the best seat's win rate minus the worst's
    player_gap: Share  # the best player's win rate minus the worst's
    fair_share: Annotated[float, Unit(share=True)]  # the mean win rate of the seats, with a team counted once
    no_winner: Share  # games that ended with no winner, draws included
    blamed_on_chance: Share  # the part of `no_winner` for which no player is blamed
    shared_win: NotRequired[Share]  # games that two or more sides won together, as in a tie on points
    unfinished: Share  # games still going after `max_rounds`, or stuck
    stuck: NotRequired[Share]  # the part of `unfinished` that was stopped in a round of 10,000 steps
    rounds: Rounds  # a game's length in rounds
    turns: Length  # the actions that players take in a game, forced ones included
    minutes: Length  # the same, times `seconds_per_turn`
    seats: NonEmpty[SeatFigures]  # the seats, in turn order
    teams: list[TeamFigures]  # the teams; empty in a game without any
    players: NonEmpty[PlayerFigures]  # the players, in the lineup's order
    events: dict[str, Amount]  # for each named event, how many times it happens in a game, on average
    event_details: dict[str, EventDetails]  # more about the same events
    endings: NotRequired[list[Ending]]  # for a race that `last_round` or an effect can end: each way that it can
    roles: NotRequired[NonEmpty[RoleFigures]]  # each role that played, in the game's order; absent if it has none
    role_gap: NotRequired[Share]  # the best role's win rate minus the worst's
    matchups: NotRequired[list[Matchup]]  # each pair of roles that met
    lineups: NotRequired[Lineups]  # the lineups of roles that were played
    # Each card, in the sheet's order. Absent after `solve`, in a mirror match, and at a sweep's point unless targeted
    cards: NotRequired[list[CardFigures]]
    card_pools: NotRequired[list[CardPool]]  # the groups within which draw worths can be compared
    # The largest draw worth, up or down, of the cards that were drawn 100 times from a pile that is not drawn through
    card_gap: NotRequired[Share]


class JudgedTarget(TypedDict):
    path: str  # as a scenario writes it, such as `seats.1.win_rate`
    min: float | None  # its lower bound
    max: float | None  # its upper bound
    share: bool  # whether the figure is a fraction
    figure: Estimate  # what was measured
    status: Status  # where the figure's interval lies
    # The share of games that are unfinished, if that alone makes it too close to call: its figure is only a bound
    cut_off: NotRequired[Fraction]


class JudgedFigures(Figures):
    """The scenario itself or a variant: a match to which the targets apply."""

    action_games: Count  # the fewest games behind any of its `action_values` and their `change`; 0 if it has none
    games_by_kind: NotRequired[dict[str, Count]]  # the same for each kind of action; empty or absent if none
    targets: list[JudgedTarget]  # each target that has a figure here
    unmeasured_targets: NotRequired[list[str]]  # the paths of the other targets; the earliest files lack it


class WinRateChange(TypedDict):
    win_rate: ShareChange  # the variant's minus the scenario's


class PlayerChange(WinRateChange):
    # The number of the scenario's player that it is set against: the one of the same name if the variant has the
    # same names, or else the one in the same place. The earliest files lack it, and go by place
    was: NotRequired[Positive]
    action_values: dict[str, Estimate]  # by kind of action, the change in its value


class RoleChange(WinRateChange):
    name: str  # the role's name


class LengthChange(TypedDict):
    mean: AmountChange  # the variant's minus the scenario's


class Change(TypedDict):
    seat_gap: ShareChange  # the change in the seat gap
    no_winner: ShareChange  # the change in the share of games with no winner
    unfinished: ShareChange  # the change in the share of unfinished games
    rounds: LengthChange  # the change in rounds
    turns: LengthChange  # the change in turns
    minutes: LengthChange  # the change in minutes
    seats: list[WinRateChange]  # the change for each seat; empty if the number of players differs
    teams: list[WinRateChange]  # the same for each team
    players: list[PlayerChange]  # the same for each player
    events: dict[str, AmountChange]  # for each of the variant's events, the change in its times a game
    roles: NotRequired[list[RoleChange]]  # the change for each role that played in both
    role_gap: NotRequired[ShareChange]  # the change in the role gap, if both have roles


class VariantFigures(JudgedFigures):
    name: str  # its name in the scenario, or a sweep point's values
    patch: dict[str, Setting]  # what it changes
    point: dict[str, Setting]  # a sweep point's value for each path; empty for a named variant
    change: Change  # the variant minus the scenario, from pairs of games on the same dice


class SkippedPoint(TypedDict):
    name: str  # its values
    point: dict[str, Setting]  # its value for each path
    reason: str  # why the rules forbid it


class Sweep(TypedDict):
    settings: Annotated[dict[str, NonEmpty[Setting]], Limits(min_length=1, max_length=2)]  # the values for each path
    skipped: list[SkippedPoint]  # the points that were not played


class Precision(TypedDict):
    wanted: float  # how far an interval may reach from its figure
    reached: float  # the furthest reach of an interval
    widest: str  # that interval's path
    needed: Count  # the games that `wanted` takes, estimated
    least: Count  # the fewest games that would be played
    most: Count  # the most games that would be played
    stopped: Literal["reached", "most games", "interrupted"]  # why no more were played
