"""What a run's analyses add to the results. `Analyses`, at the end, has a key for each."""

from typing import Annotated, Final, Literal, NotRequired

from typing_extensions import TypedDict

from balance.results.figures import Amount, Estimate, Figures, Proportion, Rate, ShareChange
from balance.results.marks import AddedBy, Count, Fraction, Limits, NonEmpty, Positive, Whole, mark_of

SpaceIndex = Annotated[str, Limits(pattern="^[0-9]{1,9}$")]  # JSON's keys are text
Example = Literal["typical", "shortest", "longest", "won", "no_winner", "unfinished"]
LENGTHS: Final[tuple[Example, ...]] = "typical", "shortest", "longest"  # the examples that are always given


class MirrorFigures(Figures):
    name: str  # the bot in every seat, with any settings that are not its defaults
    action_games: NotRequired[Count]  # only after `solve`: 0


class Gain(TypedDict):
    count: Positive  # the number of positions
    gain: ShareChange  # the chance of winning after the action, minus that after what the bot would otherwise do


class Gains(TypedDict):
    all: Gain | None  # the gain where the action was one of several choices
    chosen: Gain | None  # the gain where the bot took it


class PlaceGains(Gains):
    place: Whole  # where the player was


class PositionValues(Gains):
    games: Positive  # the size of the sample
    by_place: list[PlaceGains]  # the same for each place, in order


class LeadMargin(TypedDict):
    games: Positive  # the games that had a winner and a rival still in play
    mean: Estimate  # the winner's last standing minus the best rival's, on average
    median: float  # the median of the same


class Standings(TypedDict):
    played: float  # the part of each game's own length that has been played, from 0.1 to 0.9
    # The win rate by standing at that moment, from first to last
    win_rates: Annotated[list[Proportion], Limits(min_length=2)]


class Lead(TypedDict):
    games: Positive  # the finished games of two rounds or more
    fair_share: float  # the mean win rate of a side in them
    halfway_win_rate: Rate  # the win rate of whoever leads at halfway; level sides share the lead
    led_alone: Rate  # the share of games in which one side is alone in front at halfway
    alone_win_rate: Rate | None  # that side's win rate
    changes: Amount  # the times that the lead changes in a game
    never_changes: Rate  # the share of games in which it never does
    margin: LeadMargin | None  # how far ahead the winner ends
    unit: str | None  # the name of `place`, if the standing is that
    by_standing: NonEmpty[Standings]  # who goes on to win, at each tenth of the way


class WinsGiven(TypedDict):
    games: Count  # the games in which it happened to some side
    games_without: Count  # the games in which some side went without it
    share_of_sides: Proportion | None  # the share of sides to which it happens in a game
    win_rate: Proportion | None  # the win rate of a side to which it happened
    win_rate_without: Proportion | None  # the win rate of a side to which it did not


class Choices(TypedDict):
    share_of_turns: Rate | None  # the share of turns that offer a choice
    per_player: Amount  # one player's choices in a game
    by_seat: list[Proportion | None]  # `share_of_turns` for each seat


class Eliminated(TypedDict):
    share_of_rounds: Rate | None  # the share of rounds that a player spends out of the game
    rounds: Estimate  # the rounds that one player spends so in a game
    games: Proportion  # the share of games in which anyone sits out a round
    longest_wait: Estimate | None  # the most rounds that anyone sits out, in those games
    by_seat: list[Proportion | None]  # `share_of_rounds` for each seat


class Flow(TypedDict):
    """A figure with no cases is null."""

    games: Positive  # the size of the sample
    fair_share: float  # the mean win rate of a side in the sample
    lead: Lead | None  # whether the leader runs away; null without standings or rivals
    wins_given: dict[str, WinsGiven]  # who wins, for each event that happened to some seat
    choices: Choices  # how much there is to decide
    eliminated: Eliminated | None  # how long players sit out; null if the game has no places


class Spread(TypedDict):
    mean: Estimate  # the mean
    p5: float  # the value that 1 game in 20 does not exceed
    median: float  # the same for half of them
    p95: float  # the same for 19 in 20


Histogram = TypedDict(
    "Histogram",
    {
        "from": float,  # where the first bar starts
        "width": Annotated[float, Limits(gt=0)],  # the width of each bar
        "games": NonEmpty[Count],  # the games in each bar
    },
)


class ScoreMargin(Spread):
    games: Positive  # the games that had a winner and a rival
    lowest_wins: bool  # whether the winners show that a low score is good
    level: Proportion  # the share of games with a margin of 0
    histogram: Histogram  # the games by margin
    whole: NotRequired[bool]  # whether every margin is a whole number


