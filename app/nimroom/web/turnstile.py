"""Lets requests into the application a few at a time, in the order that they came.

Python runs one thread at a time. When many compete, the one that holds the database's write lock
gets only its share of turns, and everyone else waits behind it.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

_TURN_SECONDS = 0.02  # a request that takes longer is left to finish alongside the next
LONGEST_WAIT_SECONDS = 3


class Turnstile:
    def __init__(self, width: int) -> None:
        self._line = Lock()
        self._inside = deque(Lock() for _ in range(width))

    @contextmanager
    def turn(self) -> Iterator[bool]:
        """False if the line was too long to wait in."""
        if not self._line.acquire(timeout=LONGEST_WAIT_SECONDS):
            yield False
            return
        with (mine := Lock()):
            self._inside.popleft().acquire(timeout=_TURN_SECONDS)
            self._inside.append(mine)
            self._line.release()
            yield True
