"""What the page shows, in named parts. Each open page is sent those that it has not seen."""

import asyncio
from collections.abc import AsyncIterator


class Feed:
    def __init__(self) -> None:
        self._parts: dict[str, object] = {}
        self._changed = asyncio.Event()
        self.closed = False

    def show(self, **parts: object) -> None:
        self._parts |= parts
        self._changed.set()
        self._changed.clear()

    def close(self) -> None:
        self.closed = True
        self.show()

    async def updates(self) -> AsyncIterator[dict[str, object]]:
        """A slow page misses updates, and never queues them."""
        seen: dict[str, object] = {}
        while not self.closed:
            if news := {name: part for name, part in self._parts.items() if seen.get(name, ...) != part}:
                seen |= news
                yield news
            else:
                await self._changed.wait()
