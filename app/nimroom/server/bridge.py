"""Connects granian's event loop to the WSGI application.

granian's own WSGI mode gives each half-sent form a thread for ever, and passes on a cut-off body
as if it were whole. Here a body is read on the loop, within limits, before any thread is used.
"""

import asyncio
import io
import logging
import sys
import time
from typing import Any
from wsgiref.types import WSGIEnvironment

from flask import Flask
from granian.rsgi import HTTPProtocol, Scope  # type: ignore[attr-defined]

from nimroom.present.errors import BUSY
from nimroom.rules.message import to_text
from nimroom.server.gateway import call_whole
from nimroom.server.lanes import Lanes
from nimroom.server.polls import HAS_NEWS, QUIET_HEADERS, QuietPolls
from nimroom.web.bodies import LARGEST_BODY, LARGEST_UPLOAD, REFUSED, UPLOAD_PATH, largest_body
from nimroom.web.context import Services

UPLOAD_SECONDS = 10
_LONGEST_WAIT_SECONDS = 3
_BUSY_HEADERS = [("Content-Type", "text/plain; charset=utf-8"), ("Retry-After", "5")]
_log = logging.getLogger(__name__)


class Bridge:
    def __init__(self, app: Flask) -> None:
        self._app = app
        self._site: Services | None = app.extensions.get("nimroom")
        is_remote = bool(self._site and not self._site.database.file)
        # Reading SQLite never waits, so quiet polls can be answered on the loop. PostgreSQL is a
        # network hop away, so there they use a thread, and a few requests can usefully overlap.
        self._polls: QuietPolls | None = None if is_remote else app.extensions.get("nimroom.polls")
        self._lanes = Lanes(width=4 if is_remote else 1)

    def _is_quiet_poll(self, scope: Scope) -> bool | None:
        """None if that is left for a thread to find out."""
        if not self._polls or scope.method != "GET":
            return None
        cookies = scope.headers.get("cookie", "")
        return self._polls.is_quiet(scope.path, scope.query_string, cookies)

    def _busy(self, environ: WSGIEnvironment) -> str:
        if not self._site:
            return str(BUSY)
        language = self._site.languages.for_browser(environ.get("HTTP_ACCEPT_LANGUAGE", ""))
        return to_text(BUSY, language.catalogue)

    async def _limit(self, environ: WSGIEnvironment) -> int:
        """Only a signed-in teacher can make the server hold a large body."""
        is_small = int(environ.get("CONTENT_LENGTH", LARGEST_UPLOAD)) <= LARGEST_BODY
        if is_small or not environ["PATH_INFO"].endswith(UPLOAD_PATH):
            return LARGEST_BODY
        return await asyncio.to_thread(self._ask_site_for_limit, environ)

    def _ask_site_for_limit(self, environ: WSGIEnvironment) -> int:
        with self._app.request_context(dict(environ)):
            return largest_body()

    async def __call__(self, scope: Scope, protocol: HTTPProtocol) -> None:
        if quiet := self._is_quiet_poll(scope):
            protocol.response_empty(204, QUIET_HEADERS)
            return
        environ = _environ(scope) | {HAS_NEWS: quiet is False}
        if scope.method not in ("GET", "HEAD"):
            environ[REFUSED] = await _read_body(environ, protocol, await self._limit(environ))
        loop = asyncio.get_running_loop()
        answered = loop.create_future()
        arrived = time.monotonic()

        def answer() -> None:
            try:
                if time.monotonic() - arrived > _LONGEST_WAIT_SECONDS:
                    protocol.response_str(503, _BUSY_HEADERS, self._busy(environ))
                else:
                    status, headers, body = call_whole(self._app, environ)
                    protocol.response_bytes(int(status[:3]), headers, body)
            except Exception:
                _log.exception("A request failed")
            loop.call_soon_threadsafe(answered.set_result, None)

        self._lanes.submit(answer)
        await answered


def _environ(scope: Scope) -> WSGIEnvironment:
    host, _, port = scope.server.rpartition(":")
    environ: dict[str, Any] = {}
    for name, value in scope.headers.items():
        if "_" not in name:  # it could pose as a forwarded header
            key = name.upper().replace("-", "_")
            key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
            environ[key] = (
                f"{environ[key]}{';' if name == 'cookie' else ','}{value}"
                if key in environ
                else value
            )
    return environ | {
        "REQUEST_METHOD": scope.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string.encode().decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": port,
        "SERVER_PROTOCOL": f"HTTP/{scope.http_version}",
        "REMOTE_ADDR": scope.client.rpartition(":")[0].strip("[]"),
        "wsgi.url_scheme": "http",
        "wsgi.input": io.BytesIO(),
        "wsgi.errors": sys.stderr,
    }


async def _read_body(environ: WSGIEnvironment, protocol: HTTPProtocol, limit: int) -> int | None:
    """Puts the body in `environ`, or returns the status to refuse it with."""
    body, promised = bytearray(), int(environ.get("CONTENT_LENGTH", 0))
    if promised > limit:
        return 413
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            async for chunk in protocol:
                body += chunk
                if len(body) > limit:
                    return 413
    except TimeoutError:
        return 408
    if len(body) < promised:  # "count=12" must not be played as 1
        return 408
    environ.update({"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(len(body))})
    environ.pop("HTTP_TRANSFER_ENCODING", None)
    return None
