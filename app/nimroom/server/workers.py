"""Running the site under granian."""

import gc
import logging
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable
from functools import partial
from threading import Thread

from flask import Flask
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from nimroom.actions.presence import Presence
from nimroom.server.bridge import UPLOAD_SECONDS, Bridge
from nimroom.server.site import create_site
from nimroom.settings import Settings
from nimroom.store import housekeeping
from nimroom.store.database import Database
from nimroom.store.errors import Unavailable

CONNECTIONS = 8000  # for each worker; a browser keeps up to six open
_LOGGING = {
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "loggers": {},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
}
_log = logging.getLogger(__name__)


def run_server(settings: Settings, load: Callable[[], Flask]) -> None:
    """`load` runs in each worker, and must be picklable for Windows and macOS."""
    _raise_open_file_limit()
    server = Granian(
        "nimroom",
        address=settings.host,
        port=settings.port,
        interface=Interfaces.RSGI,
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(max_buffer_size=64 * 1024),
        websockets=False,
        workers=1 if sys.platform == "win32" else settings.workers,
        backlog=4096,
        backpressure=CONNECTIONS,
        respawn_failed_workers=True,
        workers_kill_timeout=UPLOAD_SECONDS + 5,
        log_level=LogLevels.warning,
        log_dictconfig=_LOGGING,
    )
    server.serve(target_loader=partial(_start_worker, load), wrap_loader=False)


def load_site(settings: Settings) -> Flask:
    database = Database.from_settings(settings)
    while True:
        try:
            app = create_site(settings, database)
            break
        except Unavailable as failure:  # a worker that restarts during an outage waits it out
            _log.error("%s", failure)
            time.sleep(1)
    for name in app.jinja_env.list_templates():  # compiled now, not under a class's first clicks
        app.jinja_env.get_template(name)
    # A full collection would walk everything loaded so far, and stall requests while it did.
    gc.freeze()
    gc.set_threshold(10_000)
    Thread(target=_clean_up_hourly, args=(database,), daemon=True).start()
    Thread(target=_write_presence, args=(app.extensions["nimroom"].presence,), daemon=True).start()
    return app


def _start_worker(load: Callable[[], Flask]) -> Bridge:
    # Until granian sets its own handlers, a forked worker would ignore being told to stop.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    Thread(target=_die_with_parent, daemon=True).start()
    return Bridge(load())


def _die_with_parent() -> None:
    """After `kill -9` on the main process, an orphan would hold the port against a restart."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _write_presence(presence: Presence) -> None:
    """Quiet polls never reach a thread, and the last request of all has none after it."""
    while True:
        time.sleep(1)
        presence.write_if_due()


def _clean_up_hourly(database: Database) -> None:
    while True:
        try:
            if housekeeping.claim_turn(database, int(time.time())):
                housekeeping.sweep(database, int(time.time()))
        except Unavailable as failure:
            _log.warning("Old data was not cleaned up. %s", failure)
        time.sleep(housekeeping.HOUR / 6)


def _raise_open_file_limit() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = CONNECTIONS + 1000
        if 0 <= soft < wanted:
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard)
            )
