"""Who is asking. What needs the database is looked up once, and only if it is wanted."""

import hashlib
import secrets
from dataclasses import dataclass
from random import SystemRandom

# Before Python 3.12, the one in functools takes a lock that every request would share.
from werkzeug.utils import cached_property

from nimroom.actions.errors import SignInFirst
from nimroom.learning.help_level import HelpLevel
from nimroom.settings import Settings
from nimroom.store import pupils, site
from nimroom.store.database import Database
from nimroom.store.pupils import Member
from nimroom.store.sessions import Session

RANDOM = SystemRandom()
ID_PATTERN = "[0-9a-f]{16}"


def new_id() -> str:
    return secrets.token_hex(8)


def password_stamp(password_hash: str) -> str:
    """Kept in a teacher's session, so that a new password signs everyone out."""
    return hashlib.sha256(password_hash.encode()).hexdigest()[:16]


@dataclass
class Visitor:
    database: Database
    settings: Settings
    session: Session
    address: str
    now: int

    @property
    def device(self) -> str:
        return str(self.session["device"])

    def forget_class(self) -> None:
        """Forget what was read of their class, which an action may have changed."""
        for name in ("member", "help_level"):
            vars(self).pop(name, None)

    def require_teacher(self) -> None:
        if not self.is_teacher:
            raise SignInFirst

    def site_value(self, key: str) -> str:
        with self.database.read() as connection:
            return site.get(connection, key)

    @cached_property
    def is_teacher(self) -> bool:
        stamp = self.session.get("teacher")
        return bool(stamp) and stamp == password_stamp(self.site_value(site.TEACHER_HASH))

    @cached_property
    def member(self) -> Member | None:
        if not (pupil_id := self.session.get("pupil")):
            return None
        with self.database.read() as connection:
            return pupils.member(connection, pupil_id, self.device)

    @cached_property
    def solver_closed(self) -> bool:
        return self.settings.solver == "teacher" or bool(self.site_value(site.SOLVER_CLOSED))

    @cached_property
    def help_level(self) -> HelpLevel:
        if self.is_teacher:
            return HelpLevel.WHY
        if self.member:
            return self.member.school_class.help_level
        return HelpLevel.NOTHING if self.solver_closed else HelpLevel.WHY
