"""Who plays whom, and who starts.

In order of importance: the game against the computer rotates, opponents don't repeat, Swiss
scores are close, and each pair has one pupil who is owed a first move and one who isn't.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations
from random import Random

Entrant = str | None  # None is the computer
Pair = tuple[Entrant, Entrant]  # the starter comes first

# Pairing a small group a round at a time can force a repeat later, so it follows a schedule.
_SMALL_GROUP = 10


class Pairing(StrEnum):
    RANDOM = "random"
    SWISS = "swiss"
    ROUND_ROBIN = "round-robin"
    COMPUTER = "computer"


@dataclass(frozen=True)
class Meeting:
    """A game of an earlier round."""

    round: int
    pair: Pair
    winner: Entrant = None
    spare: bool = False  # against the computer for want of a partner


class History:
    def __init__(self, meetings: Iterable[Meeting]) -> None:
        self.lead: Counter[Entrant] = Counter()  # games started, less games not started
        self.wins: Counter[Entrant] = Counter()
        encounters = set()
        for meeting in meetings:
            self.lead[meeting.pair[0]] += 1
            self.lead[meeting.pair[1]] -= 1
            self.wins[meeting.winner] += 1
            if meeting.spare or None not in meeting.pair:
                encounters.add((meeting.round, frozenset(meeting.pair)))
        self.lead[None] = 0
        self._met = Counter(pair for _, pair in encounters)

    def met(self, pair: Pair) -> int:
        return self._met[frozenset(pair)]

    def faults(self, pairs: Sequence[Pair]) -> tuple[int, int]:
        """Earlier games of the odd one out against the computer, and repeats among pupils."""
        spare = sum(self.met(pair) for pair in pairs if None in pair)
        return spare, sum(self.met(pair) ** 2 for pair in pairs if None not in pair)

    def ordered(self, pair: Pair) -> Pair:
        """Whoever has started less often starts."""
        return pair if self.lead[pair[0]] <= self.lead[pair[1]] else (pair[1], pair[0])


def pair_pupils(
    pupils: Sequence[str], history: History, method: Pairing, rng: Random
) -> list[Pair]:
    """Everyone exactly once. `pupils` is in order of joining."""
    if method == Pairing.COMPUTER:
        return [history.ordered((pupil, None)) for pupil in pupils]
    odd: list[Entrant] = [None] * (len(pupils) % 2)
    schedule: list[list[Pair]] = []
    if method == Pairing.ROUND_ROBIN:
        schedule = list(_circle([*pupils, *odd]))
    elif method == Pairing.RANDOM and len(pupils) <= _SMALL_GROUP:
        schedule = list(_circle([*sorted(pupils), *odd]))  # by id, which is random and fixed
    pairs = min(schedule, key=history.faults, default=None)
    if pairs is None or any(history.faults(pairs)):
        matched = _best_matching([*pupils, *odd], history, method == Pairing.SWISS, rng)
        pairs = min(pairs or matched, matched, key=history.faults)
    return [history.ordered(pair) for pair in pairs]


def _circle(players: Sequence[Entrant]) -> Iterator[list[Pair]]:
    """The rounds of a round robin, in which starts alternate as nearly as they can."""
    *ring, hub = players
    for turn, spoke in enumerate(ring):
        pairs = [(hub, spoke) if turn % 2 == 0 else (spoke, hub)]
        for step in range(1, len(players) // 2):
            ahead, behind = ring[(turn + step) % len(ring)], ring[turn - step]
            pairs.append((ahead, behind) if step % 2 == 0 else (behind, ahead))
        yield pairs


def _best_matching(
    players: list[Entrant], history: History, swiss: bool, rng: Random
) -> list[Pair]:
    import rustworkx  # loads NumPy, which most requests never need

    def cost(pair: Pair) -> int:
        a, b = pair
        spare = None in pair
        gap = history.wins[a or b] if spare else history.wins[a] - history.wins[b]
        leads = history.lead[a], history.lead[b]
        lopsided = min(leads) >= 2 or max(leads) <= -2  # one of them would go three out
        terms = (
            history.met(pair) * spare,
            history.met(pair) ** 2 * (not spare),
            gap**2 * swiss + 100 * lopsided,
            sum(leads) ** 2 * (not spare),
            rng.randrange(100),
        )
        total = 0
        for term in terms:  # each term outweighs all later ones, even summed over the class
            total = (total << 22) + min(term, 1 << 14)
        return total

    rng.shuffle(players)
    graph: rustworkx.PyGraph[Entrant, int] = rustworkx.PyGraph()
    graph.add_nodes_from(players)
    edges = combinations(range(len(players)), 2)
    graph.add_edges_from([(a, b, (1 << 104) - cost((players[a], players[b]))) for a, b in edges])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [(players[a], players[b]) for a, b in sorted(matching)]
