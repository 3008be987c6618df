"""python -m tests.benchmarks.solvers: the computer's speed beside two peers, and table builds."""

import subprocess
import sys
from random import Random

import pyspiel
from easyAI import Negamax, TranspositionTable
from easyAI.games import Nim
from open_spiel.python.algorithms.minimax import alpha_beta_search

from nimroom import computer_move, new_game, solve
from tests.benchmarks.report import announce_machine, median_time, ms, table, timings

LARGEST = {
    "Nim, ten piles of 999": {"game": "nim", "piles": [999] * 10},
    "Take-away 999": {"game": "takeaway", "piles": 999, "max": 500},
    "Subtraction 999, 998 amounts": {
        "game": "subtraction",
        "piles": 999,
        "amounts": range(2, 1000),
    },
    "Wythoff 999,999": {"game": "wythoff", "piles": "999,999"},
    **{
        f"{name}, {count} piles of {most}": {"game": name.split()[0], "piles": [most] * count}
        for name in ("Wythoff", "Equal shares")
        for count, most in ((3, 100), (4, 30), (5, 12), (6, 8))
    },
    **{
        f"Chomp {r} by {c}": {"game": "chomp", "rows": r, "cols": c}
        for r, c in ((12, 12), (6, 30), (30, 6))
    },
}

_COLD_SOLVE = """
import sys, time
began = time.perf_counter()
import nimroom
nimroom.solve(**{setup})
peak = [line for line in open("/proc/self/status") if line.startswith("VmHWM")][0].split()[1]
print(time.perf_counter() - began, int(peak) // 1024)
"""


def against_peers():
    game, rng = new_game(piles="4,5,6"), Random(0)
    ours = median_time(lambda: computer_move(game, rng=rng), 2000)
    theirs = pyspiel.load_game("nim", {"pile_sizes": "4;5;6", "is_misere": True})
    peers = {
        "OpenSpiel alpha-beta": median_time(
            lambda: alpha_beta_search(theirs, maximizing_player_id=0), 3
        ),
        "easyAI negamax, fresh table": median_time(
            lambda: Negamax(15, tt=TranspositionTable())(Nim(piles=[4, 5, 6])), 9
        ),
    }
    rows = [
        ("Nimroom", ms(ours), ""),
        *((n, ms(t), f"{t / ours:,.0f} times") for n, t in peers.items()),
    ]
    table("Choosing a move in Nim 4,5,6", ("Program", "Median ms", "Nimroom is faster by"), rows)


def cold_solve(setup):
    script = _COLD_SOLVE.format(setup=setup)
    seconds, megabytes = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    return f"{float(seconds):.2f}", megabytes


def slowest_move(setup):
    """Over the first moves of a game, in which won and lost positions take turns."""
    game, rng, slowest = new_game(**setup), Random(0), 0
    solve(game)
    while game.turn and len(game.moves) < 12:
        for level in ("easy", "medium", "perfect"):
            slowest = max(
                slowest, min(timings(lambda g=game, v=level: computer_move(g, v, rng), 3))
            )
        game = game.play(computer_move(game, rng=rng))
    return ms(slowest)


if __name__ == "__main__":
    announce_machine()
    against_peers()
    rows = [(name, slowest_move(setup), *cold_solve(setup)) for name, setup in LARGEST.items()]
    rows.append(("Chomp 14 by 14", "", *cold_solve({"game": "chomp", "rows": 14, "cols": 14})))
    table("At the limits", ("Setup", "Slowest warm move, ms", "Cold solve, s", "Peak MB"), rows)
