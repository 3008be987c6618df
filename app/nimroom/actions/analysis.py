"""Answering the solver API, without letting costly questions crowd out a lesson."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore

from nimroom.actions import limits
from nimroom.actions.errors import NotAllowed, TooMany
from nimroom.actions.visitor import Visitor
from nimroom.learning.telling import Telling
from nimroom.rules.setup import parse_position
from nimroom.rules.variant import Fields, Purpose
from nimroom.strategy.cache import Progress
from nimroom.strategy.optimal import Analysis, analyse

# Each waiting request holds one of the worker's threads.
_QUEUE = BoundedSemaphore(24)


def analyse_for(visitor: Visitor, fields: Fields) -> Analysis:
    if visitor.telling < Telling.MOVES:
        raise NotAllowed("The teacher has switched the solver off.")

    @contextmanager
    def watch() -> Iterator[Progress]:
        if not _QUEUE.acquire(blocking=False):
            raise TooMany("Too many large positions are being solved. Try again shortly.", 5)
        try:
            limits.charge(visitor, limits.NEW_TABLES)
            # Python runs one thread at a time, so the build steps aside between its steps.
            yield lambda _share: time.sleep(0.001)
        finally:
            _QUEUE.release()

    return analyse(*parse_position(fields, Purpose.API), watch)
