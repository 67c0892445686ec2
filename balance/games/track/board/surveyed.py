"""Refuses boards whose games could not end, and gathers what play needs from the survey of the rest."""

from typing import NamedTuple, cast

from balance.games.track.board.choices import best_options, choice_key
from balance.games.track.board.evaluation import counter_cell, evaluate
from balance.games.track.board.listing import written_parts
from balance.games.track.board.piece import Notes, lone_piece
from balance.games.track.board.possible import TooIntricate
from balance.games.track.board.program import END, HANG, PLUS, TERMS, WAITS
from balance.games.track.board.state import OUT
from balance.games.track.board.survey import Survey, surveys
from balance.games.track.board.tables import TabulatedRules
from balance.games.track.board.turn import acting, carry_out, go_on
from balance.games.track.language.effects import CHANGES, ENDINGS, MOVES, Do, Effect
from balance.games.track.language.roles import Role
from balance.games.track.language.values import listed
from balance.kit import NONE, Log, Row, RuleError
from balance.notation.amounts import Op

MOST_NAMES = 500
MOST_COUNTED = 900  # with cards and conditions
MOST_TRIED = 2000  # instructions of one entry of `at`


class Surveyed(NamedTuple):
    """What the survey of a board found."""

    stalls: list[list[int]]  # by role, and then by place
    choices: dict[int, int]  # the best option for each `choice_key`, in the order of the keys
    proved: bool  # false where the board was too intricate to follow to its end
    reached: bool  # whether a piece might finish
    stranded: list[Role]  # the roles that never do


def survey_board(rules: TabulatedRules, weighs: bool) -> Surveyed:
    """`weighs` asks for the best option of each choice."""
    _check_names(rules)
    _check_decks(rules)
    found, furthest = list[Surveyed](), dict[str, int]()
    for role, survey in zip(rules._every_role, surveys(rules), strict=True):
        _check_triggers(survey.rules)
        found.append(_survey_role(survey, role, weighs))
        furthest[role.name] = survey.furthest
    reached, stranded = any(each.reached for each in found), [role for each in found for role in each.stranded]
    if reached and _moves_others(rules):  # a role's own survey does not see what others do to it
        stranded = []
    _check_finish(rules, {role.name: furthest[role.name] for role in stranded})
    # Where choices are weighed in advance no role bears on them, so those that two roles meet agree.
    choices = dict(sorted(choice for each in found for choice in each.choices.items()))
    return Surveyed([each.stalls[0] for each in found], choices, all(each.proved for each in found), reached, stranded)


def _survey_role(survey: Survey, role: Role, weighs: bool) -> Surveyed:
    rules = survey.rules
    stalls, reached, proved = [0] * (survey.places + 1), True, True
    try:
        stalls = survey.stalls()
        survey.explore_squares()
        reached = survey.finish_in_reach(thorough=weighs or rules.repeats)
    except TooIntricate:
        if weighs:
            raise too_many_ways() from None
        proved = False
    if loop := survey.loop():
        cause = f"The {'effects' if loop[1:] else 'effect'} of {listed(loop)} can loop with no way out"
        cause += f" for {role.name}." if role.name and Op.role in rules._tables.reads else "."
        raise RuleError(f"{cause} Change one, or write chain: false.", *rules.squares.meaning[loop[0]].where)
    options = best_options(survey.graph, rules._tables.program) if weighs else {}
    best = {choice_key(rules, *node[:4]): option for node, option in options.items()}
    return Surveyed([stalls], best, proved, reached, [role] * (not reached))


def _moves_others(rules: TabulatedRules) -> bool:
    for_others = (part for part in written_parts(rules) if part.do in (Do.who, Do.swap))
    return any(rules._tables.consequences.kinds(part) & MOVES for part in for_others)


