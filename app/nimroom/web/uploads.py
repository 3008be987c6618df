"""Reading a request's body whole, within limits of size and time.

granian's read never times out, so it runs on a second thread that can be given up on. That thread
is freed when the sender hangs up, or when the refusal finds that the sender has gone.
"""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from threading import Lock
from wsgiref.types import WSGIEnvironment

from werkzeug.wsgi import get_content_length

LARGEST_BODY = 64 * 1024
UPLOAD_SECONDS = 10
MOST_UPLOADS = 448  # unfinished at once, in each worker
_MOST_FROM_ONE_ADDRESS = 192


class Uploads:
    def __init__(self) -> None:
        self._readers = ThreadPoolExecutor(MOST_UPLOADS, thread_name_prefix="upload")
        self._lock = Lock()
        self._by_address: Counter[str] = Counter()

    def buffer(self, environ: WSGIEnvironment) -> int | None:
        """Put the body in memory, or return the status to refuse it with."""
        stream, length = environ["wsgi.input"], get_content_length(environ)
        address = environ.get("REMOTE_ADDR", "")
        environ["wsgi.input"] = BytesIO()
        if length and length > LARGEST_BODY:
            return 413
        if not self._admit(address):
            return 503
        reading = self._readers.submit(stream.read, LARGEST_BODY + 1 if length is None else length)
        reading.add_done_callback(lambda _: self._release(address))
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

    def _admit(self, address: str) -> bool:
        with self._lock:
            busy = self._by_address
            if busy[address] >= _MOST_FROM_ONE_ADDRESS or busy.total() >= MOST_UPLOADS:
                return False
            busy[address] += 1
            return True

    def _release(self, address: str) -> None:
        with self._lock:
            self._by_address -= Counter([address])
