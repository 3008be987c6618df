"""A one-pile game told as counting up: the pile is the target, and a move adds to a total."""

from dataclasses import dataclass

from nimroom.rules.families.piles.moves import Take
from nimroom.rules.families.piles.wording import PileWording
from nimroom.rules.message import Message, Name, message
from nimroom.rules.notation import Position
from nimroom.rules.wording import Voice

_ADDING = {
    Voice.DO: message("Add %(count)s, to make %(total)s."),
    Voice.YOU_DID: message("You added %(count)s, to make %(total)s."),
    Voice.DID: message("%(name)s added %(count)s, to make %(total)s."),
    Voice.DOES: message("%(name)s adds %(count)s, to make %(total)s."),
}


@dataclass(frozen=True)
class CountingWording(PileWording):
    target: int

    def move(self, move: Take, position: Position, voice: Voice) -> Message:
        return _ADDING[voice].fill(count=move.count, total=self.target - position[0] + move.count)

    def nudge(self, move: Take, position: Position) -> Message:
        return message("Which total would you hate to be left with?")

    def took_last(self, name: Name) -> Message:
        return message("%(name)s reached %(target)s.", name=name, target=self.target)

    def would_take_last(self, name: Name) -> Message:
        news = message("%(name)s would have to reach %(target)s, so the game ends here.")
        return news.fill(name=name, target=self.target)

    def stuck(self, name: Name, opponent: Name, position: Position) -> Message:
        news = message("At %(total)s, %(name)s has no move, so %(opponent)s made the last one.")
        return news.fill(total=self.target - position[0], name=name, opponent=opponent)
