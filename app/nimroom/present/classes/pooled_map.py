"""The class's marks on one map, drawn without the answer."""

from dataclasses import dataclass
from math import ceil

from nimroom.learning.maps import Cell, Map, MapKind, draw_map
from nimroom.learning.pooled_map import Opinion, pool_marks
from nimroom.present.studying.map import DrawnMap, MapCell, lay_out
from nimroom.rules.message import Message, message, plural
from nimroom.rules.setup import Setup
from nimroom.store.marks import Marks

_KEY = {
    Opinion.LOSES: message("Most say that it loses"),
    Opinion.SPLIT: message("The class is split"),
    Opinion.WINS: message("Few or none marked it"),
}
# A cell's side in thousandths of the projector's height. learn.css has a class for each.
_CELL_SIZES = (140, 100, 75, 55, 45, 37, 30, 22)
_ROOM_ACROSS, _ROOM_DOWN = 1650, 720


@dataclass(frozen=True)
class PooledMap:
    map: DrawnMap
    news: Message
    key: list[tuple[Opinion, Message]]
    cell_size: int
    is_partial: bool


def _cell_size(source: Map) -> int:
    """The largest at which the whole map fits the projector."""
    rows = source.slices[0].rows
    for size in _CELL_SIZES:
        if source.kind is MapKind.LINE:
            height = (1.65 * size + 12) * ceil(len(rows[0]) / (_ROOM_ACROSS // size))
        else:
            abreast = _ROOM_ACROSS // ((len(rows[0]) + 1) * size + 30)
            height = ceil(len(source.slices) / (abreast or 0.01)) * ((len(rows) + 0.6) * size + 40)
        if height <= _ROOM_DOWN:
            return size
    return _CELL_SIZES[-1]


def pooled_map(setup: Setup, marks: list[Marks]) -> PooledMap:
    source = draw_map(setup.rules, setup.start)
    tallies = pool_marks(source, marks)

    def draw(cell: Cell) -> MapCell:
        if not (tally := tallies.get(cell.index)):
            name = message("%(position)s: the game is over", position=cell.name)
            return MapCell(cell.name, name, "", None, None, False, None, opinion="over")
        name = plural(
            "%(position)s: marked by %(count)s of %(pupils)s",
            "%(position)s: marked by %(count)s of %(pupils)s",
            tally.marked,
        ).fill(position=cell.name, pupils=tally.pupils)
        # Under a number line, a bare count would read as one more position.
        count = f"×{tally.marked}" if source.kind is MapKind.LINE else str(tally.marked)
        opinion = tally.opinion or ""
        return MapCell(
            cell.name, name, "", count if tally.marked else None, None, False, None, opinion=opinion
        )

    names = {cell.name for cell in source.open_cells}
    marking = sum(not names.isdisjoint(theirs) for theirs in marks)
    news = plural("%(count)s pupil has marked it", "%(count)s pupils have marked it", marking)
    key = list(_KEY.items())
    return PooledMap(lay_out(source, draw), news, key, _cell_size(source), bool(source.next_rest))
