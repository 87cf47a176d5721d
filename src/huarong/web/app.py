"""The app, which joins the page to the API, and the server that runs the app."""

import mimetypes
import socket
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

import psutil
import uvicorn
from fastapi import FastAPI, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from huarong.heuristics.specification import UsersFile
from huarong.puzzle import InputError
from huarong.render.palette import DARK, LIGHT
from huarong.render.svg import stylesheet
from huarong.web.api import HANDLERS, Service, router
from huarong.web.guard import Guard
from huarong.web.limits import MAX_CONNECTIONS, ServerLimits

STATIC = Path(__file__).with_name("static")
USUAL_PORT = 8460
EVERY_ADDRESS = ("0.0.0.0", "::")


def create_app(service: Service, hosts: Iterable[str] = ()) -> FastAPI:
    """`hosts` are the names that the server answers to, besides those of loopback."""
    # FastAPI's own pages for the schema would load scripts from another site.
    app = FastAPI(
        title="huarong",
        summary="Solve sliding-block puzzles optimally, and test A* heuristics.",
        version=version("huarong"),
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
    )
    app.state.service = service
    app.exception_handlers.update(HANDLERS)
    app.add_middleware(Guard, hosts=hosts)
    app.include_router(router)
    app.get("/", include_in_schema=False)(_page)
    app.get("/board.css", include_in_schema=False)(_board_styles)
    # Windows may call a script plain text, which a browser then refuses as a module.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=STATIC))
    return app


async def _page() -> Response:
    return FileResponse(STATIC / "index.html")


async def _board_styles() -> Response:
    """The renderer's own styles, with its colours following the page's theme."""
    colours = "".join(f"--{name}:light-dark({LIGHT[name]},{DARK[name]});" for name in LIGHT)
    return Response(f":root{{{colours}}}{stylesheet()}", media_type="text/css")


class Server(uvicorn.Server):
    """Listens from the start, so `url` is known and a browser may connect before `run`."""

    def __init__(
        self,
        host: str,
        port: int | None,
        names: Iterable[str],
        limits: ServerLimits,
        yours: UsersFile | None = None,
    ) -> None:
        self.listener = _listen(host, port)
        has_moved = port is None and self.listener.getsockname()[1] != USUAL_PORT
        self.service = Service(limits, yours, USUAL_PORT if has_moved else None)
        app = create_app(self.service, [*names, *addresses(host)])
        config = uvicorn.Config(
            app,
            ws="none",
            lifespan="off",
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            limit_concurrency=MAX_CONNECTIONS,
            timeout_keep_alive=60,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)
        name = "localhost" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
        self.url = f"http://{name}:{self.listener.getsockname()[1]}/"

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        try:
            super().run(sockets or [self.listener])
        finally:
            self._stop_searches()  # uvicorn does not shut down on SIGHUP
            if self.service.yours:
                self.service.yours.close()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._stop_searches()
        await super().shutdown(sockets)

    def _stop_searches(self) -> None:
        self.service.searches.is_closing = self.service.light_jobs.is_closing = True


def addresses(host: str) -> list[str]:
    """What a client may type to reach a server that listens on `host`."""
    if host not in EVERY_ADDRESS:
        return [host]
    return [
        each.address.partition("%")[0]
        for interface in psutil.net_if_addrs().values()
        for each in interface
        if each.family in (socket.AF_INET, socket.AF_INET6)
    ]


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    address = host, USUAL_PORT if port is None else port
    # Left to itself, Python has :: take IPv6 alone.
    takes_both = host == "::" and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server(address, family=family, dualstack_ipv6=takes_both)
    except OSError as error:
        if port is None:
            return _listen(host, 0)
        cause = str(error.strerror).partition(" (")[0].lower()
        where = f"{host}, port {port}" if port else host
        raise InputError(
            f"cannot listen on {where}: {cause}; choose another --port or --host"
        ) from None
    # Or a reply's body would wait 40 ms behind its headers. Connections inherit the setting.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener
