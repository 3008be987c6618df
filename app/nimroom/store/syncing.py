"""Making SQLite's commits survive a power cut.

This is the sync of the log that `synchronous = FULL` adds to each commit. Made after the write
lock is released, it keeps no other writer waiting for the disk.
"""

import os
import sys
from pathlib import Path

if sys.platform == "darwin":
    import fcntl

    def _sync(handle: int) -> None:
        fcntl.fcntl(handle, fcntl.F_FULLFSYNC)  # fsync stops at the drive's cache
else:
    _sync = getattr(os, "fdatasync", os.fsync)


def sync_log(database_file: Path) -> None:
    """SQLite keeps no locks on the log's own file, so closing it here releases none."""
    handle = os.open(f"{database_file}-wal", os.O_WRONLY)
    try:
        _sync(handle)
    finally:
        os.close(handle)
