"""The sizes on which an analysis and the report must agree: of the effects that matter, and of the samples.

A page makes hundreds of comparisons, and 1 in 20 of their 95% intervals is wrong. So a claim of an effect rests on a
wider one: the page's one chance in 20 of a false claim is split evenly between its questions, and each question's part
between its comparisons (Bonferroni). These are the questions, each with its comparisons:

1. Are the seats fair? The seat gap.
2. Are they fair in mirror matches? Each match's gap.
3. Are the roles balanced? The role gap; the best role, and the worst, against the next.
4. Which role beats which? Each pair that met.
5. Which cards are strong or weak to draw? Each card.
6. Which are worth choosing? Each card that is chosen.
7. Which strategy wins most? Each pair.
8. Does the leader run away? The halfway leader's win rate.
9. Who wins, given an event? Each event.
10. Where does an event happen? Each event on each space.
11. What is an action worth over a game? Each kind, for each strategy.
12. What is it worth in a position? Each kind, at each place.
13. What do the variants change? Each figure of each variant.
14. What is a sweep's trend, and its best point? Each figure, for each pair of points.
15. Do a sweep's conclusions change? Each conclusion at each point.
16. Which variants and points meet the targets? Each of them.
17. Which bot beats which, in a tournament? Each match, and each pair of bots.
"""

from statistics import NormalDist

from balance.results.figures import Estimate

WIN_GAP = 0.03  # between the best and the worst seat, team or strategy; see `gap_limit`
WIN_CHANGE = 0.01  # in one win rate, in the seat gap, or in the share of games with no winner
FALSE_CLAIMS = 0.05  # the share of reports that may claim an effect where there is none
QUESTIONS = 17  # that share it; all count on every page, so that adding an analysis changes no other answer

# The pack is the range of ordinary draw worths: so many standard deviations of the cards from their middle.
PACK_SPREADS, LEAST_PACK = 2.5, 0.04
FEWEST_IN_PACK = 5  # cards; fewer say nothing of what is ordinary
FEWEST_DRAWS = 100  # of a card, before anything is claimed of it

USUAL_STEPS = 100_000_000  # the analyses' budget
# No budget buys more games than these.
MOST_MATCH_GAMES = 1_000_000  # for a match that an analysis plays: enough for an interval of 0.1 points
MOST_FORKED_GAMES = 100_000
MOST_FOLLOWED_GAMES = 25_000
MOST_WATCHED_GAMES = 10_000  # for how often each card is seen and chosen
FEWEST_BANNED_GAMES = 300  # choice worth is left out if the budget affords each card fewer


def gap_limit(fair_share: float) -> float:
    """The least gap in win rates that matters. A point weighs more among eight players than among two."""
    return max(min(WIN_GAP, fair_share / 8), WIN_CHANGE / 10)


def widened(estimate: Estimate, among: int = 1) -> Estimate:
    """The interval on which a claim may rest, where its question picks from `among` comparisons. Not for showing."""
    return _stretched(estimate, FALSE_CLAIMS / QUESTIONS / max(among, 1))


def together(estimate: Estimate, among: int) -> Estimate:
    """Widened, so that this many such intervals all hold 95% of the time."""
    return _stretched(estimate, 0.05 / among)


def _stretched(estimate: Estimate, misses: float) -> Estimate:
    """The interval that misses this often, rather than 1 time in 20."""
    errors = NormalDist().inv_cdf
    factor = errors(misses / 2) / errors(0.025)
    value, low, high = estimate["value"], estimate["low"], estimate["high"]
    return Estimate(value=value, low=value - factor * (value - low), high=value + factor * (high - value))
