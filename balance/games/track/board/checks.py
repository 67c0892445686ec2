"""Refuses rules that name what the board does not have, or that contradict each other."""

from balance.games.track.board.listing import Consequences, written_effects, written_parts
from balance.games.track.board.possible import Possible
from balance.games.track.language.dice import RULES_WITH_DICE, Die
from balance.games.track.language.effects import ENDINGS, MOVES, Do, Effect
from balance.games.track.language.fields import WrittenRules
from balance.games.track.language.squares import Occupied
from balance.games.track.language.values import MOST_SQUARES, listed
from balance.kit import NONE, RuleError
from balance.kit.rules import MOST_PLAYERS
from balance.notation.amounts import Amount, Op
from balance.notation.text import Where, quoted


def check_layout(rules: WrittenRules) -> None:
    _check_seats(rules)
    _check_roles(rules)
    if rules.has_board:
        _check_squares(rules)
        _check_jumps(rules)
    else:
        _check_no_board(rules)
    _check_ending(rules)
    _check_rolls(rules)
    _check_passing(rules)
    possible = Possible(rules, MOST_PLAYERS)  # so that a sweep over players loses no point to `rank` or `seat`
    for condition, numbers_only, where in conditions(rules):
        if not possible.can_hold(condition, dice_for(rules, numbers_only), numbers_only):
            raise RuleError(
                f"{quoted(str(condition))} can never hold. {_ranges(rules, condition, numbers_only)}", *where
            )


def conditions(rules: WrittenRules) -> list[tuple[Amount, bool, Where]]:
    """Those of `if` and `enter`, each with whether only a number on the dice can meet it."""
    parts = [(part, where) for effect, _, where in written_effects(rules) for part in effect.walk()]
    found = {(part.amount, False): where for part, where in parts[::-1] if part.do == Do.when}
    found |= {
        (entry.test.typed(str(entry.condition)), True): entry.where for entry in rules.rolls.meaning if entry.condition
    }
    found |= {(rules.enter.meaning, True): ("enter",)} if rules.enter.meaning else {}
    return [(*key, where) for key, where in found.items()]


def dice_for(rules: WrittenRules, begins_turn: bool) -> list[Die]:
    """Those that a condition may meet. Within `who`, the roll is the mover's and the role another player's."""
    mixed = not begins_turn and rules.roles.meaning.roles and any(part.do == Do.who for part in written_parts(rules))
    return [die._replace(role=NONE) if mixed else die for die in rules._every_die]


def _ranges(rules: WrittenRules, condition: Amount, numbers_only: bool) -> str:
    """The fix for a condition: what its names can be."""
    possible, said = Possible(rules, rules.players), []
    if Op.role in condition.reads:
        return "No role meets it with the dice that it rolls. Change the condition, or the dice."
    if numbers_only and not any(die.gives_numbers for die in rules._every_die):
        return "It is tested only when a number is rolled, and every face is an effect. Put it on the faces instead."
    for leaf in dict.fromkeys(each for each in condition.walk() if each.op in condition.reads):
        if leaf.op == Op.doubles:
            said += ["doubles take two dice"] * all(die.size < 2 for die in rules._every_die)
        elif leaf.op not in (Op.on, Op.shows):
            each = [possible.values(leaf, die, possible.throws(die)) for die in set(rules._every_die)]
            ends = min(values[0] for values in each), max(values[-1] for values in each)
            said.append(f"{leaf.name or leaf.op.name} runs from {ends[0]:,} to {ends[1]:,}")
    return f"Here {', and '.join(said[:3])}. Make the condition fit." if said else "Change it, or remove it."