class Scores(TypedDict):
    games: Positive  # the finished games of the sample
    sides: NonEmpty[Spread]  # each side's score, with teams first
    margin: ScoreMargin | None  # by how much the winner beats the best rival


class Losers(TypedDict):
    """Of one loser in each game, picked at random. On a ring, squares count on from lap to lap."""

    games: Positive  # the finished games that had a loser
    out: Proportion  # the share of losers who were out of the game
    place: Spread | None  # the square on which the others ended
    histogram: Histogram | None  # those losers, by square
    behind: Spread | None  # how far they were behind the winner, where there was one


class CounterFigures(TypedDict):
    name: str  # the counter's name
    shared: bool  # whether all players have one between them
    winners: list[Estimate]  # a winner's mean at the start, and after each tenth of the game; empty if nobody won
    losers: list[Estimate]  # the same for a loser
    final: Spread  # its value at the end, for one player of each game
    by_seat: list[Estimate]  # each seat's mean at the end; empty if it is shared
    max: int  # the highest that it can go
    usual_max: bool  # whether that is the default
    at_max: Proportion  # the share of games in which a round ends with it there


class Race(TypedDict):
    games: Positive  # the finished games of the sample
    finish: Positive | None  # the squares to the finish, all laps included; null if there is none
    ring: Count  # the squares of a lap; 0 if the board is no ring
    losers: Losers | None  # where the losers stood; null without a board, or without losers
    counters: list[CounterFigures]  # how each counter goes


class Link(TypedDict):
    space: Count  # the space to which a piece is sent
    label: str  # that space's label


class Board(TypedDict):
    """A board, or one page of a long one. Spaces count from 0."""

    first: Count  # the index of its first space
    labels: NonEmpty[str]  # each space's label
    names: dict[SpaceIndex, str]  # the special spaces' names, by index
    leads_to: dict[SpaceIndex, Link]  # the spaces that move a piece, by index
    marks: NotRequired[dict[str, list[Count]]]  # a race's marks, each with the indexes of its spaces
    ring: NotRequired[bool]  # whether the last space leads on to the first


class ListedSpace(TypedDict):
    label: str  # the space's label
    name: str  # its name, if it is special
    per_game: Estimate  # times a game that the event happens there


class PlacedEvent(TypedDict):
    name: str  # the event's name
    text: str  # the game's words for it
    per_game: Estimate  # times a game, anywhere
    off_board: Estimate  # times a game, on no space
    by_space: list[Estimate]  # times a game, for each cell of `board`
    listed: list[ListedSpace]  # single spaces of a board that is drawn in stretches


class Places(TypedDict):
    games: Positive  # the size of the sample
    spaces: Positive  # the number of spaces on the board
    stretch: Positive  # spaces to a cell
    changes: bool  # whether the board was seen to change during play
    board: Board  # the cells
    events: list[PlacedEvent]  # each event that happens on a space


class ReplaySeat(TypedDict):
    seat: str  # the seat's name
    player: Positive  # the number of the player in it, from 1
    name: str  # that player's name
    bot: str  # that player's bot
    role: NotRequired[str]  # that player's role in this game


class TableStep(TypedDict):
    grids: str  # its boards: indexes into `tables.grids`, joined by spaces
    zones: str  # its zones: indexes into `tables.zones`, joined by spaces


class ReplayStep(TypedDict):
    round: Count  # the round in which the step was taken
    text: str  # what happened
    board: NotRequired[Count]  # with a picture: an index into `boards`
    pieces: NotRequired[str]  # with a picture: indexes into `pieces`, joined by spaces
    table: NotRequired[TableStep]  # with a table: what lies on it
    caption: NotRequired[str]  # with a picture or a table: whatever is not on the board


class ReplayGame(TypedDict):
    kinds: NonEmpty[Example]  # what it is an example of; one game may be several
    game: Count  # its index in the run
    seating: list[ReplaySeat]  # who sits in each seat
    rounds: Count  # its length
    finished: bool  # false if `max_rounds` stopped it
    outcome: str  # how it came out, in words
    left_out: Count  # the steps that are missing from its middle
    steps: NonEmpty[ReplayStep]  # its steps, of which the first is the start


class ReplayPiece(TypedDict):
    seat: int  # whose it is
    space: Count | None  # the space that it is on; null when it is off the board
    label: str  # what tells it from its seat's other pieces
    status: str  # a word such as `lost`
    at: str  # its space's label


class ReplayGrid(TypedDict):
    name: str  # its name, if it has one
    hexes: bool  # whether its cells are hexagons, with each row half a cell to the right of the one above
    rows: str  # indexes into `tables.rows`, top first, joined by spaces


