"""Runs requests one after another, unless one of them is slow.

Python runs one thread at a time. When many compete, the one that holds the database's write lock
gets only its share of turns, and everyone else waits behind it.
"""

import time
from collections.abc import Callable
from queue import SimpleQueue
from threading import Lock, Thread

_SLOW_SECONDS = 0.05
_MOST_THREADS = 64

Job = Callable[[], None]


class Lanes:
    def __init__(self, width: int) -> None:
        self._width = width
        self._jobs: SimpleQueue[Job] = SimpleQueue()
        self._lock = Lock()
        self._began: dict[object, float | None] = {}  # for each thread: when its job did
        Thread(target=self._keep_lanes_open, daemon=True).start()

    def submit(self, job: Job) -> None:
        self._jobs.put(job)

    def _free_threads(self) -> int:
        """Threads that are not held up by a slow job."""
        cutoff = time.monotonic() - _SLOW_SECONDS
        return sum(began is None or began > cutoff for began in self._began.values())

    def _keep_lanes_open(self) -> None:
        while True:
            with self._lock:
                for _ in range(
                    min(self._width - self._free_threads(), _MOST_THREADS - len(self._began))
                ):
                    lane = object()
                    self._began[lane] = None
                    Thread(target=self._run, args=(lane,), daemon=True).start()
            time.sleep(_SLOW_SECONDS / 2)

    def _run(self, lane: object) -> None:
        while True:
            job = self._jobs.get()
            self._began[lane] = time.monotonic()
            job()
            with self._lock:
                self._began[lane] = None
                if self._free_threads() > self._width:
                    del self._began[lane]
                    return