def _check_seats(rules: WrittenRules) -> None:
    players, last = rules.players, f"but the last seat is {rules.players}"
    if len(rules.start) != players:
        fix = "Give one for each seat, or a single number."
        raise RuleError(f"start lists {len(rules.start)} squares for {players} players. {fix}", "start")
    if (seat := max(rules.seat_dice.meaning, default=0)) > players:
        raise RuleError(f"Seat {seat} has dice, {last}. Remove them, or add players.", "seat_dice", seat)
    for name, counter in rules.counters.meaning.items():
        if len(counter.start) not in (1, players):
            cause = f"{name} lists {len(counter.start)} starts for {players} players."
            raise RuleError(f"{cause} Give one for each seat, or a single number.", "counters", name)
    for name, seats in rules.teams.meaning.items():
        if rules.cooperative:
            raise RuleError("A cooperative game is one team of all. Remove teams, or cooperative.", "teams")
        if seats[-1] >= players:
            raise RuleError(f"{name} has seat {seats[-1] + 1}, {last}. Remove it, or add players.", "teams")
    for effect, label, where in written_effects(rules):
        for part in effect.walk():
            if part.seat > players:
                raise RuleError(f"The effect on {label} is for {part.subject}, {last}. Add players.", *where)


def _check_roles(rules: WrittenRules) -> None:
    for seat, role in rules._every_seating:
        if role.dice and rules.seat_dice.meaning:
            cause = f"{role.name} has dice of its own, and so does a seat, so it is unclear which are rolled."
            raise RuleError(f"{cause} Remove seat_dice, or the dice of the roles.", *role.where, "dice")
        if role.start and not rules.has_board:
            fix = "Add it under rules."
            raise RuleError(f"finish is required, since {role.name}'s start needs a board. {fix}", *role.where, "start")
        if role.start is not None and rules.has_board and (square := rules._start_of(seat, role)) >= rules.finish:
            cause = f"{role.name} starts on {square}{f' in seat {seat + 1}' * (square != role.start)}"
            fix = "Start further back."
            raise RuleError(f"{cause}, which is not before the finish, on {rules.finish}. {fix}", *role.where, "start")
        for name in role.counters:
            counter, start = rules.counters.meaning[name], rules._counter_start(name, seat, role)
            if counter.shared:
                cause = f"{name} is shared, so {role.name} cannot have its own."
                raise RuleError(f"{cause} Remove this, or shared.", *role.where, "counters", name)
            if not counter.min <= start <= counter.max:
                cause = f"{name} runs from {counter.min:,} to {counter.max:,}, and {role.name} starts at {start:,}."
                raise RuleError(f"{cause} Change that, or the counter's min or max.", *role.where, "counters", name)


def _check_no_board(rules: WrittenRules) -> None:
    moving = [where for effect, _, where in written_effects(rules) if effect.moves and where[0] not in RULES_WITH_DICE]
    faces = [face for die in rules._every_die for face in die.faces if face.number is None and face.effect.moves]
    needs = {
        "squares": rules.squares.meaning,
        "passing": rules.passing.meaning,
        "marks": rules.marks.meaning,
        "laps": rules.laps.meaning != 1,
        "start": any(rules.start),
        "home": rules.home,
        "enter": rules.enter.meaning,
        "occupied": rules.clash != Occupied.share,
        "shared": any(rules.shared),
        "last_place": rules.last_place.meaning,
        "dice": faces,
    }
    where: Where = next(iter([*((rule,) for rule, needed in needs.items() if needed), *moving]), ())
    if where:
        what = "an effect that moves" if where[0] == "dice" or where[1:] else where[0]
        raise RuleError(f"finish is required, since {what} needs a board. Add it under rules.", *where)


def _check_squares(rules: WrittenRules) -> None:
    finish, last = rules.finish, rules.last_square
    if max(rules.start) >= finish:
        fix = "Start further back."
        raise RuleError(f"A start on {max(rules.start)} is not before the finish, on {finish}. {fix}", "start")
    if rules.home > (0 if rules.ring else min(rules._every_start)):
        cause = (
            "On a ring, home is square 0." if rules.ring else f"Home is above the start on {min(rules._every_start)}."
        )
        raise RuleError(f"{cause} Lower it, or remove it.", "home")
    if rules.has_finish and rules.goal > MOST_SQUARES:
        raise RuleError(f"The laps come to {rules.goal:,} squares. Keep to {MOST_SQUARES:,}.", "laps")
    for squares in rules.squares.meaning, rules.passing.meaning:
        if beyond := [square for square in squares if square > last]:
            raise _off_the_board(beyond, rules, *squares[beyond[0]].where)
    lists = [(("shared",), rules.shared), *((("marks", name), each) for name, each in rules.marks.meaning.items())]
    for where, group in [*lists, *((entry.where, [entry.origin]) for entry in rules.rolls.meaning)]:
        if beyond := [square for square in group if square > last]:
            raise _off_the_board(beyond, rules, *where)
    for effect, label, where in written_effects(rules):
        for part in effect.walk():
            if _leads_off(rules, part):
                fix = f"Name a square from 0 to the finish, {last}."
                fix = f"A lap has squares 0 to {last}. Name one of those." if rules.ring else fix
                raise RuleError(f"'{part}', on {label}, leads off the board. {fix}", *where)


