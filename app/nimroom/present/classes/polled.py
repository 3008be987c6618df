"""A part of a teacher's page that is redrawn when it changes."""

from dataclasses import dataclass
from hashlib import blake2s
from typing import Generic, TypeVar

import msgspec

from nimroom.actions.classes.overview import Overview
from nimroom.present.links import Url, url

T = TypeVar("T")


@dataclass(frozen=True)
class Polled(Generic[T]):
    screen: str
    content: T
    version: str
    poll: Url
    now: int  # the server's time, for a timer to count down from


def period_of(overview: Overview) -> dict[str, str]:
    """The query that keeps the standings on the same period."""
    return {"standings": "today"} if overview.today_only else {}


def polled(screen: str, overview: Overview, content: T, **query: str) -> Polled[T]:
    """Who is here changes with the clock, so the content serves as its own version."""
    version = blake2s(msgspec.msgpack.encode(content), digest_size=8).hexdigest()
    poll = url(
        "class_polls.poll",
        class_id=overview.school_class.id,
        screen=screen,
        v=version,
        **query,
        **period_of(overview),
    )
    return Polled(screen, content, version, poll, overview.now)
