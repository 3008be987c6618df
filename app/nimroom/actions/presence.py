"""Who is online. Polls are noted in memory and written now and then, many pupils at once."""

from contextlib import suppress
from threading import Lock

from nimroom.store import pupils
from nimroom.store.database import Database
from nimroom.store.errors import Unavailable

MARK_EVERY_SECONDS = 10


class Presence:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock = Lock()
        self._noted: set[str] = set()  # in the current period
        self._unwritten: set[str] = set()
        self._period = self._written_at = 0

    def note(self, pupil_id: str, now: int) -> None:
        with self._lock:
            if now // MARK_EVERY_SECONDS != self._period:
                self._period, self._noted = now // MARK_EVERY_SECONDS, set()
            if pupil_id not in self._noted:
                self._noted.add(pupil_id)
                self._unwritten.add(pupil_id)
            if not self._unwritten or now == self._written_at:
                return
            batch, self._unwritten, self._written_at = self._unwritten, set(), now
        with suppress(Unavailable), self._database.write() as connection:
            pupils.mark_seen(connection, batch, now)
