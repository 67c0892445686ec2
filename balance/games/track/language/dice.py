"""What a turn begins with: `dice`, `seat_dice`, and the entries of `rolls`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial, reduce
from typing import NamedTuple

from balance.games.track.language.effects import NOTHING, Effect
from balance.games.track.language.phrases import is_phrase
from balance.games.track.language.reading import KEYS, KINDS, keyed, read_effect
from balance.games.track.language.values import Map, as_map, read_weights, squares_in
from balance.kit import NONE, RuleError
from balance.notation.amounts import MOST_DICE, MOST_SIDES, OF_ROLL, Amount, Op, joined, number
from balance.notation.names import Names
from balance.notation.parser import read_amount, read_condition, read_pool
from balance.notation.text import Where, quoted, tidy, whole

MOST_ROLLS = 500
RULES_WITH_DICE = "dice", "seat_dice", "roles"
ENTRY_KEYS = "faces", "from", "move", *(key for key in KEYS if key != "else")


class Face(NamedTuple):
    effect: Effect
    number: int | None  # None where the face is an effect


class Die(NamedTuple):
    """What a seat rolls: an amount, or one die with faces of its own."""

    amount: Amount = Amount()
    faces: tuple[Face, ...] = ()
    weights: tuple[int, ...] = ()  # of the faces, unless they are all as likely
    doubt: str = ""
    role: int = NONE  # the number of the role that rolls it. What is worked out for each die is then so for each role

    @property
    def size(self) -> int:
        """How many dice are thrown."""
        return sum(pool.count for pool in self.amount.pools) or 1

    @property
    def gives_numbers(self) -> bool:
        """False if every face is an effect."""
        return not self.faces or any(face.number is not None for face in self.faces)

    def shows(self, faces: tuple[int, ...]) -> bool:
        """Whether each of these faces can be matched with a die of its own."""
        if self.faces:
            return len(faces) == 1 and any(face.number == faces[0] for face in self.faces)
        dice = [pool.faces for pool in self.amount.pools for _ in range(pool.count)]
        shown: dict[int, int] = {}

        def placed(face: int, tried: set[int]) -> bool:
            for die in (die for die in range(len(dice)) if face in dice[die] and die not in tried):
                tried.add(die)
                if die not in shown or placed(shown[die], tried):
                    shown[die] = face
                    return True
            return False

        return len(faces) == len(dice) and all(placed(face, set()) for face in faces)


class Entry(NamedTuple):
    """One of `rolls`."""

    effect: Effect
    where: Where
    faces: Amount | None = None  # the test of the faces, or of doubles
    origin: int = NONE
    condition: Amount | None = None
    moves: bool | None = None  # None unless it says

    @property
    def test(self) -> Amount:
        origin = None if self.origin == NONE else joined(Op.equal, Amount(Op.square), number(self.origin))
        return reduce(partial(joined, Op.both), filter(None, [self.faces, origin, self.condition]))


def read_die(value: object, names: Names, where: Where = ("dice",)) -> Die:
    if isinstance(value, str) and "," in re.sub(r"\[[^\]]*\]", "", value):
        value = value.split(",")
    if isinstance(value, str) and re.fullmatch("[0-9]+( or [0-9]+)+", tidy(value)):
        value = tidy(value).split(" or ")
    if isinstance(value, dict) and any(tidy(str(key)) in KINDS for key in value):
        return Die(faces=(_face(value, names, where),))
    if isinstance(value, list | tuple | dict):
        return _listed(value, names, where)
    if isinstance(value, str) and is_phrase(value):
        return Die(faces=(_face(value, names, where),))
    fix = "Write d6, 2d6, 2d6+1 or a list of faces, such as [1, 2, 3, miss 1]."
    if isinstance(value, str | int) and not isinstance(value, bool) and re.search("[0-9%]|df|coin", tidy(str(value))):
        size = read_amount(str(value), names, where)
        if size.pools and not size.reads & OF_ROLL:
            return Die(size)
        if size.fixed and size.fixed > 0 and whole(value, where):
            fix = f"Write d{size} for one die of {size} sides, or {size}d6 for {size} ordinary dice."
        elif size.op == Op.counter:
            fix = "That is a counter. Write d[0,1] to toss a coin."
    raise RuleError(f"The dice cannot be {quoted(value)}. {fix}", *where)


def _listed(given: list[object] | tuple[object, ...] | Map, names: Names, where: Where) -> Die:
    if not 1 <= len(given) <= MOST_SIDES:
        raise RuleError(f"A die needs 1 to {MOST_SIDES:,} faces, such as [1, 2, 3].", *where)
    if isinstance(given, list | tuple):
        faces = (_face(face, names, (*where, index)) for index, face in enumerate(given))
        return _several(given, names, where) or Die(faces=tuple(faces), doubt=_lists_as_faces(given))
    weights, doubt = read_weights(given, where)
    faces = (_face(key, names, (*where, key)) for key in given)
    kept = tuple(face for face, weight in zip(faces, weights, strict=True) if weight)
    return Die(faces=kept, weights=tuple(filter(None, weights)), doubt=doubt)


def _lists_as_faces(given: Sequence[object]) -> str:
    lists = [each for each in given if isinstance(each, list | tuple)]
    numbers = any(sum(whole(face, ()) is not None for face in each) > 1 for each in lists)
    if len(lists) == len(given) and (numbers or (lists[1:] and all(each == lists[0] for each in lists))):
        fix = "For two dice with effects on them, write {do: [{draw: [A, B]}, {draw: [A, B]}]}."
        return f"each inner list is one face, which does all that it lists. {fix}"
    return ""


def _several(given: list[object] | tuple[object, ...], names: Names, where: Where) -> Die | None:
    """A list of dice, as against one of faces."""
    dice = [_one_of_several(each, names, (*where, index)) for index, each in enumerate(given)]
    if not all(dice) or (len(given) == 1 and not isinstance(given[0], str)):
        if mixed := next((each for each, die in zip(given, dice, strict=True) if die and isinstance(each, str)), None):
            cause = f"This lists both dice and faces. For a sum write it like {mixed}+1."
            raise RuleError(f"{cause} For a face that rolls, write 'forward {mixed}'.", *where)
        return None
    if len(dice) > MOST_DICE or sum(pool.count for die in dice if die for pool in die.pools) > MOST_DICE:
        raise RuleError(f"This rolls more than {MOST_DICE} dice. Use fewer.", *where)
    total = reduce(lambda one, other: joined(Op.plus, one, other.after(one)), filter(None, dice))
    return Die(total.typed(" + ".join(map(str, dice))))


def _one_of_several(value: object, names: Names, where: Where) -> Amount | None:
    if isinstance(value, list | tuple) and value:
        faces = [face for each in value if (face := whole(each, where)) is not None]
        text = f"d[{','.join(map(str, faces))}]"
        return Amount(Op.dice, pool=read_pool(1, faces, text, where), text=text) if len(faces) == len(value) else None
    with suppress(RuleError):
        if isinstance(value, str) and (size := read_amount(value, names, where)).pools and not size.reads:
            return size
    return None


def _face(value: object, names: Names, where: Where) -> Face:
    effect = read_effect(value, "face", names, where)
    if isinstance(value, dict):  # a number with a name is still a number
        plain = {tidy(str(key)): inner for key, inner in value.items()}
        value = plain.get("do") if plain.keys() <= {"name", "do"} else None
    return Face(effect, whole(value, where))


def read_seat_dice(value: object, names: Names) -> dict[int, Die]:
    dice: dict[int, Die] = {}
    for key, die in as_map(value, ("seat_dice",), "seats and their dice, such as {2: 2d6}").items():
        where = "seat_dice", key
        seats = re.sub(r"^seats? ?", "", tidy(str(key)))
        if not re.fullmatch(r"[1-8]( ?[,-] ?[1-8])*", seats):
            raise RuleError(f"{quoted(key)} is no seat. Seats count from 1.", *where)
        for seat in squares_in(seats, where):
            if seat in dice:
                raise RuleError(f"Seat {seat} is given dice twice. Keep one.", *where)
            dice[seat] = read_die(die, names, where)
    return dice


def read_rolls(value: object, names: Names) -> tuple[Entry, ...]:
    if isinstance(value, dict) and any(tidy(str(key)) in ENTRY_KEYS for key in value):
        return (_entry(value, names, ("rolls",)),)
    if value and (not isinstance(value, list | tuple | dict) or len(value) > MOST_ROLLS):
        fix = "such as [{if: doubles, do: roll again}]"
        raise RuleError(f"rolls must be a list of at most {MOST_ROLLS} entries, {fix}.", "rolls")
    if isinstance(value, dict):
        return tuple(_keyed_entry(key, effect, names, ("rolls", key)) for key, effect in value.items())
    entries = enumerate(value) if isinstance(value, list | tuple) else ()
    return tuple(_entry(entry, names, ("rolls", index)) for index, entry in entries)


def _keyed_entry(key: str | int, value: object, names: Names, where: Where) -> Entry:
    """`6: roll again`, whose key is a condition."""
    given = dict(value) if isinstance(value, dict) else {}
    moves = _moves(given.pop("move"), (*where, "move")) if "move" in given else None
    if value is None:
        raise RuleError(f'{quoted(key)} has no effect. Give one, or put a list in quotes: {{"1, 2": miss 1}}.', *where)
    effect = read_effect((given or "nothing") if isinstance(value, dict) else value, "elsewhere", names, where)
    return Entry(effect, where, condition=read_condition(key, names, where), moves=moves)


def _entry(value: object, names: Names, where: Where) -> Entry:
    if isinstance(value, dict) and len(value) == 1 and whole(key := next(iter(value)), where) is not None:
        return _keyed_entry(key, value[key], names, (*where, key))
    if isinstance(value, dict) and (otherwise := next((key for key in value if tidy(str(key)) == "else"), None)):
        fix = "Add another entry after it, since only the first that matches applies."
        raise RuleError(f"An entry of rolls has no else. {fix}", *where, otherwise)
    given = value if isinstance(value, dict) else {}
    typed = keyed(given, ENTRY_KEYS, where)
    if not typed.keys() & {"faces", "if"}:
        fix = "as in {if: roll is 6, do: roll again}. For every roll, write if: round >= 1."
        raise RuleError(f"Each of rolls needs faces or if, and an effect, {fix}", *where)
    own = {proper: (given[typed[proper]], (*where, typed[proper])) for proper in typed}
    rest = {key: given[key] for proper, key in typed.items() if proper not in ("faces", "from", "if", "move")}
    if "move" in own and not typed.keys() & KINDS:
        rest["do"] = str(NOTHING)
    return Entry(
        read_effect(rest, "elsewhere", names, where),
        where,
        _faces(*own["faces"]) if "faces" in own else None,
        _origin(*own["from"]) if "from" in own else NONE,
        read_condition(own["if"][0], names, own["if"][1]) if "if" in own else None,
        _moves(*own["move"]) if "move" in own else None,
    )


def _faces(given: object, where: Where) -> Amount:
    if isinstance(given, str) and tidy(given) in ("doubles", "double"):
        return Amount(Op.doubles)
    parts = given.split(",") if isinstance(given, str) else given if isinstance(given, list | tuple) else [given]
    faces = [face for part in parts if (face := whole(part, where)) is not None]
    if not faces or len(faces) < len(parts):
        raise RuleError("These faces cannot be read. Give the number on each die, such as [4, 5], or doubles.", *where)
    return Amount(Op.shows, faces=tuple(sorted(faces, reverse=True)))


def _origin(given: object, where: Where) -> int:
    square = whole(given, where)
    if given is not None and (square is None or square < 0):
        raise RuleError(f"from must be one square, not {quoted(given)}. For several, write if: square is 3-5.", *where)
    return NONE if square is None else square


def _moves(given: object, where: Where) -> bool:
    if not isinstance(given, bool):
        raise RuleError(f"move is true or false, not {quoted(given)}. To move, write do: forward 2.", *where)
    return given
