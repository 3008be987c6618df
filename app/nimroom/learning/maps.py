"""Maps of winning and losing positions, cut to a size that a page can hold."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import count, islice
from operator import gt

from nimroom.rules.games.chomp import Chomp
from nimroom.rules.notation import Bite, Position
from nimroom.rules.text import parse_numbers, refuse
from nimroom.rules.variant import Variant
from nimroom.strategy.optimal import solver_for

LONGEST_LINE = 120
LONGEST_SIDE = 24
LONGEST_SLICE_SIDE = 12
MOST_SLICES = 8


@dataclass(frozen=True)
class Cell:
    index: int
    position: Position
    loses: bool
    finished: bool  # there is no move, so the rule itself gives the answer


@dataclass(frozen=True)
class Sheet:
    rest: Position  # the sizes of piles C onward
    rows: list[list[Cell]]


@dataclass(frozen=True)
class Map:
    kind: str  # "line", "grid" or "bar"
    sheets: list[Sheet]
    cropped: bool
    next_rest: Position | None = None  # where the following slices begin

    @property
    def cells(self) -> list[Cell]:
        return [cell for sheet in self.sheets for row in sheet.rows for cell in row]

    def counterexample(self, marked: Collection[int]) -> Cell | None:
        """The smallest position that is marked as losing but wins, or the other way round."""
        wrong = [c for c in self.cells if not c.finished and c.loses != (c.index in marked)]
        return min(wrong, key=lambda cell: (sum(cell.position), cell.position), default=None)


def draw_map(rules: Variant, start: Position, rest: Position = ()) -> Map:
    """The positions within `start`. With three or more piles, slices begin at `rest`."""
    solver = solver_for(rules, start)
    indexes = count()

    def sheet(rows: list[list[Position]], rest: Position = ()) -> Sheet:
        def cell(at: Position) -> Cell:
            return Cell(next(indexes), at, solver.loses(at), not rules.has_move(at))

        return Sheet(rest, [[cell(position) for position in row] for row in rows])

    if isinstance(rules, Chomp):
        if not any(start):
            raise refuse("piles", "that bar has no squares to map.", "no-move")
        bites = [[Bite(row, col) for col in range(n)] for row, n in enumerate(start) if n]
        return Map("bar", [sheet([[rules.apply(start, b) for b in row] for row in bites])], False)
    if len(start) == 1:
        line: list[Position] = [(size,) for size in range(min(start[0], LONGEST_LINE) + 1)]
        return Map("line", [sheet([line])], start[0] > LONGEST_LINE)

    side = LONGEST_SIDE if len(start) == 2 else LONGEST_SLICE_SIDE
    across, down = range(min(start[0], side) + 1), range(min(start[1], side), -1, -1)
    rests = list(islice(_rests(start[2:], rest or (0,) * len(start[2:])), MOST_SLICES + 1))
    sheets = [sheet([[(a, b, *r) for a in across] for b in down], r) for r in rests[:MOST_SLICES]]
    following = rests[MOST_SLICES] if len(rests) > MOST_SLICES else None
    return Map("grid", sheets, max(start[:2]) > side, following)


def _rests(limits: Position, begin: Position) -> Iterator[Position]:
    """Counts upward from `begin` like an odometer whose first wheel turns fastest."""
    wheels = list(begin)
    while True:
        yield tuple(wheels)
        for wheel, limit in enumerate(limits):
            wheels[wheel] = (wheels[wheel] + 1) % (limit + 1)
            if wheels[wheel]:
                break
        else:
            return


def parse_rest(text: str, start: Position) -> Position:
    """Where the slices begin: a size for each of piles C onward. Blank is the first slice."""
    if not text.strip():
        return ()
    rest, limits = parse_numbers(text, "slice"), start[2:]
    if len(rest) != len(limits) or any(map(gt, rest, limits)):
        problem = "give a size for each pile from C onward, no larger than that pile."
        raise refuse("slice", problem, "limit")
    return rest
