"""The six games stated afresh and solved by plain search, sharing no code with the product."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations

from hypothesis import strategies as st


@dataclass(frozen=True)
class Brute:
    game: str
    last: str = "loses"
    amounts: tuple = ()

    def fields(self, position):
        return {
            "game": self.game,
            "last": self.last,
            "piles": ",".join(map(str, position)),
            "max": str(len(self.amounts)),
            "amounts": ",".join(map(str, self.amounts)),
        }

    @classmethod
    def of(cls, fields):
        amounts = ()
        if fields["game"] == "takeaway":
            amounts = tuple(range(1, int(fields["max"]) + 1))
        if fields["game"] == "subtraction":
            amounts = tuple(map(int, fields["amounts"].split(",")))
        return cls(fields["game"], fields.get("last", "loses"), amounts)

    def options(self, position):
        return _options(self, tuple(position))

    def wins(self, position):
        return _wins(self, tuple(position))

    def winning_moves(self, position):
        return [move for move, after in self.options(position).items() if not self.wins(after)]


@cache
def _options(brute, position):
    piles = range(len(position))
    if brute.game == "chomp":
        return {
            f"r{r + 1}c{c + 1}": tuple(n if i < r else min(n, c) for i, n in enumerate(position))
            for r in piles
            for c in range(position[r])
        }
    sizes = {"wythoff": [1, len(position)], "equal": [n + 1 for n in piles]}.get(brute.game, [1])
    return {
        "".join("ABCDEFGHIJ"[i] for i in chosen) + str(count): tuple(
            n - count * (i in chosen) for i, n in enumerate(position)
        )
        for size in sizes
        for chosen in combinations(piles, size)
        for count in range(1, min(position[i] for i in chosen) + 1)
        if not brute.amounts or count in brute.amounts
    }


@cache
def _wins(brute, position):
    afters = sorted(_options(brute, position).values())  # smallest first keeps recursion shallow
    if not afters:
        return brute.last == "loses"
    return any(not _wins(brute, after) for after in afters)


GAMES = ("nim", "takeaway", "subtraction", "wythoff", "equal", "chomp")
ENDINGS = [(g, last) for g in GAMES for last in ("wins", "loses") if (g, last) != ("chomp", "wins")]


@st.composite
def small_positions(draw, game, last):
    """A Brute and a position with a real move to make."""
    amounts = ()
    if game == "takeaway":
        amounts = tuple(range(1, draw(st.integers(2, 7))))
    if game == "subtraction":
        amounts = tuple(sorted(draw(st.sets(st.integers(1, 8), min_size=1, max_size=3))))
    if amounts:
        position = [draw(st.integers(amounts[0] + 1, 40))]
    else:
        count = draw(st.integers(1 if game in ("nim", "chomp") else 2, 4))
        most = 6 if game == "chomp" or count > 2 else 12
        position = draw(
            st.lists(st.integers(0, most), min_size=count, max_size=count).filter(
                lambda piles: sum(piles) > 1
            )
        )
    if game == "chomp":
        position.sort(reverse=True)
    return Brute(game, last, amounts), tuple(position)
