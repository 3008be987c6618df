"""Whether the database can take a move. A locked or full one still reads, so this also writes."""

import shutil
import time

from nimroom.store import site
from nimroom.store.database import Database
from nimroom.store.errors import Unavailable

_WRITE_EVERY_SECONDS = 1
_LEAST_FREE_BYTES = 1 << 20


class HealthCheck:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._written_at = 0.0

    def run(self) -> None:
        """Raises Unavailable."""
        database, now = self._database, time.monotonic()
        with database.read() as connection:
            site.get(connection, site.HEARTBEAT)
        if self._written_at > max(now - _WRITE_EVERY_SECONDS, database.failed_at):
            return
        # One small write can still fit into the log when a move no longer would.
        if database.file and shutil.disk_usage(database.file.parent).free < _LEAST_FREE_BYTES:
            raise Unavailable("The database can't be used: the disk is full.")
        with database.write() as connection:
            site.put(connection, site.HEARTBEAT, str(time.time()))
        self._written_at = time.monotonic()
