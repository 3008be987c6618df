"""Whatever one player takes, the other can bring the total to `max` + 1."""

from collections.abc import Iterator

from nimroom.rules.families.piles.moves import Take
from nimroom.rules.games.takeaway import TakeAway
from nimroom.rules.notation import Position
from nimroom.strategy.cache import Watch
from nimroom.strategy.solver import Solver


class TakeAwaySolver(Solver[Position, Take]):
    rules: TakeAway

    def _surplus(self, position: Position) -> int:
        first_loss = 0 if self.rules.stuck_player_loses else 1
        return (position[0] - first_loss) % (self.rules.most + 1)

    def loses(self, position: Position) -> bool:
        return self._surplus(position) == 0

    def winning_moves(self, position: Position) -> Iterator[Take]:
        if 0 < (surplus := self._surplus(position)) <= position[0]:
            yield Take((0,), surplus)


def solver(rules: TakeAway, position: Position, watch: Watch) -> TakeAwaySolver:
    return TakeAwaySolver(rules)
