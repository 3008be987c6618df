"""Answers "anything new?" with 204, ahead of Flask, for the price of one row.

Nearly all of a lesson's requests are such polls. A page carries a ticket which proves that this
browser passed the access checks when the page was drawn. Without a valid ticket, or when
something has changed, the request goes on to the ordinary view.
"""

import hashlib
import hmac
import re
import time
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from nimroom.actions.presence import Presence
from nimroom.actions.visitor import ID_PATTERN
from nimroom.store import games, pupils
from nimroom.store.database import Database
from nimroom.store.errors import Unavailable

_PATH = re.compile(rf"/(?:games/({ID_PATTERN})|lobby(?:/bar)?)/poll")
_QUERY = re.compile(rf"v=([0-9]{{1,9}})&t=(({ID_PATTERN})?\.[0-9a-f]{{24}})")
_COOKIE = re.compile(r"(?:^|;) *nimroom=([\w-]+)", re.ASCII)


class QuietPolls:
    def __init__(
        self, app: WSGIApplication, database: Database, presence: Presence, secret: str
    ) -> None:
        self._app = app
        self._database = database
        self._presence = presence
        self._key = hashlib.blake2s(secret.encode(errors="replace"), person=b"polls").digest()

    def ticket(self, path: str, sid: str, pupil_id: str) -> str:
        claim = f"{path} {sid} {pupil_id}".encode()
        return f"{pupil_id}.{hashlib.blake2s(claim, key=self._key, digest_size=12).hexdigest()}"

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] == "GET" and self._is_quiet(environ):
            start_response("204 No Content", [("Cache-Control", "no-store")])
            return []
        return self._app(environ, start_response)

    def _is_quiet(self, environ: WSGIEnvironment) -> bool:
        if not (path := _PATH.fullmatch(environ["PATH_INFO"])):
            return False
        query = _QUERY.fullmatch(environ.get("QUERY_STRING", ""))
        cookie = _COOKIE.search(environ.get("HTTP_COOKIE", ""))
        if not (query and cookie):
            return False
        game_id, pupil_id = path[1], query[3] or ""
        if not hmac.compare_digest(query[2], self.ticket(path[0], cookie[1], pupil_id)):
            return False
        if pupil_id:
            self._presence.note(pupil_id, int(time.time()))
        try:
            with self._database.read() as connection:
                if game_id:
                    return games.version(connection, game_id) == int(query[1])
                return pupils.version(connection, pupil_id) == int(query[1])
        except Unavailable:
            return False
