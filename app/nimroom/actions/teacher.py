"""The teacher's password, signing in, and settings for the whole site."""

from threading import Lock

from werkzeug.security import check_password_hash, generate_password_hash

from nimroom.actions import limits
from nimroom.actions.visitor import RANDOM, Visitor, password_stamp
from nimroom.classroom.codes import ALPHABET
from nimroom.rules.errors import invalid
from nimroom.rules.message import message
from nimroom.store import limits as counters
from nimroom.store import site
from nimroom.store.database import Database

_HASHING = Lock()  # scrypt takes 32 MB, so checks go one at a time


def make_password() -> str:
    return "-".join("".join(RANDOM.choices(ALPHABET.lower(), k=4)) for _ in range(3))


def _matches(password_hash: str, password: str) -> bool:
    with _HASHING:
        return bool(password_hash) and check_password_hash(password_hash, password.strip())


def set_password(database: Database, password: str) -> None:
    """Also signs every teacher out, and lifts the limits on guessing."""
    password_hash = generate_password_hash(password.strip())
    with database.write() as connection:
        site.put(connection, site.TEACHER_HASH, password_hash)
        counters.clear(connection)


def ensure_password(database: Database, configured: str) -> str | None:
    """Returns a password only when this call made one up, which happens once for a site."""
    with database.read() as connection:
        stored = site.get(connection, site.TEACHER_HASH)
    configured = configured.strip()
    if stored:
        if configured and not _matches(stored, configured):
            set_password(database, configured)
        return None
    password = configured or make_password()
    password_hash = generate_password_hash(password)
    with database.write() as connection:
        is_first = site.put_if_missing(connection, site.TEACHER_HASH, password_hash)
    return password if is_first and not configured else None


def sign_in(visitor: Visitor, password: str) -> None:
    applying = [limits.PASSWORDS_A_BROWSER]
    # Pupils share the teacher's address, so their guesses must not shut out a known browser.
    if not visitor.session.get("has_taught"):
        applying.append(limits.PASSWORDS_A_NETWORK)
    limits.charge(visitor, *applying)
    stored = visitor.site_value(site.TEACHER_HASH)
    if not _matches(stored, password):
        raise invalid("password", message("That is not the teacher password."), "wrong-password")
    with visitor.database.write() as connection:
        limits.refund(connection, visitor, *applying)
    visitor.session.update(teacher=password_stamp(stored), has_taught=True)


def sign_out(visitor: Visitor) -> None:
    visitor.require_teacher()
    visitor.session.pop("teacher", None)


def close_solver(visitor: Visitor, closed: bool) -> None:
    visitor.require_teacher()
    with visitor.database.write() as connection:
        site.put(connection, site.SOLVER_CLOSED, "yes" if closed else "")


def set_address(visitor: Visitor, address: str) -> None:
    """A blank goes back to working the address out."""
    visitor.require_teacher()
    with visitor.database.write() as connection:
        site.put(connection, site.ADDRESS, address)
