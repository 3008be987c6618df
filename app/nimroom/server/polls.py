"""Answers "anything new?" with 204, ahead of Flask, for the price of one row.

Nearly all of a lesson's requests are such polls. Without a valid ticket, or when something has
changed, the request goes on to the ordinary view.
"""

import hmac
import logging
import re
import time
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from nimroom.actions.visitor import ID_PATTERN
from nimroom.store import versions
from nimroom.store.errors import Unavailable
from nimroom.web.context import Services

QUIET_HEADERS = [("Cache-Control", "no-store")]
HAS_NEWS = "nimroom.has_news"  # in the environ, when the version has been checked already
_PATH = re.compile(rf"/(?:games/({ID_PATTERN})|lobby(?:/bar)?)/poll")
_QUERY = re.compile(rf"v=([0-9]{{1,9}})&t=(({ID_PATTERN})?\.[0-9a-f]{{24}})")
_COOKIE = re.compile(r"(?:^|;) *nimroom=([\w-]+)", re.ASCII)
_log = logging.getLogger(__name__)


class QuietPolls:
    def __init__(self, app: WSGIApplication, site: Services) -> None:
        self._app = app
        self._site = site

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        asked = (
            environ["PATH_INFO"],
            environ.get("QUERY_STRING", ""),
            environ.get("HTTP_COOKIE", ""),
        )
        worth_checking = environ["REQUEST_METHOD"] == "GET" and not environ.get(HAS_NEWS)
        quiet = worth_checking and self.is_quiet(*asked)
        self._site.presence.write_if_due()
        if quiet:
            start_response("204 No Content", QUIET_HEADERS)
            return []
        return self._app(environ, start_response)

    def is_quiet(self, path: str, query: str, cookies: str) -> bool | None:
        """None if this is no poll with a valid ticket. Reads one row, and writes nothing."""
        route, ticket, cookie = (
            _PATH.fullmatch(path),
            _QUERY.fullmatch(query),
            _COOKIE.search(cookies),
        )
        if not (route and ticket and cookie):
            return None
        game_id, pupil_id = route[1], ticket[3] or ""
        if not hmac.compare_digest(ticket[2], self._site.tickets.make(path, cookie[1], pupil_id)):
            return None
        if pupil_id and not self._site.presence.note_if_known(pupil_id):
            return False
        try:
            with self._site.database.read() as connection:
                kind = versions.BOARD if game_id else versions.LOBBY
                return kind.of(connection, game_id or pupil_id, int(time.time())) == int(ticket[1])
        except Unavailable as failure:
            _log.info("A poll goes on to its view, which will report this: %s", failure)
            return False
