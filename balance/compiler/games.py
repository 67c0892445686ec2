"""A game's functions and bots as units, for the kernels that serve every game."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

from llvmlite import ir
from numba import typeof, types
from numba.core.base import BaseContext
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, Signature, infer_getattr
from numba.extending import intrinsic, lower_builtin

from balance.compiler.kernels import compiled
from balance.compiler.packed import CONSTANT, Packed, PackedType, read_field
from balance.compiler.rows import RowType, Storage
from balance.compiler.units import Unit, call_unit, unit
from balance.kit import Dice, View, checks
from balance.kit.events import NoteLog
from balance.kit.game import FUNCTIONS
from balance.kit.primitives import Code

ROW = RowType(Storage())
LOG = types.BaseTuple.from_types([ROW] * len(NoteLog._fields), NoteLog)
ANSWERS = {None: types.none, checks.truth: types.boolean, checks.finite: types.float64}  # all others are whole
RETURNS = {name: ANSWERS.get(each.check, types.int64) for name, each in FUNCTIONS.items() if each.compiled}


def bot_types(state: Packed, rules: Packed, dice: type[tuple[object, ...]]) -> tuple[types.Type, ...]:
    """Of a bot's view, legal actions and dice. `dice` is the class `Dice`, or another named tuple of rows."""
    storage, number = state.type.storage, types.int64
    row, named = RowType(storage), types.BaseTuple.from_types
    key = RowType(Storage(32, True)) if storage.lanes else row
    view = [state.type.stored_as(storage._replace(access="read")), rules.type, number]
    insides = [key, row, number, number] if dice is Dice else [row] * len(vars(dice)["_fields"])
    return named(view, View), storage.value, named(insides, dice)


def bot_unit(
    entry: Callable[..., int], parameters: Packed, state: Packed, rules: Packed, dice: type[tuple[object, ...]]
) -> Unit:
    """A bot's entry, for `call_bot` to call."""
    return unit(entry, (parameters.type, *bot_types(state, rules, dice)), state.type.storage.value)


def game_types(name: str, state: Packed, rules: Packed) -> tuple[types.Type, ...]:
    """Of the arguments of one of a game's functions."""
    view, number, dice = bot_types(state, rules, Dice)
    kinds = {"state": view[0], "rules": rules.type, "seat": number, "action": number, "dice": dice, "log": LOG}
    kinds |= {"state": state.type} if name in ("start", "apply") else {}
    return tuple(kinds[each] for each in FUNCTIONS[name].parameters.split(", "))


class GameUnits:
    """`layout` and `rules` hide the game's own names, so that they have the same types in every game."""

    def __init__(self, code: Code, state: Packed, rules: Packed) -> None:
        self._units = {name: unit(vars(code)[name], game_types(name, state, rules), RETURNS[name]) for name in RETURNS}
        self.layout = Packed(PackedType({}, (), Storage()), state.shape, state.cells)
        self.rules = Packed(PackedType({"players": types.int64}, (), CONSTANT), rules.shape, rules.cells)

    @cached_property
    def _addresses(self) -> Packed:
        return Packed.values({name: each.address for name, each in self._units.items()})

    def by_address(self, kernel: Callable[..., object], *arguments: object) -> object:
        """Runs a kernel, which takes the game, the layout and the rules first. It is compiled once for all games."""
        return compiled(kernel)(self._addresses, self.layout, self.rules, *arguments)

    def linked(self, kernel: Callable[..., object], bots: Sequence[Unit], *arguments: object) -> None:
        """The same, with the game's code inside the kernel, and that of these bots, which must be all that play."""
        arguments = _NO_ADDRESSES, self.layout, self.rules, *arguments
        callees = {name: [each] for name, each in self._units.items()} | ({"bot": list(bots)} if bots else {})
        compiled(_enter)(unit(kernel, list(map(typeof, arguments))).linked(callees).address, *arguments)


# To a kernel a game is its functions' addresses, by name. Each is a method, which calls what is there.
_NO_ADDRESSES = Packed.values(dict.fromkeys(RETURNS, 0))
GAME = _NO_ADDRESSES.type


@infer_getattr
class _Functions(AttributeTemplate):
    key = GAME

    def generic_resolve(self, game: PackedType, name: str) -> types.Type:
        return types.BoundFunction(_TEMPLATES[name], game)


def _template(name: str) -> type[AbstractTemplate]:
    class Call(AbstractTemplate):
        key = f"game.{name}"

        def generic(self, args: Sequence[types.Type], keywords: object) -> Signature:
            return Signature(RETURNS[name], tuple(map(types.unliteral, args)), GAME)

    lower_builtin(Call.key, GAME, types.VarArg(types.Any))(partial(_call, name))
    return Call


def _call(name: str, context: BaseContext, builder: ir.IRBuilder, signature: Signature, args: list[ir.Value]) -> ir.Value:
    (_, game), *arguments = zip(signature.args, args, strict=True)
    if name == "apply" and arguments[-1][0] != LOG:  # a log that only counts is one with no room for notes
        counts = builder.extract_value(arguments[-1][1], 0)
        arguments[-1] = LOG, builder.insert_value(context.get_constant_null(LOG), counts, 0)
    address = read_field(context, builder, GAME, game, name)
    return call_unit(context, builder, name, RETURNS[name], arguments, address)


_TEMPLATES = {name: _template(name) for name in RETURNS}


@intrinsic
def _call_kernel(typing: object, address: types.Type, kinds: types.BaseTuple) -> object:
    def emit(context: BaseContext, builder: ir.IRBuilder, signature: Signature, args: list[ir.Value]) -> ir.Value:
        arguments = [(kind, builder.extract_value(args[1], number)) for number, kind in enumerate(kinds)]
        return call_unit(context, builder, "kernel", types.none, arguments, args[0])

    return types.none(types.int64, kinds), emit


def _enter(address: int, *arguments: object) -> None:
    _call_kernel(address, arguments)
