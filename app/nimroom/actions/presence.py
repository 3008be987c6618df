"""Who is online. Polls are noted in memory and written now and then, many pupils at once."""

import logging
import time
from threading import Lock

from nimroom.store import pupils
from nimroom.store.database import Database
from nimroom.store.errors import Unavailable

MARK_EVERY_SECONDS = 10
_log = logging.getLogger(__name__)


class Presence:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock = Lock()
        self._noted: set[str] = set()  # in the current period
        self._unwritten: dict[int, set[str]] = {}  # by the second that they were seen in
        self._period = self._written_at = 0

    def note(self, pupil_id: str) -> None:
        now = int(time.time())
        with self._lock:
            if now // MARK_EVERY_SECONDS != self._period:
                self._period, self._noted = now // MARK_EVERY_SECONDS, set()
            if pupil_id not in self._noted:
                self._noted.add(pupil_id)
                self._unwritten.setdefault(now, set()).add(pupil_id)

    @property
    def is_due(self) -> bool:
        return bool(self._unwritten) and int(time.time()) != self._written_at

    def write_if_due(self) -> None:
        with self._lock:
            if not self.is_due:
                return
            batches, self._unwritten, self._written_at = self._unwritten, {}, int(time.time())
        try:
            with self._database.write() as connection:
                for second, pupil_ids in batches.items():
                    pupils.mark_seen(connection, pupil_ids, second)
        except Unavailable as failure:
            _log.warning("Who is online was not saved. %s", failure)
