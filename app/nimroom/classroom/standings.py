"""The class's table of results."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from nimroom.classroom.names import sort_key


@dataclass(frozen=True)
class Standing:
    rank: int
    pupil_id: str
    name: str
    won: int
    lost: int

    @property
    def played(self) -> int:
        return self.won + self.lost


def standings(
    names: Mapping[str, str], results: Iterable[tuple[str | None, str | None]]
) -> list[Standing]:
    """Most wins first, and equal wins share a rank. Each result is a winner and a loser."""
    won: Counter[str | None] = Counter()
    lost: Counter[str | None] = Counter()
    for winner, loser in results:
        won[winner] += 1
        lost[loser] += 1
    table: list[Standing] = []
    order = sorted(names, key=lambda pupil: (-won[pupil], lost[pupil], sort_key(names[pupil])))
    for place, pupil in enumerate(order, start=1):
        rank = table[-1].rank if table and table[-1].won == won[pupil] else place
        table.append(Standing(rank, pupil, names[pupil], won[pupil], lost[pupil]))
    return table


def leading(table: Sequence[Standing]) -> list[Standing]:
    """Those who can be named in front of the class: never the last, and seldom over half."""
    played = [line for line in table if line.played]
    fewest = min((line.won for line in played), default=0)
    wins = Counter(line.won for line in played)
    return [
        line
        for line in played
        if line.won > fewest and (line.rank == 1 or line.rank - 1 + wins[line.won] <= _half(played))
    ]


def _half(played: Sequence[Standing]) -> int:
    return (len(played) + 1) // 2
