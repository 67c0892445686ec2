"""Games and bots hold functions that another process cannot import, so they pickle as a call that remakes them."""

from collections.abc import Callable
from typing import Any, Self, SupportsIndex


class PickledAsCall:
    def pickled_as(self, make: Callable[..., Self], *arguments: object) -> Self:
        """Makes it unpickle as `make(*arguments)`. A changed copy, from `dataclasses.replace`, pickles as usual."""
        vars(self)["_call"] = make, arguments
        return self

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        return vars(self).get("_call") or super().__reduce_ex__(protocol)