def _check_finish(rules: TabulatedRules, stranded: dict[str, int]) -> None:
    """Refuses a board if the roles that never finish could fill its seats. Each comes with its furthest place."""
    needed = rules.has_finish and not rules._tables.used & ENDINGS and rules.last_round == NONE
    if needed and len(lineup := list(stranded)[: rules.players]) == min(rules.players, len(rules._every_role)):
        lap, square = divmod(max(stranded[name] for name in lineup), rules.finish)
        beyond = f"square {square}{f' of lap {lap + 1}' if rules.ring else ''}"
        nobody = f"With {' and '.join(lineup)} playing, no seat" if lineup[0] else "No seat"
        cause = f"{nobody} can reach the finish, on {rules.finish}: no turn ends beyond {beyond}."
        raise RuleError(f"{cause} Change the dice, overshoot or the squares that stop the pieces.", "finish")


def too_many_ways() -> RuleError:
    cause = "This board has too many ways for a turn to go for its choices to be weighed."
    return RuleError(f"{cause} Use smaller dice or fewer squares, or draw instead.", "squares")


def _check_names(rules: TabulatedRules) -> None:
    counted = rules._tables.program.counted.values()
    if (names := sum(each.kind == "name" for each in counted)) > MOST_NAMES:
        raise RuleError(f"The effects have {names:,} names. Keep to {MOST_NAMES}; squares can share one.", "squares")
    if len(counted) > MOST_COUNTED:
        raise RuleError(f"The board has {len(counted):,} names, cards and conditions. Keep to {MOST_COUNTED}.")


def _check_decks(rules: TabulatedRules) -> None:
    """Some card of each deck must be able to end without another draw that never ends."""
    decks, ending = rules.decks.meaning, set[str]()

    def can_end(effect: Effect) -> bool:
        if effect.do != Do.all:
            drawn = effect.do == Do.draw_card and effect.subject not in ending
            return not drawn and (effect.do == Do.who or not effect.parts or any(map(can_end, effect.parts)))
        stops = any(rules._tables.consequences.kinds(part) & {*ENDINGS, Do.out} for part in effect.parts)
        return stops or all(map(can_end, effect.parts))

    for _ in decks:
        ending |= {name for name, cards in decks.items() if any(can_end(card.effect) for card in cards)}
    if endless := [name for name in decks if name not in ending]:
        cause = f"Every card of {endless[0]} draws another, so the drawing never ends."
        raise RuleError(f"{cause} Add a card that does something else.", "decks", endless[0])


def _check_triggers(rules: TabulatedRules) -> None:
    addresses = iter(rules.triggers[1::2])
    for number, (name, counter) in enumerate(rules.counters.meaning.items()):
        for value, _, where in counter.at:
            if _goes_on_for_ever(rules, number, value, next(addresses)):
                cause = f"{name} at {value} changes counters so that it is set off again, for ever."
                raise RuleError(f"{cause} Change its effect, or put that under an if.", *where)


def _goes_on_for_ever(rules: TabulatedRules, counter: int, value: int, address: int) -> bool:
    """Tries an entry of `at` with the other counters as they start, while only those that it changes decide."""
    piece, log, seen = lone_piece(rules, 0), cast(Log, Notes()), set()
    changed = {list(rules.counters.meaning)[counter]}
    piece.counters[counter_cell(rules, counter, 0)], piece.at = value, address
    for _ in range(MOST_TRIED):
        if piece.at == END or piece.square[0] == OUT:
            if not piece.depth:
                return False
            go_on(piece, rules, log)
            continue
        at, effect = piece.at, rules._tables.program.effects[piece.at]
        if at == HANG or (moment := (at, *piece.counters, *piece.pending)) in seen:
            return True
        seen.add(moment)
        decides = effect.do in CHANGES or effect.do == Do.when
        names = {each.name for each in effect.amount.walk() if each.op in effect.amount.reads}
        if rules.code[at + WAITS] or effect.do == Do.who or (decides and names - changed):
            return False
        changed |= {effect.subject} if effect.do in CHANGES else set()
        terms = rules.code[at + TERMS] if decides else 0
        amount = rules.code[at + PLUS] + (evaluate(piece, rules, 0, terms, cast(Row, ())) if terms else 0)
        carry_out(piece, rules, acting(piece), amount, log)
    return False
