"""What a game's `State` can declare beside plain numbers: rows, grids, piles, secrets and the bots' memory."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, cast, get_args, overload

from balance.errors import BalanceError
from balance.kit.rows import Row

if TYPE_CHECKING:
    from balance.kit.grids import Grid
    from balance.kit.piles import Pile, Piles

SeenBy = Literal["everyone", "owner", "team", "nobody"]
Size = int | str  # a number, or the name of a rule


class Declared(NamedTuple):
    """Each state has a value of its own in its place."""

    sort: Literal["number", "row", "grid", "memory", "pile", "piles"]
    sizes: tuple[Size, ...] = ()
    seen_by: SeenBy = "everyone"
    sides: Size = 0  # of a secret die; 0 for any other number
    ordered: bool = False
    counters: tuple[str, ...] = ()
    most: Size = 0

    @property
    def holds_cards(self) -> bool:
        return self.sort in ("pile", "piles")

    @property
    def by_seat(self) -> bool:
        return self.sizes[:1] == ("players",)

    @property
    def is_secret(self) -> bool:
        return self.seen_by != "everyone" and self.sort != "memory"


def row(length: Size, *, seen_by: SeenBy = "everyone", sides: Size = 0) -> Row:
    """Declares a row of the state. Its length is a number, or the name of a rule: `row("players")`."""
    return cast(Row, _checked(Declared("row", (length,), seen_by, sides)))


def grid(rows: Size, columns: Size, *, seen_by: SeenBy = "everyone", sides: Size = 0) -> "Grid":
    """Declares rows of one length: a board, or with `grid("players", 5)` a row for each seat."""
    return cast("Grid", _checked(Declared("grid", (rows, columns), seen_by, sides)))


def secret(*, sides: Size = 0) -> Any:
    """Declares a number of the state that nobody sees, or a field of a move that only its player sees."""
    return Declared("number", (), "nobody", sides)


def memory(length: Size) -> "Grid":
    """Declares so many numbers for each seat's bot to keep as it likes, in `view.memory`."""
    return cast("Grid", Declared("memory", ("players", length), "owner"))


@overload
def pile(*, seen_by: SeenBy = ..., ordered: bool = ..., counters: Sequence[str] = ..., most: Size = ...) -> "Pile": ...
@overload
def pile(
    *, per: Size, seen_by: SeenBy = ..., ordered: bool = ..., counters: Sequence[str] = ..., most: Size = ...
) -> "Piles": ...
def pile(
    *,
    per: Size | None = None,
    seen_by: SeenBy = "everyone",
    ordered: bool = False,
    counters: Sequence[str] = (),
    most: Size = 0,
) -> object:
    """Declares a pile of cards, or with `per="player"` one for each seat."""
    names = (counters,) if isinstance(counters, str) else tuple(counters)
    if not all(isinstance(name, str) and name.isidentifier() and name[0] != "_" for name in names):
        raise BalanceError("Counters have plain names.", 'Write them like counters=["damage"].')
    sizes = () if per is None else ("players" if per == "player" else per,)
    return _checked(Declared("piles" if sizes else "pile", sizes, seen_by, 0, bool(ordered or names), names, most))


def _checked(declared: Declared) -> Declared:
    seen_by, words = declared.seen_by, get_args(SeenBy)
    if seen_by not in words:
        raise BalanceError(f"seen_by cannot be {seen_by!r}.", f"Choose from: {', '.join(words)}.")
    if seen_by in ("owner", "team") and declared.sizes[:1] != ("players",):
        fix = 'Add per="player".' if declared.holds_cards else 'Give "players" as its first size.'
        raise BalanceError(f"This is seen by its {seen_by}, but it does not belong to a player.", fix)
    if declared.sides and seen_by == "everyone":
        raise BalanceError("Only secret dice need their sides.", 'Add seen_by="owner", or remove sides.')
    return declared
