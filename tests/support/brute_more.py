"""The later games stated afresh and solved by plain search, sharing no code with the product.

Each game is a function from a state to its moves: a dictionary of notation and next state.
"""

from functools import cache
from itertools import count

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def octal(code, ring=False):
    """A state is the rows, and whether they are still a ring."""

    def moves(state):
        rows, is_ring = state
        found = {}
        for index, size in enumerate(rows):
            for taken, digit in enumerate(map(int, code[2:]), 1):
                for start in range(size if is_ring and taken < size else size - taken + 1):
                    sides = [size - taken] if is_ring else [start, size - taken - start]
                    parts = tuple(side for side in sides if side)
                    if digit >> len(parts) & 1:
                        after = rows[:index] + parts + rows[index + 1 :]
                        found[f"{LETTERS[index]}{taken}@{start + 1}"] = (after, False)
        return found

    return moves


def subtraction(amounts):
    def moves(piles):
        return {
            f"{LETTERS[index]}{taken}": (*piles[:index], size - taken, *piles[index + 1 :])
            for index, size in enumerate(piles)
            for taken in amounts
            if taken <= size
        }

    return moves


def no_repeats(most):
    def moves(state):
        size, last = state
        return {f"A{n}": (size - n, n) for n in range(1, min(most, size) + 1) if n != last}

    return moves


def fibonacci(state):
    size, most = state
    limit = size - 1 if most is None else min(most, size)
    return {f"A{n}": (size - n, 2 * n) for n in range(1, limit + 1)}


class Oracle:
    def __init__(self, moves, last):
        self.moves, self.last = moves, last
        self.wins, self.grundy = cache(self._wins), cache(self._grundy)

    def _wins(self, state):
        afters = self.moves(state).values()
        return any(not self.wins(after) for after in afters) if afters else self.last == "loses"

    def _grundy(self, state):
        """Of the whole position, with no sums."""
        reached = {self.grundy(after) for after in self.moves(state).values()}
        return next(value for value in count() if value not in reached)

    def winning_moves(self, state):
        return tuple(move for move, after in self.moves(state).items() if not self.wins(after))