def _leads_off(rules: WrittenRules, effect: Effect) -> bool:
    if effect.do != Do.go_to or effect.amount.reads:
        return effect.do == Do.go_to_finish and not rules.has_finish
    least, most = effect.amount.span()
    return least < 0 or most > rules.last_square


def _check_ending(rules: WrittenRules) -> None:
    used = {part.do for part in written_parts(rules)}
    if not (rules.has_finish or rules.last_round != NONE or used & {*ENDINGS, Do.out}):
        if not rules.has_board:
            raise RuleError("finish is required, unless last_round or an effect ends the game. Add it under rules.")
        raise RuleError("Nothing ends the game on an endless ring. Add last_round, or an effect such as win.", "laps")
    if (name := rules.winner.meaning.counter) and rules.counters.meaning[name].shared:
        raise RuleError(f"{name} is shared, so it cannot tell who wins. Give each player their own.", "winner")


def _check_passing(rules: WrittenRules) -> None:
    consequences = Consequences(rules)
    for effect, where in dict.fromkeys(rules.passing.meaning.values()):
        if consequences.kinds(effect) & MOVES:
            how = "moves a piece" if effect.moves else "could move a piece, through a card or a counter's at"
            gate = "put it there on a range as long as the longest move"
            if any(die.gives_numbers for die in rules._every_die):
                gate = "test square + roll in an entry of rolls"
            fix = f"Under squares it acts only on a landing. For a gate, {gate}."
            raise RuleError(f"{quoted(str(effect))} {how}, which passing may not. {fix}", *where)


def _off_the_board(squares: list[int], rules: WrittenRules, *where: str | int) -> RuleError:
    ends = f"a ring of 0 to {rules.last_square}" if rules.ring else f"which ends on {rules.finish}"
    cause = f"{listed(squares).capitalize()} {'are' if squares[1:] else 'is'} off the board, {ends}."
    return RuleError(f"{cause} Remove {'them' if squares[1:] else 'it'}, or raise the finish.", *where)


def _check_jumps(rules: WrittenRules) -> None:
    """`3: 3` is a slip for `3: +3`, unless it is one of several squares that lead there, as in `10-14: 10`."""
    sources: dict[int, list[int]] = {}
    for square, (effect, _) in rules.squares.meaning.items():
        if [part.do for part in effect.certain] == [Do.go_to] and (to := effect.certain[0].amount.fixed) is not None:
            sources.setdefault(to, []).append(square)
    for target, squares in sources.items():
        if squares == [target]:
            cause = f"Square {target} leads to itself, a loop with no way out."
            fix = f"Name another square, or write +{target} to move forward."
            raise RuleError(f"{cause} {fix}", *rules.squares.meaning[target].where)


def _check_rolls(rules: WrittenRules) -> None:
    dice = [rules.dice.meaning, *rules.seat_dice.meaning.values()]
    dice = rules._every_die if rules.roles.meaning.roles else dice
    for entry in rules.rolls.meaning:
        if entry.faces and entry.faces.faces and not any(die.shows(entry.faces.faces) for die in dice):
            cause = f"The dice never show {sorted(entry.faces.faces[:20])}."
            fix = "Give the number on each die, not their total; for a total, write if: roll is 7."
            raise RuleError(f"{cause} {fix}", *entry.where)
