"""One writer at a time on a SQLite file, among all threads and processes.

SQLite's own lock doesn't cover the checkpoint that follows a commit. Before 3.51.3, a commit that
resets the log while another connection starts a checkpoint can lose data ("the WAL-reset bug").
SQLite also waits for its lock by sleeping for up to 100 ms at a time.
"""

import os
import sys
import time
from pathlib import Path
from threading import Lock

_RETRY_SECONDS = 0.0005

if sys.platform == "win32":
    import msvcrt

    def _set_lock(handle: int, locked: bool) -> None:
        msvcrt.locking(handle, msvcrt.LK_NBLCK if locked else msvcrt.LK_UNLCK, 1)
else:
    import fcntl

    def _set_lock(handle: int, locked: bool) -> None:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB if locked else fcntl.LOCK_UN)


def _try_to_lock(handle: int) -> bool:
    try:
        _set_lock(handle, True)
    except (BlockingIOError, PermissionError):
        return False
    return True


class WriteLock:
    """The system frees it when its process dies."""

    def __init__(self, database_file: Path) -> None:
        self._path = database_file.with_name(f"{database_file.name}-lock")
        self._threads = Lock()
        self._handle: int | None = None

    def acquire(self, seconds: float) -> bool:
        deadline, is_held = time.monotonic() + seconds, False
        if not self._threads.acquire(timeout=seconds):
            return False
        try:
            if self._handle is None:
                # Readable by all, in case a command run as root is what makes it.
                self._handle = os.open(self._path, os.O_RDONLY | os.O_CREAT, 0o644)
            while not (is_held := _try_to_lock(self._handle)) and time.monotonic() < deadline:
                time.sleep(_RETRY_SECONDS)
        finally:
            if not is_held:
                self._threads.release()
        return is_held

    def release(self) -> None:
        if self._handle is not None:
            _set_lock(self._handle, False)
        self._threads.release()

    def close(self) -> None:
        with self._threads:
            if self._handle is not None:
                os.close(self._handle)
                self._handle = None
