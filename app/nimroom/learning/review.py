"""A verdict on each move of a game."""

from dataclasses import dataclass
from itertools import pairwise

from nimroom.rules.game import Game
from nimroom.strategy.optimal import solver_for


@dataclass(frozen=True)
class Review:
    verdicts: list[str]  # for each move: "winning", "mistake" or "no-win"
    turning_point: int | None  # the last mistake, after which the win never changed hands


def review(game: Game) -> Review:
    loses = map(solver_for(game.rules, game.setup.start).loses, game.positions)
    verdicts = [
        "no-win" if lost_before else "winning" if lost_after else "mistake"
        for lost_before, lost_after in pairwise(loses)
    ]
    mistakes = [index for index, verdict in enumerate(verdicts) if verdict == "mistake"]
    return Review(verdicts, max(mistakes, default=None))
