import asyncio
import sys
from threading import Event

import pytest

from nimroom.server.client import Client
from nimroom.server.lanes import Lane, Lanes, TooBusy


class Caller:
    """The ASGI side of one request."""

    def __init__(self):
        self.events = asyncio.Queue()
        self.client = Client(self.events.get, None)

    def hang_up(self):
        self.events.put_nowait({"type": "http.disconnect"})


async def ask(lane, browser, job, caller=None, is_move=False):
    request = asyncio.create_task(lane.run(browser, (caller or Caller()).client, job, is_move))
    await asyncio.sleep(0)
    return request


def run(test):
    release = Event()

    async def guarded():
        try:
            await asyncio.wait_for(test(release), 20)
        finally:
            release.set()

    asyncio.run(guarded())


@pytest.mark.parametrize(
    ("method", "heavy"),
    [
        ("GET", "/explore"),
        ("GET", "/games/0123456789abcdef/review"),
        ("GET", "/api/analysis"),
        ("GET", "/teacher/backup"),
        ("POST", "/teacher/login"),
        ("POST", "/classes/0123456789abcdef/roster/preview"),
    ],
)
def test_moves_and_polls_pass_heavy_requests(method, heavy):
    async def test(release):
        lanes, usual = Lanes(False), sys.getswitchinterval()
        stuck = [
            await ask(lanes.for_request(method, heavy), str(n), release.wait) for n in range(9)
        ]
        for request in (
            ("POST", "/games/0123456789abcdef/moves"),
            ("GET", "/games/0123456789abcdef/poll"),
            ("GET", "/classes/0123456789abcdef/dashboard/poll"),
            ("GET", "/lobby"),
        ):
            assert await (await ask(lanes.for_request(*request), "0", lambda: "done")) == "done"
        assert sys.getswitchinterval() < usual
        release.set()
        await asyncio.gather(*stuck)
        assert sys.getswitchinterval() == pytest.approx(usual, rel=0.01)

    run(test)


def test_moves_go_first_and_a_busy_browser_last():
    async def test(release):
        lane, order = Lane(width=1, slow_after=10, patience=10, is_heavy=False), []
        requests = [await ask(lane, "busy", release.wait)]
        for browser in ("busy", "busy", "Ann", "Ben"):
            requests.append(await ask(lane, browser, lambda name=browser: order.append(name)))
        requests.append(await ask(lane, "Cy", lambda: order.append("a move"), is_move=True))
        await asyncio.sleep(0.2)
        release.set()
        await asyncio.gather(*requests)
        assert order == ["a move", "Ann", "Ben", "busy", "busy"]

    run(test)


def test_slow_requests_are_passed_and_one_browser_never_has_every_thread():
    async def test(release):
        lane = Lane(width=1, slow_after=0.001, patience=10, is_heavy=False)
        stuck = [await ask(lane, "busy", release.wait) for _ in range(10)]
        await asyncio.sleep(0.1)
        assert await (await ask(lane, "Ann", lambda: "done")) == "done"
        release.set()
        assert await asyncio.gather(*stuck) == [True] * 10

    run(test)


def test_a_held_key_runs_only_its_first_and_last_requests():
    async def test(release):
        lane, ran, requests = Lane(1, 60, 60, is_heavy=True), [], []
        for number in range(10):
            caller = Caller()
            job = release.wait if number == 0 else lambda number=number: ran.append(number)
            requests.append(await ask(lane, "Ann", job, caller))
            await asyncio.sleep(0.02)
            if number < 9:
                caller.hang_up()
                await asyncio.sleep(0.01)
            release.set()
            await requests[0]
        await asyncio.gather(*requests, return_exceptions=True)
        assert ran == [9]

    run(test)


@pytest.mark.parametrize("patience", [60, 0.01], ids=["its client goes", "it waits too long"])
def test_a_request_that_is_given_up_is_never_run(patience):
    async def test(release):
        lane, caller, ran = Lane(1, 60, patience, is_heavy=False), Caller(), []
        first = await ask(lane, "Ann", release.wait)
        second = await ask(lane, "Ben", lambda: ran.append("Ben"), caller)
        if patience == 60:
            caller.hang_up()
        with pytest.raises(TooBusy):
            await second
        release.set()
        await first
        await (await ask(lane, "Cy", lambda: ran.append("Cy")))
        assert ran == ["Cy"]

    run(test)
