"""What views know about the site and the current request."""

import time
from dataclasses import dataclass
from typing import cast

from flask import current_app, g, request, session

from nimroom.actions.visitor import Visitor
from nimroom.settings import Settings
from nimroom.store.database import Database
from nimroom.store.health import HealthCheck
from nimroom.store.sessions import Session
from nimroom.web.polling import QuietPolls


@dataclass(frozen=True)
class Services:
    settings: Settings
    database: Database
    health: HealthCheck
    polls: QuietPolls


def services() -> Services:
    return cast(Services, current_app.extensions["nimroom"])


def stored_session() -> Session:
    return cast(Session, session._get_current_object())  # type: ignore[attr-defined]


def visitor() -> Visitor:
    found: Visitor | None = g.get("visitor")
    if found is None:
        site, address = services(), request.remote_addr or ""
        found = Visitor(site.database, site.settings, stored_session(), address, int(time.time()))
        g.visitor = found
    return found


def poll_url(path: str, version: int) -> str:
    """`path` with the ticket that lets QuietPolls answer for it without loading the session."""
    member = visitor().member
    pupil_id = member.pupil.id if member else ""
    if pupil_id:
        services().polls.presence.note(pupil_id)  # with scripts off, pages are all they ask for
    ticket = services().polls.ticket(path, visitor().session.sid, pupil_id)
    return f"{request.script_root}{path}?v={version}&t={ticket}"
