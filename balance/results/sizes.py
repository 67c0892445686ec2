"""The sizes on which an analysis and the report must agree: of the effects that matter, and of the samples."""

WIN_GAP = 0.03  # between the best and the worst seat, team or strategy; see `gap_limit`
WIN_CHANGE = 0.01  # in one win rate, in the seat gap, or in the share of games with no winner

USUAL_STEPS = 100_000_000  # the analyses' budget
# No budget buys more games than these.
MOST_MATCH_GAMES = 1_000_000  # for a match that an analysis plays: enough for an interval of 0.1 points
MOST_FORKED_GAMES = 100_000
MOST_FOLLOWED_GAMES = 25_000


def gap_limit(fair_share: float) -> float:
    """The least gap in win rates that matters. A point weighs more among eight players than among two."""
    return max(min(WIN_GAP, fair_share / 8), WIN_CHANGE / 10)
