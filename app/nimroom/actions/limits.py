"""Limits on guessing and flooding. One address may be a whole school."""

import hashlib
import ipaddress
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import Connection

from nimroom.actions.errors import TooMany
from nimroom.actions.visitor import Visitor
from nimroom.rules.text import counted
from nimroom.store import limits

PUPILS_A_CLASS = 250
CLASSES = 2000
GAMES_A_SESSION = 60


@dataclass(frozen=True)
class Limit:
    what: str
    per: str  # "browser" or "network"
    most: int
    minutes: int

    def key(self, visitor: Visitor) -> str:
        who = visitor.device if self.per == "browser" else _network(visitor.address)
        return hashlib.sha256(f"{self.what}:{who}".encode()).hexdigest()[:32]


CODES_A_BROWSER = Limit("wrong codes", "browser", 10, 1)
CODES_A_NETWORK = Limit("wrong codes", "network", 300, 5)
PASSWORDS_A_BROWSER = Limit("wrong passwords", "browser", 5, 5)
PASSWORDS_A_NETWORK = Limit("wrong passwords", "network", 20, 5)
NEW_GAMES = Limit("new games", "network", 2000, 1)
NEW_TABLES = Limit("large positions to solve", "network", 60, 1)


def _network(address: str) -> str:
    """One machine can use a whole IPv6 /64."""
    with suppress(ValueError):
        parsed = ipaddress.IPv6Address(address)
        return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
    return address


def charge(visitor: Visitor, *applying: Limit) -> None:
    """Count one try before it is made, so that parallel tries can't slip past the limit."""
    with visitor.database.write() as connection:
        for limit in applying:
            used, wait = limits.count(
                connection, limit.key(visitor), 60 * limit.minutes, visitor.now
            )
            if used > limit.most:
                message = (
                    f"Too many {limit.what} from this {limit.per}: the limit is {limit.most:,} in "
                    f"{counted(limit.minutes, 'minute')}. Try again in {counted(wait, 'second')}."
                )
                raise TooMany(message, wait)


def refund(connection: Connection, visitor: Visitor, *applying: Limit, tries: int = 1) -> None:
    for limit in applying:
        limits.refund(connection, limit.key(visitor), tries)


def forgive_mistyped_codes(connection: Connection, visitor: Visitor) -> None:
    """A pupil who got in was no guesser, so their slips no longer count against the school."""
    slips = limits.used(connection, CODES_A_BROWSER.key(visitor))
    refund(connection, visitor, CODES_A_BROWSER, CODES_A_NETWORK, tries=slips)
