"""The last step before an answer leaves the site: it is gathered whole, and compressed."""

import gzip
from collections.abc import Callable, Iterable
from http import HTTPStatus
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from nimroom.web.bodies import REFUSED

_WORTH_COMPRESSING = 12 * 1024
_WORTH_IT_ONCE = 1024  # a browser keeps a static file
_GZIPPED = b"\x1f\x8b"

Headers = list[tuple[str, str]]


class Answer(NamedTuple):
    status: int
    headers: Headers
    body: bytes


def call_whole(app: WSGIApplication, environ: WSGIEnvironment) -> Answer:
    started: list[tuple[str, Headers]] = []
    chunks: list[bytes] = []

    def hold(status: str, headers: Headers, _error: object = None, /) -> Callable[[bytes], None]:
        started.append((status, headers))
        return chunks.append

    answer = app(environ, hold)
    try:
        chunks.extend(answer)
    finally:
        if hasattr(answer, "close"):
            answer.close()
    status, headers = started[-1]
    return Answer(int(status[:3]), headers, b"".join(chunks))


def compressing(app: WSGIApplication) -> WSGIApplication:
    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        status, headers, body = call_whole(app, environ)
        if environ.get(REFUSED):
            headers.append(("Connection", "close"))  # the rest of the body was never read
        least = (
            _WORTH_IT_ONCE if environ["PATH_INFO"].startswith("/static/") else _WORTH_COMPRESSING
        )
        accepted = environ.get("HTTP_ACCEPT_ENCODING", "")
        is_worth_it = len(body) > least and not body.startswith(_GZIPPED)
        if is_worth_it and "gzip" in accepted and "HTTP_RANGE" not in environ:
            body = gzip.compress(body, compresslevel=1, mtime=0)
            headers = [header for header in headers if header[0] != "Content-Length"]
            headers += [
                ("Content-Length", str(len(body))),
                ("Content-Encoding", "gzip"),
                ("Vary", "Accept-Encoding"),
            ]
        start_response(f"{status} {HTTPStatus(status).phrase}", headers)
        return [body]

    return answer
