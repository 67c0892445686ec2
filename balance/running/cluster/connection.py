"""The conversation with a scheduler: finding and checking its workers, and running tasks on them."""

import asyncio
import pickle
import pkgutil
import ssl
import time
import uuid
from collections.abc import Callable
from typing import Any

from balance.errors import BalanceError
from balance.running.cluster import worker
from balance.version import __version__

CONNECT_SECONDS = 4.0
CHECK_SECONDS = 10.0  # a worker that takes longer to answer is treated as one that joins late
SILENT_SECONDS = 30.0
TLS = "Set Dask's distributed.comm.tls.ca-file, .client.cert and .client.key, as docs/reference/cluster.md shows."
SAME = "Install the same checkout or wheel on every machine, and restart the workers."


class Connection:
    """Its methods run on one event loop."""

    def __init__(self, address: str, local: bool) -> None:
        self.address, self._local = address, local
        self._client: Any = None

    async def open(self) -> None:
        from distributed import Client, Security, versions  # Dask is optional

        versions.get_versions()  # before the clock starts, because in some releases of Dask this imports pandas
        patience = SILENT_SECONDS if self._local else CONNECT_SECONDS  # our own scheduler is up, however busy
        try:
            security = Security(require_encryption=False if self._local else None)  # type: ignore[no-untyped-call]
            if security.require_encryption and not self.address.startswith("tls://"):
                raise BalanceError(
                    f"Dask's settings require encryption, and {self.address} has none.", "Use a tls:// address."
                )
            if self.address.startswith("tls://") and not (security.tls_ca_file and security.tls_client_cert):  # type: ignore[attr-defined]
                raise BalanceError(f"{self.address} needs a certificate, and none is set.", TLS)
            self._client = Client(  # type: ignore[no-untyped-call]
                self.address, timeout=patience, security=security, asynchronous=True, set_as_default=False
            )
        except (OSError, ValueError) as error:
            reason = "they are not a certificate and its key" if isinstance(error, ssl.SSLError) else error
            raise BalanceError(f"Cannot read the files that Dask's TLS settings name: {reason}.", TLS) from None
        try:
            await asyncio.wait_for(self._client, patience + 1)
        except Exception:  # whatever else listens there may answer anything
            fix = "Check that `dask scheduler` is running, and give the address that it printed, not its dashboard's."
            if self.address.startswith("tls://"):
                fix += " Its certificate and yours must come from the same authority."
            raise BalanceError(f"Cannot reach a Dask scheduler at {self.address}.", fix) from None

    async def close(self) -> None:
        if self._client:
            await self._client.close()

    async def workers(self) -> dict[str, int]:
        """The threads of each worker, by its address. Raises OSError once the scheduler is lost."""
        asking, start = asyncio.ensure_future(self._client.nthreads()), time.monotonic()
        try:
            while not asking.done() and self._is_open() and time.monotonic() - start < SILENT_SECONDS:
                await asyncio.wait([asking], timeout=0.1)
            if not (asking.done() and self._is_open()):
                raise ConnectionError
            return dict(asking.result())
        finally:
            asking.cancel()

    def _is_open(self) -> bool:
        return bool(self._client.status == "running")

    async def check(self, address: str) -> None:
        """Raises BalanceError unless this worker would play exactly as this process does."""
        try:
            version = await self._ask(address, pkgutil.resolve_name, "balance:__version__")
        except (ImportError, AttributeError):
            raise BalanceError(f"The worker at {address} does not have balance.", SAME) from None
        if version != __version__:
            raise BalanceError(f"The worker at {address} has balance {version}, and this is {__version__}.", SAME)
        try:
            same = await self._ask(address, worker.code) == worker.code()
        except (ImportError, AttributeError):
            same = False
        if not same:
            raise BalanceError(f"The worker at {address} has other code under the same version, {version}.", SAME)

    async def _ask(self, address: str, function: Callable[..., Any], *arguments: Any) -> Any:
        """Calls a quick function without waiting for a free thread."""
        call = pickle.dumps(worker.Call(function, *arguments))
        return (await self._client.run(pickle.loads, call, workers=[address]))[address]

    async def task(self, address: str, function: Callable[..., Any], *arguments: Any) -> Any:
        """Calls a function on this worker. If the worker has left, it waits until it is cancelled."""
        call, key = pickle.dumps(worker.Call(function, *arguments)), f"balance-{function.__name__}-{uuid.uuid4().hex}"
        future = self._client.submit(pickle.loads, call, key=key, workers=[address])
        try:
            return await future
        finally:
            future.release()
