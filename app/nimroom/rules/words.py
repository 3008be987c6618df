"""Moves and endings in words, shared by the site and the terminal."""

from collections.abc import Sequence

from nimroom.rules.game import Game, other
from nimroom.rules.notation import Bite, Move, Position, format_piles
from nimroom.rules.text import counted, listed


def describe_move(move: Move, position: Position) -> str:
    """What a move removes, to follow "take" or "took"."""
    if isinstance(move, Bite):
        return f"row {move.row + 1}, column {move.col + 1}"
    if len(position) == 1:
        return counted(move.count, "counter")
    piles = listed(format_piles(move.piles))
    return f"{move.count} from {'pile' if len(move.piles) == 1 else 'each of piles'} {piles}"


def describe_ending(game: Game, names: Sequence[str]) -> str:
    """Why a finished game ended."""
    outcome = game.outcome
    assert outcome
    waiting = game.mover(len(game.moves))
    last = "eat the poisoned square" if game.rules.unit == "square" else "take the last counter"
    if outcome.reason == "dignity":
        return f"{names[waiting - 1]} would have to {last}, so the game ends here."
    if outcome.reason == "no-move":
        return (
            f"With {counted(sum(game.position), 'counter')} left, {names[waiting - 1]} has no "
            f"move, so {names[other(waiting) - 1]} made the last one."
        )
    did = "ate the poisoned square" if game.rules.unit == "square" else "took the last counter"
    return f"{names[other(waiting) - 1]} {did}."
