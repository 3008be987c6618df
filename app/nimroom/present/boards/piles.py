"""The measurements that piles of counters are drawn from."""

from dataclasses import dataclass
from math import ceil
from typing import Any, NamedTuple

from nimroom.rules.families.piles.moves import Take, format_piles
from nimroom.rules.families.piles.rules import PileRules
from nimroom.rules.game import Game
from nimroom.rules.message import Value, all_of, message
from nimroom.rules.notation import LABELS, Layout, Position, format_position
from nimroom.rules.variant import State

LAYOUTS = {
    Layout.ROWS: message("Rows"),
    Layout.COLUMNS: message("Columns"),
    Layout.NUMBERS: message("Numbers"),
}
MOST_LOOSE_COUNTERS = 60
_LOOSE_BESIDE_BUNDLES = 20
_LONGEST_STRIP = 30
_MOST_LINES = 5  # of ten large counters, before they are drawn smaller
_LINE = 10  # dots to a line, in a miniature of one pile
_MOST_DOTS = 40
_STEP = 10  # from one dot to the next, in the miniature's units
_MARGIN = 22  # for its captions


class Pile(NamedTuple):
    label: str
    size: int
    alone: bool  # it is the only pile
    has_counters: bool  # and is not just a number
    tickable: bool  # when there are many ways to take from several piles
    hundreds: int
    tens: int
    takes: tuple[int, ...]  # for each loose counter, what clicking it takes; 0 if that is no move
    gone: int  # what the last move took, shown leaving


class Piles(NamedTuple):
    layout: Layout
    fit: int  # counters to a line
    piles: tuple[Pile, ...]
    tickable: bool
    strip: tuple[Take, ...]  # when there is just one way to take from several piles


class PictureLine(NamedTuple):
    caption: str
    kept: int
    taken: int
    y: int

    @property
    def kept_path(self) -> str:
        return _stroke(0, self.kept, self.y)

    @property
    def taken_path(self) -> str:
        return _stroke(self.kept, self.taken, self.y)


class PilesPicture(NamedTuple):
    style: str
    position: str
    width: int
    height: int
    lines: tuple[PictureLine, ...]


@dataclass(frozen=True)
class CountForm:
    choices: dict[str, Value]  # the piles that a move can take from


def _rules(game: Game) -> PileRules[Any]:
    assert isinstance(game.rules, PileRules)
    return game.rules


def _fit(start: Position) -> int:
    if sum((size + 9) // 10 for size in start) > _MOST_LINES:
        return 20
    return 5 if max(start) <= 5 else 7 if max(start) <= 7 else 10


def board(game: Game, layout: Layout, active: bool) -> Piles:
    rules, position, drawn = _rules(game), game.position, layout is not Layout.NUMBERS
    before = rules.position(game.states[-2]) if game.moves else position
    amounts = set(rules.allowed_amounts(game.state)[:MOST_LOOSE_COUNTERS] if active else ())
    several = rules.groups(len(position))[len(position) :] if active and drawn else []
    alone, tickable, piles = len(position) == 1, len(several) > 1, []
    for label, size, earlier in zip(LABELS, position, before, strict=False):
        bundled = (size - _LOOSE_BESIDE_BUNDLES) // 10 * (size > MOST_LOOSE_COUNTERS)
        takes = tuple([n * (n in amounts) for n in range(size - 10 * bundled, 0, -1)])
        gone = min(earlier - size, MOST_LOOSE_COUNTERS)
        piles.append(Pile(label, size, alone, drawn, tickable, *divmod(bundled, 10), takes, gone))
    most = min(position[pile] for pile in several[0]) if len(several) == 1 else 0
    strip = tuple(Take(several[0], n) for n in range(1, min(most, _LONGEST_STRIP) + 1))
    return Piles(layout, _fit(game.setup.position), tuple(piles), tickable, strip)


def example_move(game: Game) -> str:
    return str(next(game.rules.moves(game.state)))


def extra_form(game: Game, layout: Layout, was_used: bool) -> CountForm | None:
    position = game.position
    too_many = max(position) > MOST_LOOSE_COUNTERS or min(position) > _LONGEST_STRIP
    if not (was_used or too_many or layout is Layout.NUMBERS):
        return None
    groups = _rules(game).groups(len(position))
    letters = [format_piles(group) for group in groups if all(position[pile] for pile in group)]
    return CountForm({piles: all_of(piles) for piles in letters})


def picture(rules: PileRules[Any], state: State, move: Take | None) -> PilesPicture:
    position = rules.position(state)
    after = rules.position(rules.apply(state, move)) if move else position
    style, lines = picture_lines(position, after)
    longest = max(kept + taken for _, kept, taken in lines)
    top = _STEP // 2 * (1 + max(3 - len(lines), 0))  # a short picture is centred
    return PilesPicture(
        style,
        format_position(position),
        width=max(longest, 6) * _STEP + _MARGIN,
        height=max(len(lines), 3) * _STEP,
        lines=tuple(PictureLine(*line, top + n * _STEP) for n, line in enumerate(lines)),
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


def _stroke(start: int, length: int, y: int) -> str:
    """A dashed line, which the style sheet shows as `length` dots."""
    return f"M{_MARGIN + start * _STEP} {y}h{length * _STEP - _STEP // 2}"