class ReplayRow(TypedDict):
    cells: str  # 0 for an empty cell and n for a piece of seat n - 1, joined by spaces
    labels: list[str]  # the text on each cell; empty if there is none


class ReplayZone(TypedDict):
    name: str  # such as `Hand`
    seat: Count | None  # whose it is; null in the middle of the table
    hidden: bool  # whether some players cannot see it
    number: str  # its value, if it is one number; otherwise empty
    size: Count  # how many cards it holds, with any that were not kept
    cards: str  # indexes into `tables.cards`, joined by spaces. `3x7` is a run of seven of card 3


class ReplayCard(TypedDict):
    name: str  # the text of a card or a die
    note: str  # what is written under it, such as `damage 2`
    details: str  # its other fields, such as `cost 3, attack 2`


class ReplayTables(TypedDict):
    grids: list[ReplayGrid]  # each board that a step shows, once
    zones: list[ReplayZone]  # each zone that a step shows, once
    rows: list[ReplayRow]  # each row of those boards, once
    cards: list[ReplayCard]  # each card in those zones, once


class Replays(TypedDict):
    """All that the viewer shows. Games, seats and spaces count from 0 here."""

    sample: Positive  # the games from which these were chosen
    games: NonEmpty[ReplayGame]  # the games, each told step by step
    boards: list[Board]  # each board that a step shows, once
    pieces: list[ReplayPiece]  # each piece that a step shows, once
    tables: NotRequired[ReplayTables]  # if the game's `picture` gives a `Table`: the parts that steps name


class CostTrial(TypedDict):
    cost: Whole  # the cost that was tried
    worth: Estimate  # the card's draw worth at that cost, less the middle of its pool


class CardPrice(TypedDict):
    name: str  # the card
    cost: Whole  # its cost in the sheet
    best: Whole  # the cost, of those tried, at which it is nearest to ordinary
    in_pack: bool  # whether its draw worth at that cost lies in the pack
    unconfirmed: NotRequired[bool]  # true if it did on the run's seed, but not on a fresh one
    unplayed_from: Whole | None  # a cost from which a higher one changes nothing, as if the card were never played
    trials: NonEmpty[CostTrial]  # the costs that were played, lowest first, with its own


class ExchangeRate(TypedDict):
    column: str  # a column of the sheet
    word: str | None  # for a column of words or ticks, the one that is meant
    cost: Estimate  # the cost that 1 more of it, or having that word, makes up for


class Prices(TypedDict):
    costs: list[Whole]  # each card's, in the sheet's order
    explained: Fraction | None  # the part of the differences in draw worth that the sheet's columns explain
    per_cost: Estimate | None  # the change in draw worth for 1 more cost; null if the fit does not support one
    rates: list[ExchangeRate]  # those that the fit supports
    cards: list[CardPrice]  # the few that are furthest from ordinary, furthest first. Each follows those mended
    role_gap: NotRequired[Estimate]  # with every new cost that brought its card into the pack, in a game with roles
    seat_gap: NotRequired[Estimate]  # likewise, in a game with rivals
    win_rate: NotRequired[Estimate]  # the same for the win rate, in a game with one side


class Analyses(TypedDict):
    """A key is empty or absent if its analysis was not asked for, does not apply, or was interrupted."""

    mirrors: Annotated[list[MirrorFigures], AddedBy("mirror")]  # a match for each distinct strategy in the lineup
    positions: Annotated[dict[str, PositionValues], AddedBy("actions")]  # by kind of action, what taking it gains
    flow: NotRequired[Annotated[Flow, AddedBy("flow")]]  # leads, choices and waits, from a sample
    scores: NotRequired[Annotated[Scores, AddedBy("flow")]]  # each side's score and the winning margin
    race: NotRequired[Annotated[Race, AddedBy("flow")]]  # for a track race: its counters, and where its losers stood
    places: NotRequired[Annotated[Places, AddedBy("flow")]]  # where on the board events happen
    replays: NotRequired[Annotated[Replays, AddedBy("replays")]]  # games to step through
    card_sample: NotRequired[Annotated[Positive, AddedBy("cards")]]  # the games behind each card's `seen` and the like
    prices: NotRequired[Annotated[Prices, AddedBy("prices")]]  # what the cards should cost, if the game names a column


_MARKS = [mark_of(hint, AddedBy) for hint in Analyses.__annotations__.values()]
ANALYSES = tuple(dict.fromkeys(mark.analysis for mark in _MARKS if mark))  # the names that a scenario may list
