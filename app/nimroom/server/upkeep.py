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

_LOOK_EVERY_SECONDS = 600
_log = logging.getLogger(__name__)


def start_upkeep(database: Database, presence: Presence) -> None:
    Thread(target=_tidy_hourly, args=(database,), daemon=True).start()
    Thread(target=_write_presence, args=(presence,), daemon=True).start()


def tidy(database: Database, now: int) -> None:
    """The backup comes first. If it fails, older ones are kept."""
    believed = housekeeping.believed_time(database, now)
    try:
        if database.file:
            with database.read() as connection:
                is_in_use = has_data(connection) or kept_backups.listed(database.file)
            if is_in_use and kept_backups.is_due(database.file):
                with giving_way():
                    kept_backups.make(database)
            kept_backups.prune(database.file, believed)
    except (StoreError, OSError) as failure:
        _log.error("Today's backup was not made. %s", failure)
    if believed:
        housekeeping.sweep(database, believed)
    housekeeping.forget_deleted(database)


def _tidy_hourly(database: Database) -> None:
    while True:
        try:
            if housekeeping.claim_turn(database, int(time.time())):
                tidy(database, int(time.time()))
        except StoreError as failure:
            _log.warning("Old data was not cleaned up. %s", failure)
        time.sleep(_LOOK_EVERY_SECONDS)


def _write_presence(presence: Presence) -> None:
    while True:
        time.sleep(1)
        presence.write_if_due()
