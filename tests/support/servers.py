"""Real servers on loopback, each started and stopped by the test that uses it."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from itertools import cycle, islice

import httpx
import psutil

from tests.support.people import PASSWORD, Person

NIMROOM = [sys.executable, "-m", "nimroom"]
# A block of ports for each process, below those that the system gives to outgoing connections,
# so that a parallel test can't take the port of a server that is starting or restarting.
_FIRST_PORT = 12_000 + os.getpid() % 200 * 100
_PORTS = cycle(range(_FIRST_PORT, _FIRST_PORT + 100))
# On a busy machine granian can say this of a worker that has just left. It waits longer than
# _STOPPED_IN_TIME seconds for one that is really stuck, and then the line stays in the log.
_FALSE_ALARM = re.compile(r".* Killing worker-\d+ after it refused to gracefully stop\n")
_STOPPED_IN_TIME = 10


def free_port():
    for port in islice(_PORTS, 100):
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port
    raise OSError("no free port")


def environment(**settings):
    clean = {k: v for k, v in os.environ.items() if not k.startswith("NIMROOM_")}
    # A server that is killed, or whose disk is full, must not leave half a .pyc behind.
    clean["PYTHONDONTWRITEBYTECODE"] = "1"
    return clean | {f"NIMROOM_{k.upper()}": str(v) for k, v in settings.items()}


def run(*arguments, input="", **settings):
    return subprocess.run(
        [*NIMROOM, *map(str, arguments)],
        input=input,
        capture_output=True,
        encoding="utf-8",
        env=environment(**settings) | {"PYTHONUTF8": "1"},
        timeout=120,
    )


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return result


def status_of(url):
    with suppress(httpx.TransportError):
        return httpx.get(url, trust_env=False, verify=False, timeout=15).status_code
    return None


class Server:
    def __init__(self, folder, command=(*NIMROOM, "serve"), env=None, **settings):
        self.env = env or {}
        self.folder, self.command, self.port = folder, command, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.data_dir = folder / "data"
        self.settings = {"data_dir": self.data_dir, "teacher_password": PASSWORD, **settings}
        folder.mkdir(exist_ok=True)

    def launch(self):
        with (self.folder / "out").open("a") as out, (self.folder / "err").open("a") as err:
            env = environment(port=self.port, **self.settings) | self.env
            self.process = subprocess.Popen(
                self.command, cwd=self.folder, env=env, stdout=out, stderr=err
            )
        return self

    def ready(self):
        wait_until(lambda: self.process.poll() is not None or self.health() == 200, 60)
        assert self.process.poll() is None, self.log
        return self

    def health(self):
        return status_of(f"{self.url}/healthz")

    def person(self, name=""):
        return Person(name, base_url=self.url, verify=False)

    @property
    def family(self):
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    @property
    def output(self):
        return (self.folder / "out").read_text()

    @property
    def log(self):
        return (self.folder / "err").read_text()

    def kill(self):
        for process in self.family:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        wait_until(lambda: self.health() is None)

    def stop(self):
        before, began = self.log, time.monotonic()
        self.process.terminate()
        status = self.process.wait(40)
        if time.monotonic() - began < _STOPPED_IN_TIME and _FALSE_ALARM.search(self.log):
            added = _FALSE_ALARM.sub("", self.log.removeprefix(before))
            (self.folder / "err").write_text(before + added)
        return status

    def __enter__(self):
        return self.launch().ready()

    def __exit__(self, *_):
        self.stop()


def cookie_of(person):
    """As a Cookie header."""
    return "; ".join(f"{name}={value}" for name, value in person.http.cookies.items())


def send_get(port, path, cookie=""):
    """A connection whose answer has not been read."""
    browser = socket.create_connection(("127.0.0.1", port), timeout=30)
    head = f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {cookie}\r\n"
    browser.sendall(f"{head}Accept-Encoding: gzip\r\n\r\n".encode())
    return browser


def half_sent_post(port, path="/games", body=b"piles=3,4,5", cookie=""):
    """A connection that has sent all of a form but its last byte."""
    phone = socket.create_connection(("127.0.0.1", port), timeout=30)
    head = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {cookie}\r\n"
    head += (
        f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    phone.sendall(head.encode() + body[:-1])
    return phone
