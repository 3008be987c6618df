"""Pile games: one idea with two parameters, which piles go together and which amounts."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar, Self

from nimroom.rules.errors import IllegalMove
from nimroom.rules.notation import LABELS, Move, Position, Take, format_position, parse_take
from nimroom.rules.text import LARGEST_NUMBER, counted, listed, parse_choice, parse_numbers, refuse
from nimroom.rules.variant import Fields, Purpose, Variant

LARGEST_PLAYABLE_PILE = 999
# Past two piles, games that take from several at once are solved by a table.
LARGEST_TABLED_PILE = {3: 100, 4: 30, 5: 12, 6: 8}

Group = tuple[int, ...]


@dataclass(frozen=True)
class PileGame(Variant):
    """By itself, any number from any one pile."""

    pile_counts: ClassVar[range] = range(1, 11)

    @property
    def amounts(self) -> Sequence[int]:
        """How many counters a move may take from a pile, in rising order."""
        return range(1, LARGEST_NUMBER + 1)

    def groups(self, pile_count: int) -> list[Group]:
        """The sets of piles that one move may take from."""
        return [(pile,) for pile in range(pile_count)]

    def group_refusal(self) -> str:
        return "You can only take from one pile at a time."

    def amount_refusal(self, count: int) -> str:
        return f"You can't take {count:,} in this game. {self.sentence()}"

    @classmethod
    def from_fields(cls, last_wins: bool, fields: Fields) -> Self:
        return cls(last_wins)

    @classmethod
    def read(cls, fields: Fields) -> tuple[Self, Position]:
        position = parse_numbers(fields["piles"], "piles")
        if len(position) not in cls.pile_counts:
            fewest, most = cls.pile_counts[0], cls.pile_counts[-1]
            allowed = "one pile" if most == 1 else f"{fewest} to {most} piles"
            raise refuse("piles", f"{cls.name} takes {allowed}, not {len(position):,}.", "limit")
        last = parse_choice(fields["last"], "last", ("wins", "loses"), cls.defaults["last"])
        return cls.from_fields(last == "wins", fields), position

    def fields(self, position: Position) -> dict[str, str]:
        return {"piles": format_position(position), "last": "wins" if self.last_wins else "loses"}

    def largest_pile(self, pile_count: int, purpose: Purpose) -> int:
        if pile_count > 2 and len(self.groups(pile_count)) > pile_count:
            return LARGEST_TABLED_PILE[pile_count]
        return LARGEST_PLAYABLE_PILE if purpose is Purpose.PLAY else LARGEST_NUMBER

    def check_limits(self, position: Position, purpose: Purpose) -> None:
        largest = self.largest_pile(len(position), purpose)
        if max(position) > largest:
            problem = (
                f"{max(position):,} is too many. The limit for {self.name} with "
                f"{counted(len(position), 'pile')} is {largest:,} a pile."
            )
            raise refuse("piles", problem, "limit")

    def parse_move(self, text: str, position: Position) -> Take:
        return parse_take(text, len(position))

    def check_piles(self, position: Position, piles: Group) -> None:
        for pile in piles:
            if pile >= len(position):
                choices = listed(LABELS[: len(position)], "or")
                message = f"There is no pile {LABELS[pile]}. You can choose {choices}."
                raise IllegalMove(message, "unknown-pile", "pile")
        if len(piles) != 1 and piles not in self.groups(len(position)):
            raise IllegalMove(self.group_refusal(), "piles-not-allowed", "pile")
        for pile in piles:
            if not position[pile]:
                message = f"Pile {LABELS[pile]} is empty, so you can't take from it."
                raise IllegalMove(message, "empty-pile", "pile")

    def check(self, position: Position, move: Move) -> None:
        assert isinstance(move, Take)
        self.check_piles(position, move.piles)
        if move.count == 0:
            raise IllegalMove("You must take at least one counter. No passing!", "zero", "count")
        if move.count < 0:
            message = "You can't take a negative number: counters never go back."
            raise IllegalMove(message, "negative", "count")
        for pile in move.piles:
            if move.count > position[pile]:
                message = (
                    f"Pile {LABELS[pile]} has only {counted(position[pile], 'counter')}, "
                    f"so you can't take {move.count:,}."
                )
                raise IllegalMove(message, "too-many", "count")
        if move.count not in self.amounts:
            raise IllegalMove(self.amount_refusal(move.count), "amount-not-allowed", "count")

    def apply(self, position: Position, move: Move) -> Position:
        assert isinstance(move, Take)
        after = list(position)
        for pile in move.piles:
            after[pile] -= move.count
        return tuple(after)

    def amounts_for(self, position: Position, group: Group) -> Sequence[int]:
        amounts, smallest = self.amounts, min([position[pile] for pile in group])
        # No more than `smallest` distinct amounts can fit, which shortens the search.
        return amounts[: bisect_right(amounts, smallest, hi=min(smallest, len(amounts)))]

    def moves(self, position: Position) -> Iterator[Take]:
        for group in self.groups(len(position)):
            for count in self.amounts_for(position, group):
                yield Take(group, count)

    def has_move(self, position: Position) -> bool:
        return max(position) >= self.amounts[0]

    def small_moves(self, position: Position) -> Iterator[Take]:
        for group in self.groups(len(position)):
            for count in self.amounts_for(position, group)[:4]:
                yield Take(group, count)

    def count_moves(self, position: Position) -> int:
        return sum(len(self.amounts_for(position, group)) for group in self.groups(len(position)))

    def random_move(self, position: Position, rng: Random) -> Take:
        options = [(g, self.amounts_for(position, g)) for g in self.groups(len(position))]
        [(group, amounts)] = rng.choices(options, [len(amounts) for _, amounts in options])
        return Take(group, rng.choice(amounts))

    def random_start(self, like: Position, rng: Random) -> Position:
        limit = self.largest_pile(len(like), Purpose.PLAY)
        most = min(max(like) + max(2, max(like) // 4), limit)
        least = max(1, most // 2 if len(like) == 1 else most // 4)
        return tuple(rng.randint(least, most) for _ in like)
