"""Whole games and rollouts as plain Python, where a call costs more than most steps of play.

`play_on` is the flow of `step`, written out as one loop without the helpers that lanes and guards need. `step` stays
the reference: it is what compiles and what explains faults, and the tests hold this module to it. A game with `moves`
plays through `step` itself.
"""

from typing import Any, cast

from balance.engine import step
from balance.engine.players import BARRED, BOT, MISTAKES, PARAMETERS, PLAYER_CELLS, Seats
from balance.engine.records import EVENTS, OUTCOME, ROUNDS, STUCK, TURNS, Records
from balance.engine.setup import MatchValues, over_games
from balance.engine.step import CHOICES, MOST_STEPS, ROLLS, STREAMS, Play
from balance.kit import CHANCE, Log, View, checks
from balance.kit.dice import QuickDice
from balance.kit.primitives import clear, compiled_as, frozen, scratch
from balance.usercode.guards import Call, allowed_action, failed_in, unguarded

NO_LIMIT = 2**62
_new = tuple.__new__  # makes a named tuple without running Python


@over_games
def play_interpreted(play: Play, values: MatchValues, first: int, stride: int, games: int, records: Records) -> None:
    """Writes the records that `play_singly` does."""
    counts = scratch(play.state, values.events)
    for number in range(games):
        clear(counts)
        step.begin(play, values.seed, first + number * stride, stride, Log(counts))
        over, rounds, turns, stuck = step.is_over(play), 0, 0, False
        if not over:
            over, rounds, turns, stuck = play_on(play, 1, values.max_rounds, NO_LIMIT, Log(counts))
        records[OUTCOME, number] = STUCK if stuck else step.outcome(play.game, play.state, play.rules, not over)
        records[ROUNDS, number] = rounds if over else values.max_rounds
        records[TURNS, number] = turns
        records[EVENTS:, number] = list(counts)


@compiled_as(step.rollout)
def rollout(play: Play, round_: int, seat: int, action: int, max_rounds: int, most_steps: int, log: Log) -> int:
    """`step.rollout`, for a scenario's own players."""
    if play.listed is not None:
        return step.rollout(play, round_, seat, action, max_rounds, most_steps, log)
    ends = step.act(play, round_, seat, action, True, log)
    over = step.is_over(play)
    if ends:
        step.end_round(play)
        round_ += 1
    if not over and round_ <= max_rounds and most_steps > 1:
        over, *_ = play_on(play, round_, max_rounds, most_steps - 1, log)
    return play.game.winners(frozen(play.state), play.rules) if over else 0


def play_on(play: Play, round_: int, max_rounds: int, most_steps: int, log: Log) -> tuple[bool, int, int, bool]:
    """Plays to the end, or to a limit. Returns whether it is over, its round, the turns, and whether steps ran out.

    An answer of the usual kind is checked here, and any other goes to its guard's check.
    """
    game, state, rules, seats, key, bot_key, slots, _ = play
    mover, legal, apply = unguarded(game.mover), unguarded(game.legal), unguarded(game.apply)
    round_over, over = unguarded(game.round_over), unguarded(game.over)
    seen, players, cells = frozen(state), rules.players, cast(Any, cast(Seats, seats).cells)
    steps, limit, turns, earlier = 0, min(most_steps, MOST_STEPS), 0, None
    seat = options = action = 0
    answer: object = None
    try:
        while steps < limit:
            asked = "mover"
            seat = answer = mover(seen, rules)
            if type(seat) is not int or not CHANCE <= seat < players:
                seat = checks.seat(answer, players)

            if seat != earlier:  # these serve until the seat or the round changes
                earlier, dice = seat, _new(QuickDice, (key, slots, STREAMS * seat + ROLLS, round_))
                if seat != CHANCE:
                    at = PLAYER_CELLS * seat
                    bot, parameters = unguarded(cells[at + BOT]), cells[at + PARAMETERS]
                    barred, mistakes = cells[at + BARRED], cells[at + MISTAKES]
                    view = _new(View, (seen, rules, seat))
                    bot_dice = _new(QuickDice, (bot_key, slots, STREAMS * seat + CHOICES, round_))

            action = 0
            if seat != CHANCE:
                turns += 1
                asked = "legal"
                options = answer = legal(seen, rules, seat)
                if type(options) is not int or not 0 < options <= checks.LARGEST_SET:
                    options = checks.actions(answer, players)
                if barred:
                    options = options & ~barred or options
                asked = "bot"
                if not options & (options - 1):
                    action = options.bit_length() - 1
                elif mistakes:
                    action = step.decide(play, round_, seat, options, True)
                else:
                    action = answer = bot(view, options, bot_dice, *parameters)
                    if type(action) is not int or action < 0 or not options >> action & 1:
                        action = allowed_action(answer, options)

            asked = "apply"
            apply(state, rules, seat, action, dice, log)
            steps += 1

            asked = "round_over"
            answer = round_over(seen, rules, seat)
            ends = answer is not False and (answer is True or checks.truth(answer, players))
            asked = "over"
            answer = over(seen, rules)
            if answer is not False and checks.truth(answer, players):
                return True, round_, turns, False
            if ends:
                if round_ == max_rounds:
                    return False, round_, turns, False
                clear(slots)
                round_, limit, earlier = round_ + 1, min(most_steps, steps + MOST_STEPS), None
    except (Exception, SystemExit) as error:
        guarded = cells[PLAYER_CELLS * seat + BOT] if asked == "bot" else getattr(game, asked)
        if (function := unguarded(guarded)) is not guarded:  # a built-in game's own faults are not the user's
            failed_in(error, Call(asked, function, state, seat, action, options, answer))
        raise
    return False, round_, turns, True
