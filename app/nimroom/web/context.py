"""What views know about the site and the current request."""

import time
from dataclasses import dataclass
from typing import cast

from flask import current_app, g, request, session

from nimroom.actions.presence import Presence
from nimroom.actions.visitor import Visitor
from nimroom.settings import Settings
from nimroom.store.cookies import SessionCookie
from nimroom.store.database import Database
from nimroom.store.health import HealthCheck
from nimroom.store.sessions import Session
from nimroom.translations import Languages
from nimroom.web.tickets import Tickets


@dataclass(frozen=True)
class Services:
    settings: Settings
    database: Database
    health: HealthCheck
    presence: Presence
    cookie: SessionCookie
    tickets: Tickets
    languages: Languages


def services() -> Services:
    return cast(Services, current_app.extensions["nimroom"])


def stored_session() -> Session:
    return cast(Session, session._get_current_object())  # type: ignore[attr-defined]


def renew_session_id() -> None:
    """What was stored moves to the new id, and the old one is left with nothing."""
    current_app.session_interface.regenerate(stored_session())  # type: ignore[attr-defined]
    stored_session().store()


def visitor() -> Visitor:
    found: Visitor | None = g.get("visitor")
    if found is None:
        site, address = services(), request.remote_addr or ""
        found = Visitor(site.database, site.settings, stored_session(), address, int(time.time()))
        g.visitor = found
    return found
