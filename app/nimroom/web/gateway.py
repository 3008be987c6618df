"""Between server and site: bodies are read whole and in time, and answers are compressed."""

import gzip
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from threading import BoundedSemaphore
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wsgi import get_content_length

LARGEST_BODY = 64 * 1024
UPLOAD_SECONDS = 10
MOST_UPLOADS = 192  # at once, in each worker; the server has threads to spare beyond these
REFUSAL = "nimroom.refusal"  # the status that the site is to answer with, in place of the view
_WORTH_COMPRESSING = 8 * 1024


class Gateway:
    def __init__(self, app: WSGIApplication) -> None:
        self._app = app
        # granian's read has no time limit, so it runs on a thread that can be given up on.
        self._readers = ThreadPoolExecutor(MOST_UPLOADS, thread_name_prefix="upload")
        self._uploads = BoundedSemaphore(MOST_UPLOADS)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] not in ("GET", "HEAD"):
            environ[REFUSAL] = self._buffer_body(environ)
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

    def _buffer_body(self, environ: WSGIEnvironment) -> int | None:
        stream, length = environ["wsgi.input"], get_content_length(environ)
        environ["wsgi.input"] = BytesIO()
        if length and length > LARGEST_BODY:
            return 413
        if not self._uploads.acquire(blocking=False):
            return 503
        reading = self._readers.submit(stream.read, LARGEST_BODY + 1 if length is None else length)
        reading.add_done_callback(lambda _: self._uploads.release())
        try:
            body = reading.result(UPLOAD_SECONDS)
        except TimeoutError:
            return 408
        if len(body) > LARGEST_BODY:
            return 413
        # granian hands over a cut-off body as if it were whole: "count=12" must not become 1.
        if length and len(body) < length:
            return 408
        environ["wsgi.input"] = BytesIO(body)
        return None
