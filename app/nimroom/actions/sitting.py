"""A visitor's place at one game, and what they may do there."""

from dataclasses import dataclass

from nimroom.actions.visitor import Visitor
from nimroom.learning.telling import Telling
from nimroom.match import FULL_HINT, NUDGE, Match
from nimroom.store.games import SharedGame


@dataclass(frozen=True)
class Sitting:
    visitor: Visitor
    match: Match
    seats: tuple[int, ...]  # both at one screen, none for a spectator
    shared: SharedGame | None = None

    @property
    def seat(self) -> int | None:
        """The visitor's seat, unless they have none or play both sides."""
        return self.seats[0] if len(self.seats) == 1 else None

    @property
    def in_class(self) -> bool:
        return bool(self.shared and self.shared.class_id)

    @property
    def casual(self) -> bool:
        """Nothing is at stake, so moves can be taken back or handed to the computer."""
        return not self.shared and self.match.origin != "challenge"

    @property
    def paused(self) -> bool:
        member = self.visitor.member
        return bool(member and member.school_class.paused)

    @property
    def may_act(self) -> bool:
        return self.match.awaited in self.seats

    @property
    def hint_telling(self) -> Telling:
        return self.visitor.telling if self.casual or self.in_class else Telling.NOTHING

    @property
    def more_hint(self) -> bool:
        """Whether asking would tell the player anything new."""
        told = self.hint_telling
        return self.match.hint < (FULL_HINT if told >= Telling.MOVES else NUDGE if told else 0)

    @property
    def would_reveal_class_game(self) -> bool:
        """A pupil could set up their class game's position here, and copy the computer's move."""
        member = self.visitor.member
        return bool(
            member and member.playing and not self.shared and self.visitor.telling < Telling.MOVES
        )

    @property
    def computer_may_move(self) -> bool:
        if self.match.is_computer(self.match.turn):
            return bool(self.seats)
        return self.casual and self.visitor.telling >= Telling.MOVES
