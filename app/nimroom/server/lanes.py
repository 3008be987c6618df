"""Three small pools of threads, so that a move never queues behind a heavy page.

Within a pool, browsers that have used little time go first.
"""

import asyncio
import re
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Generic, TypeVar

from nimroom.server.client import Client
from nimroom.server.giving_way import giving_way
from nimroom.web.bodies import UPLOAD_PATH

_LONG = re.compile(rf"/api/.*|/teacher/backup|.*{UPLOAD_PATH}", re.DOTALL)
_PLAY_PAGES = re.compile(r".*/poll|/games/\w+|/lobby|/join.*|/static/.*|/healthz", re.DOTALL)
_SLOW_FORMS = re.compile(r"/explore.*|/teacher/.*", re.DOTALL)  # passwords are slow to check
_SHARE = 0.1  # of a thread's time; a browser that uses more goes behind those that don't
_FURTHEST_BACK_SECONDS = 1
_WAITING_A_BROWSER = 300  # a whole school's address, until its browsers have their cookies

T = TypeVar("T")


class TooBusy(Exception):
    """The request was not run."""


@dataclass(eq=False)
class _Waiting:
    browser: str
    place: float
    turn: asyncio.Future[bool]


class Lane(Generic[T]):
    """Used only on the event loop."""

    def __init__(self, threads: int, patience: float, is_heavy: bool) -> None:
        self._pool = ThreadPoolExecutor(threads)
        self._free = threads
        self._most_a_browser = max(1, threads // 2)
        self._patience = patience
        self.is_heavy = is_heavy
        self._running: Counter[str] = Counter()
        self._waiting: list[_Waiting] = []
        self._behind_until: dict[str, float] = {}

    async def run(self, browser: str, client: Client, job: Callable[[], T]) -> T:
        """Raises TooBusy after too long a wait, or as soon as the client has gone."""
        if self._has_room_for(browser):
            self._take_thread(browser)
        elif not await self._wait_for_turn(browser, client):
            raise TooBusy
        began = time.monotonic()
        try:
            work = giving_way()(job) if self.is_heavy else job
            return await asyncio.get_running_loop().run_in_executor(self._pool, work)
        finally:
            self._charge(browser, began)
            self._free_thread(browser)

    def _has_room_for(self, browser: str) -> bool:
        return self._free > 0 and self._running[browser] < self._most_a_browser

    def _take_thread(self, browser: str) -> None:
        self._free -= 1
        self._running[browser] += 1

    def _free_thread(self, browser: str) -> None:
        self._free += 1
        self._running[browser] -= 1
        if not self._running[browser]:
            del self._running[browser]
        ready = (each for each in self._waiting if self._has_room_for(each.browser))
        if first := min(ready, key=self._place_of, default=None):
            self._take_thread(first.browser)
            self._end_wait(first, True)

    def _place_of(self, waiting: _Waiting) -> float:
        return max(waiting.place, self._behind_until.get(waiting.browser, 0))

    def _charge(self, browser: str, began: float) -> None:
        now = time.monotonic()
        until = max(began, self._behind_until.get(browser, 0)) + (now - began) / _SHARE
        self._behind_until[browser] = min(until, now + _FURTHEST_BACK_SECONDS)
        if len(self._behind_until) > 2000:
            self._behind_until = {who: end for who, end in self._behind_until.items() if end > now}

    async def _wait_for_turn(self, browser: str, client: Client) -> bool:
        if sum(each.browser == browser for each in self._waiting) >= _WAITING_A_BROWSER:
            return False
        loop = asyncio.get_running_loop()
        waiting = _Waiting(browser, time.monotonic(), loop.create_future())
        self._waiting.append(waiting)
        timer = loop.call_later(self._patience, self._end_wait, waiting, False)
        client.when_gone(lambda: self._end_wait(waiting, False))
        try:
            return await waiting.turn
        finally:
            timer.cancel()

    def _end_wait(self, waiting: _Waiting, has_turn: bool) -> None:
        if not waiting.turn.done():
            self._waiting.remove(waiting)
            waiting.turn.set_result(has_turn)


class Lanes(Generic[T]):
    def __init__(self) -> None:
        self._play = Lane[T](threads=4, patience=3, is_heavy=False)
        # One at a time: these only compute, and Python runs one thread at a time.
        self._pages = Lane[T](threads=1, patience=30, is_heavy=True)
        self._long = Lane[T](threads=4, patience=30, is_heavy=True)

    def for_request(self, method: str, path: str) -> Lane[T]:
        if _LONG.fullmatch(path):
            return self._long
        is_play = (
            not _SLOW_FORMS.fullmatch(path) if method == "POST" else _PLAY_PAGES.fullmatch(path)
        )
        return self._play if is_play else self._pages
