"""python -m tests.benchmarks.fairness: a class of 30, while five pupils hold F5 on a heavy page."""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.comparison import side_by_side
from tests.benchmarks.report import announce_machine, percentile
from tests.benchmarks.versions import ROOT, copy_version, variables_for
from tests.support.load import COSTLIEST_PAGE, holding_f5, run_lessons, wait_for_moves
from tests.support.servers import Server, send_get

PUPILS = 30


def open_page(port, path):
    with send_get(port, path) as browser:
        return browser.recv(12) == b"HTTP/1.1 200"


def measure(env, options):
    figures = {}

    def watch_moves(record, name):
        moves, errors = record.seconds["move with its board"], record.errors.total()
        earlier = len(moves)
        time.sleep(options.seconds)
        figures[f"{name}: moves"] = len(moves) - earlier
        for share in (50, 95):
            times = moves[earlier:] or [inf]
            figures[f"{name}: move p{share}, ms"] = 1000 * percentile(times, share / 100)
        figures[f"{name}: 503s and time-outs"] = record.errors.total() - errors

    def alongside(record):
        wait_for_moves(record, 30)
        with ThreadPoolExecutor(PUPILS) as pool:
            began = time.monotonic()
            served = sum(pool.map(open_page, [server.port] * PUPILS, [options.page] * PUPILS))
            figures["All 30 open that page: served"] = served
            figures["All 30 open that page: seconds"] = time.monotonic() - began
        time.sleep(2)
        watch_moves(record, "Quiet")
        with holding_f5(server, options.holders, options.page):
            time.sleep(2)
            watch_moves(record, "F5")
        figures["F5 ÷ quiet, p95"] = figures["F5: move p95, ms"] / figures["Quiet: move p95, ms"]

    with TemporaryDirectory() as name, Server(Path(name), env=env) as server:
        run_lessons(server.port, [PUPILS], 2 * options.seconds + 120, think=1, alongside=alongside)
    return figures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=20, choices=range(5, 121), metavar="S")
    parser.add_argument("--holders", type=int, default=5, choices=range(1, 31), metavar="N")
    parser.add_argument("--page", default=COSTLIEST_PAGE)
    parser.add_argument("--beside", action="append", default=[], metavar="REVISION")
    options = parser.parse_args()
    announce_machine()
    with TemporaryDirectory() as scratch:
        sources = enumerate([ROOT, *options.beside])
        versions = [copy_version(source, Path(scratch, str(number))) for number, source in sources]
        runs = [[measure(variables_for(version), options)] for version in versions]
    side_by_side(options.page, ["this checkout", *options.beside], runs)
