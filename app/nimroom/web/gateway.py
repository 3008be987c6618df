"""Between server and site: a request is read whole, waits its turn, and is answered compressed."""

import gzip
from collections.abc import Callable, Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from nimroom.web.turnstile import Turnstile
from nimroom.web.uploads import Uploads

REFUSAL = "nimroom.refusal"  # the status that the site is to answer with, in place of the view
_WORTH_COMPRESSING = 8 * 1024
_BUSY = b"Nimroom is very busy. Nothing was changed. Please try again in a moment."


class Gateway:
    def __init__(self, app: WSGIApplication, turnstile: Turnstile) -> None:
        self._app = app
        self._turnstile = turnstile
        self._uploads = Uploads()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] not in ("GET", "HEAD"):
            environ[REFUSAL] = self._uploads.buffer(environ)
        with self._turnstile.turn() as admitted:
            if admitted:
                return self._answer(environ, start_response)
        # Drawing a page for everyone who is turned away would only add to the load.
        start_response(
            "503 Service Unavailable", [("Content-Type", "text/plain"), ("Retry-After", "5")]
        )
        return [_BUSY]

    def _answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
        started: list[tuple[str, list[tuple[str, str]]]] = []
        chunks: list[bytes] = []

        def hold(
            status: str, headers: list[tuple[str, str]], _error: object = None, /
        ) -> Callable[[bytes], None]:
            started.append((status, headers))
            return chunks.append

        answer = self._app(environ, hold)
        try:
            chunks.extend(answer)
        finally:
            if hasattr(answer, "close"):
                answer.close()
        (status, headers), body = started[-1], b"".join(chunks)
        if environ.get(REFUSAL):
            headers.append(("Connection", "close"))
        if len(body) > _WORTH_COMPRESSING and "gzip" in environ.get("HTTP_ACCEPT_ENCODING", ""):
            body = gzip.compress(body, compresslevel=1, mtime=0)
            headers = [header for header in headers if header[0] != "Content-Length"]
            headers += [
                ("Content-Length", str(len(body))),
                ("Content-Encoding", "gzip"),
                ("Vary", "Accept-Encoding"),
            ]
        start_response(status, headers)
        return [body]  # granian sends a list in one piece, which is quicker than an iterator
