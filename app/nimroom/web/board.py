"""The measurements that the board and its miniatures are drawn from."""

from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from nimroom.rules.notation import LABELS, Position, format_piles
from nimroom.rules.piles import PileGame
from nimroom.rules.variant import Variant

MOST_LOOSE_COUNTERS = 60
_LOOSE_BESIDE_BUNDLES = 20
_LONGEST_STRIP = 30
_MOST_LINES = 5  # of ten large counters, before they are drawn smaller
_LINE = 10  # dots to a line, in a miniature of one pile
_MOST_DOTS = 40


class PileView(NamedTuple):
    label: str
    size: int
    hundreds: int
    tens: int
    takes: tuple[int, ...]  # for each loose counter, what clicking it takes; 0 if that is no move
    gone: int  # what the last move took, shown leaving


@dataclass(frozen=True)
class PilesView:
    piles: list[PileView]
    fit: int  # counters to a line
    strip_piles: str  # when there is just one way to take from several piles: its letters
    strip: list[int]
    tickable: bool  # when there are many ways
    choices: list[str]  # for the "from" menu


def _fit(start: Position) -> int:
    if sum((size + 9) // 10 for size in start) > _MOST_LINES:
        return 20
    return 5 if max(start) <= 5 else 7 if max(start) <= 7 else 10


def piles_view(
    rules: Variant, position: Position, before: Position, start: Position, active: bool
) -> PilesView:
    amounts = rules.amounts if active and isinstance(rules, PileGame) else ()
    groups = rules.groups(len(position)) if active and isinstance(rules, PileGame) else []
    piles = []
    for label, size, earlier in zip(LABELS, position, before, strict=False):
        bundled = (size - _LOOSE_BESIDE_BUNDLES) // 10 * (size > MOST_LOOSE_COUNTERS)
        takes = tuple([n * (n in amounts) for n in range(size - 10 * bundled, 0, -1)])
        gone = min(earlier - size, MOST_LOOSE_COUNTERS)
        piles.append(PileView(label, size, bundled // 10, bundled % 10, takes, gone))
    several = groups[len(position) :]
    most = min(position[pile] for pile in several[0]) if len(several) == 1 else 0
    return PilesView(
        piles,
        fit=_fit(start),
        strip_piles=format_piles(several[0]) if most else "",
        strip=list(range(1, min(most, _LONGEST_STRIP) + 1)),
        tickable=len(several) > 1,
        choices=[format_piles(g) for g in groups if all(position[pile] for pile in g)],
    )


def needs_count_form(position: Position, view: str) -> bool:
    return (
        view == "numbers" or max(position) > MOST_LOOSE_COUNTERS or min(position) > _LONGEST_STRIP
    )


def picture_lines(position: Position, after: Position) -> tuple[str, list[tuple[str, int, int]]]:
    """The style, then a caption and the lengths kept and taken, for each line of a miniature."""
    piles, largest = list(zip(position, after, strict=True)), max(position)
    if largest > (_MOST_DOTS if len(position) == 1 else _MOST_DOTS // 2):
        # Too many to count, so each pile is a stripe of the right proportions.
        ends = [
            (size, ceil(_LINE * left / largest), ceil(_LINE * size / largest))
            for size, left in piles
        ]
        return "stripes", [(str(size), kept, end - kept) for size, kept, end in ends]
    if len(position) > 1:
        return "dots", [(str(size), left, size - left) for size, left in piles]
    lines = []
    for start in range(0, max(largest, 1), _LINE):
        drawn = min(largest - start, _LINE)
        kept = max(0, min(after[0] - start, drawn))
        lines.append(("" if start else str(largest), kept, drawn - kept))
    return "dots", lines
