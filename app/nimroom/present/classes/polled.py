"""A part of a teacher's page that is redrawn when it changes."""

from dataclasses import dataclass
from hashlib import blake2s
from typing import Generic, TypeVar

import msgspec

from nimroom.present.links import Url, url

T = TypeVar("T")


@dataclass(frozen=True)
class Polled(Generic[T]):
    screen: str
    content: T
    version: str
    poll: Url


def polled(screen: str, class_id: str, content: T) -> Polled[T]:
    """Who is offline changes with the clock, so the content serves as its own version."""
    version = blake2s(msgspec.msgpack.encode(content), digest_size=8).hexdigest()
    poll = url("classes.poll", class_id=class_id, screen=screen, v=version)
    return Polled(screen, content, version, poll)
