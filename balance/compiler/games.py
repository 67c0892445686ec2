"""A game's functions and bots as units, for the kernels that serve every game."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, cached_property, partial

from llvmlite import ir
from numba import typeof, types
from numba.core.base import BaseContext
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, Signature, infer_getattr
from numba.extending import intrinsic, lower_builtin, register_model

from balance.compiler.kernels import Answer, compiled
from balance.compiler.packed import CONSTANT, Cell, Extras, Packed, PackedModel, PackedType, read_field
from balance.compiler.rows import RowType, Storage
from balance.compiler.units import Known, Unit, call_unit, unit
from balance.kit import Dice, View, checks
from balance.kit.events import NoteLog
from balance.kit.game import FUNCTIONS

ROW = RowType(Storage())
LOG = types.BaseTuple.from_types([ROW] * len(NoteLog._fields), NoteLog)
# By the check on a function's answer. All the others give whole numbers.
ANSWERS: dict[object, types.Type] = {None: types.none, checks.truth: types.boolean, checks.finite: types.float64}
RETURNS = {name: ANSWERS.get(each.check, types.int64) for name, each in FUNCTIONS.items() if each.compiled}
RETURNS["moves"] = types.int64


def bot_types(state: Packed, rules: Packed, dice: type[tuple[object, ...]]) -> tuple[types.Type, ...]:
    """Of a bot's view, legal actions and dice. `dice` is the class `Dice`, or another named tuple of rows."""
    storage, number = state.type.storage, types.int64
    row, named = RowType(storage), types.BaseTuple.from_types
    key = RowType(Storage(32, True)) if storage.lanes else row
    view = [state.type.stored_as(storage._replace(access="read")), rules.type, number]
    insides = [key, row, number, number] if dice is Dice else [row] * len(vars(dice)["_fields"])
    return named(view, View), storage.value, named(insides, dice)


def bot_unit(
    entry: Callable[..., int],
    parameters: Packed,
    state: Packed,
    rules: Packed,
    dice: type[tuple[object, ...]],
    takes_moves: bool,
) -> Unit:
    """A bot's entry, for `call_bot` to call."""
    view, actions, rolls = bot_types(state, rules, dice)
    return unit(entry, (parameters.type, view, ROW if takes_moves else actions, rolls), actions)


def game_types(name: str, state: Packed, rules: Packed) -> tuple[types.Type, ...]:
    """Of the arguments of one of a game's functions."""
    view, number, dice = bot_types(state, rules, Dice)
    kinds = {"state": view[0], "rules": rules.type, "seat": number, "action": number, "dice": dice, "log": LOG}
    kinds |= {"state": state.type} if name in ("start", "apply", "redeal") else {}
    return (*(kinds[each] for each in FUNCTIONS[name].parameters.split(", ")), *[ROW] * (name == "moves"))


class GameUnits:
    """Runs the kernels that take a game, a layout and rules first, and hides the game's own names from them."""

    def __init__(self, functions: Mapping[str, Callable[..., object]], state: Packed, rules: Packed) -> None:
        self.names = tuple(name for name in functions if name != "redeal")  # which only bots call
        self.units = tuple(unit(functions[name], game_types(name, state, rules), RETURNS[name]) for name in self.names)
        layout = PackedType({}, (), Storage(), extras=Extras(large=state.type.extras.large))
        self.layout = Packed(layout, state.shape, state.cells)
        self.rules = Packed(PackedType({"players": types.int64}, (), CONSTANT), rules.shape, rules.cells)

    @cached_property
    def _addresses(self) -> Packed:
        return _game({name: each.address for name, each in zip(self.names, self.units, strict=True)})

    def by_address(self, kernel: Callable[..., Answer]) -> Callable[..., Answer]:
        """The kernel as it is compiled once for all games. It is left to take its other arguments."""
        return partial(compiled(kernel), self._addresses, self.layout, self.rules)

    def linked(
        self, kernel: Callable[..., None], bots: Collection[Unit], known: Sequence[Cell], *others: object
    ) -> Callable[..., None]:
        """A quicker copy with the game's code inside, for arguments of the same types as `others`.

        If there are `bots`, no other may play. The `known` cells must keep the values that they have now.
        """
        shared = _no_addresses(self.names), self.layout, self.rules
        arguments = [*shared, *others]
        callees = {name: [each] for name, each in zip(self.names, self.units, strict=True)}
        callees |= {"bot": sorted(bots, key=lambda bot: bot.name)} if bots else {}
        fixed = [Known(arguments.index(owner), part, at, int(getattr(owner, part)[at])) for owner, part, at in known]
        whole = unit(kernel, list(map(typeof, arguments))).linked(callees, fixed)
        return partial(compiled(_enter), whole.address, *shared)


class GameType(PackedType):
    """To a kernel a game is its functions' addresses, by name. Each is a method, which calls what is there."""


register_model(GameType)(PackedModel)


def _game(addresses: Mapping[str, int]) -> Packed:
    packed = Packed.values(addresses)
    return Packed(GameType(packed.type.numbers, (), CONSTANT), packed.shape, packed.cells)


@cache
def _no_addresses(names: tuple[str, ...]) -> Packed:
    return _game(dict.fromkeys(names, 0))


@infer_getattr
class _Functions(AttributeTemplate):
    key = GameType

    def generic_resolve(self, game: GameType, name: str) -> types.Type:
        return types.BoundFunction(_template(name), game)


@cache
def _template(name: str) -> type[AbstractTemplate]:
    class Call(AbstractTemplate):
        key = f"game.{name}"

        def generic(self, args: Sequence[types.Type], keywords: object) -> Signature:
            return Signature(RETURNS[name], tuple(map(types.unliteral, args)), self.this)

    return Call


def _call(
    name: str, context: BaseContext, builder: ir.IRBuilder, signature: Signature, args: list[ir.Value]
) -> ir.Value:
    (kind, game), *arguments = zip(signature.args, args, strict=True)
    if name in ("start", "apply") and arguments[-1][0] != LOG:  # a log that only counts is one with no room for notes
        counts = builder.extract_value(arguments[-1][1], 0)
        arguments[-1] = LOG, builder.insert_value(context.get_constant_null(LOG), counts, 0)
    address = read_field(context, builder, kind, game, name)
    return call_unit(context, builder, name, RETURNS[name], arguments, address)


for _name in RETURNS:
    lower_builtin(f"game.{_name}", GameType, types.VarArg(types.Any))(partial(_call, _name))


@intrinsic
def _call_kernel(typing: object, address: types.Type, kinds: types.BaseTuple) -> object:
    def emit(context: BaseContext, builder: ir.IRBuilder, signature: Signature, args: list[ir.Value]) -> ir.Value:
        arguments = [(kind, builder.extract_value(args[1], number)) for number, kind in enumerate(kinds)]
        return call_unit(context, builder, "kernel", types.none, arguments, args[0])

    return types.none(types.int64, kinds), emit


def _enter(
    address: int,
    game: Packed,
    layout: Packed,
    rules: Packed,
    values: Packed,
    first: int,
    stride: int,
    size: int,
    into: object,
) -> None:
    """Each argument is named, because numba would find the type of a tuple of them in Python, on every call."""
    _call_kernel(address, (game, layout, rules, values, first, stride, size, into))
