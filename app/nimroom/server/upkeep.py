"""What each worker does in the background: saving who is here, backups and the clean-up."""

import logging
import time
from threading import Thread

from nimroom.actions.presence import Presence
from nimroom.server.giving_way import giving_way
from nimroom.store import housekeeping, kept_backups
from nimroom.store.database import Database
from nimroom.store.errors import StoreError
from nimroom.store.restore import has_data

_LOOK_EVERY_SECONDS = 60
_log = logging.getLogger(__name__)


def start_upkeep(database: Database, presence: Presence) -> None:
    Thread(target=_keep_tidy, args=(database,), daemon=True).start()
    Thread(target=_write_presence, args=(presence,), daemon=True).start()


def tidy(database: Database, now: int) -> None:
    """The backup comes first. If it fails, older ones are kept."""
    believed = housekeeping.believed_time(database, now)
    try:
        if database.file:
            if _needs_backup(database):
                with giving_way():
                    kept_backups.make(database)
            kept_backups.prune(database.file, believed)
    except (StoreError, OSError) as failure:
        _log.error("Today's backup was not made. %s", failure)
    if believed:
        housekeeping.sweep(database, believed)
    housekeeping.forget_deleted(database)


def _needs_backup(database: Database) -> bool:
    if not (database.file and kept_backups.is_due(database.file)):
        return False
    with database.read() as connection:
        return has_data(connection) or bool(kept_backups.listed(database.file))


def tidy_if_due(database: Database, now: int) -> None:
    """A backup doesn't wait for the hour, since a first lesson is over by then."""
    job = "backup" if _needs_backup(database) else "housekeeping"
    if housekeeping.claim_turn(database, now, job):
        tidy(database, now)


def _keep_tidy(database: Database) -> None:
    while True:
        try:
            tidy_if_due(database, int(time.time()))
        except (StoreError, OSError) as failure:
            _log.warning("Old data was not cleaned up. %s", failure)
        time.sleep(_LOOK_EVERY_SECONDS)


def _write_presence(presence: Presence) -> None:
    while True:
        time.sleep(1)
        presence.write_if_due()
