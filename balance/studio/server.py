"""The studio's server: one page, a stream of what it shows, and the commands that it sends."""

import asyncio
import gc
import json
import secrets
import signal
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import uvicorn
from pydantic import TypeAdapter, ValidationError
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from balance.errors import BalanceError
from balance.scenario.syntax import text
from balance.studio import pages
from balance.studio.guard import LOOPBACK, Guard
from balance.studio.session import COMMANDS, Session

LARGEST_REQUEST = 3 * text.MOST_BYTES  # a scenario, as JSON
ARGUMENTS = TypeAdapter(dict[str, object])


def serve(path: Path, port: int, started: Callable[[str], None]) -> None:
    """Calls `started` with the page's address, and returns after Ctrl-C. Port 0 takes any that is free."""
    if not path.is_dir():
        try:
            text.read(path)
        except BalanceError as error:
            raise BalanceError(error.cause, error.fix, str(path), error.line) from None
        if path.suffix.lower() in (".py", ".csv"):
            raise BalanceError("This is not a scenario.", "Name its .yaml file, or its folder.", str(path))
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = f"Cannot listen on port {port}. {str(error.strerror).partition(' (')[0]}."
        raise BalanceError(cause, "Leave out --port, or choose another.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each small answer would wait for another
    gc.set_threshold(700)  # Python's own. The other commands end too soon to be worth collecting for
    with listener, suppress(KeyboardInterrupt):
        asyncio.run(_serve(path.resolve(), listener, started))


async def _serve(path: Path, listener: socket.socket, started: Callable[[str], None]) -> None:
    session = Session(path if path.is_dir() else path.parent, "" if path.is_dir() else path.name)
    token, port = secrets.token_urlsafe(24), listener.getsockname()[1]

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
                signal.signal(signal.SIGHUP, self.handle_exit)  # closing the terminal must not lose unsaved work
            started(f"http://{LOOPBACK}:{port}/?token={token}")

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            await session.end()  # first, or it would wait for the pages' streams
            await super().shutdown(sockets)

    config = uvicorn.Config(
        _app(session, token, port),
        ws="none",
        lifespan="off",
        log_config=None,
        log_level="error",
        proxy_headers=False,
        timeout_graceful_shutdown=2,
    )
    await Server(config).serve([listener])


def _app(session: Session, token: str, port: int) -> Starlette:
    async def page(request: Request) -> Response:
        return HTMLResponse(pages.page())

    async def events(request: Request) -> Response:
        async def stream() -> AsyncIterator[str]:
            async for news in session.feed.updates():
                yield f"data: {json.dumps(news)}\n\n"

        return StreamingResponse(stream(), media_type="text/event-stream")

    async def command(request: Request) -> Response:
        if not (method := COMMANDS.get(request.path_params["name"])):
            return JSONResponse({"error": "There is no such command."}, 404)
        try:
            await method(session, **ARGUMENTS.validate_json(await request.body()))
        except ValidationError:
            return JSONResponse({"error": "The command is not well formed."}, 400)
        except BalanceError as error:
            return JSONResponse({"error": str(error), "revision": session.revision})
        finally:
            session.show()
        return JSONResponse({"revision": session.revision})

    async def report(request: Request) -> Response:
        if not (session.draft and (answer := session.answers.settled)):
            return PlainTextResponse("The report is ready once the answer has settled.", 409)
        name = quote(f"{session.draft.path.stem}.html", errors="replace")
        disposition = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
        return HTMLResponse(answer.report.encode("utf-8", "replace"), headers=disposition)

    routes = [
        Route("/", page),
        Route("/events", events),
        Route("/report", report),
        Route("/do/{name}", command, methods=["POST"]),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Guard, token, port)], max_body_size=LARGEST_REQUEST)
