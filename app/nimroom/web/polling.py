"""Answers "anything new?" with 204, ahead of Flask, for the price of one row.

Nearly all of a lesson's requests are such polls. A page carries a ticket which proves that this
browser passed the access checks when the page was drawn. Without a valid ticket, or when
something has changed, the request goes on to the ordinary view.
"""

import hashlib
import hmac
import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from nimroom.actions.presence import Presence
from nimroom.actions.visitor import ID_PATTERN
from nimroom.store import games, pupils
from nimroom.store.database import Database
from nimroom.store.errors import Unavailable

QUIET_HEADERS = [("Cache-Control", "no-store")]
_PATH = re.compile(rf"/(?:games/({ID_PATTERN})|lobby(?:/bar)?)/poll")
_QUERY = re.compile(rf"v=([0-9]{{1,9}})&t=(({ID_PATTERN})?\.[0-9a-f]{{24}})")
_COOKIE = re.compile(r"(?:^|;) *nimroom=([\w-]+)", re.ASCII)


class QuietPolls:
    def __init__(
        self, app: WSGIApplication, database: Database, presence: Presence, secret: str
    ) -> None:
        self._app = app
        self._database = database
        self.presence = presence
        self._key = hashlib.blake2s(secret.encode(errors="replace"), person=b"polls").digest()

    def ticket(self, path: str, sid: str, pupil_id: str) -> str:
        claim = f"{path} {sid} {pupil_id}".encode()
        return f"{pupil_id}.{hashlib.blake2s(claim, key=self._key, digest_size=12).hexdigest()}"

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        asked = (
            environ["PATH_INFO"],
            environ.get("QUERY_STRING", ""),
            environ.get("HTTP_COOKIE", ""),
        )
        quiet = environ["REQUEST_METHOD"] == "GET" and self.is_quiet(*asked)
        self.presence.write_if_due()
        if quiet:
            start_response("204 No Content", QUIET_HEADERS)
            return []
        return self._app(environ, start_response)

    def is_quiet(self, path: str, query: str, cookies: str) -> bool:
        """Reads one row at most, and writes nothing."""
        route, ticket, cookie = (
            _PATH.fullmatch(path),
            _QUERY.fullmatch(query),
            _COOKIE.search(cookies),
        )
        if not (route and ticket and cookie):
            return False
        game_id, pupil_id = route[1], ticket[3] or ""
        if not hmac.compare_digest(ticket[2], self.ticket(path, cookie[1], pupil_id)):
            return False
        if pupil_id:
            self.presence.note(pupil_id)
        try:
            with self._database.read() as connection:
                if game_id:
                    return games.version(connection, game_id) == int(ticket[1])
                return pupils.version(connection, pupil_id) == int(ticket[1])
        except Unavailable:
            return False
