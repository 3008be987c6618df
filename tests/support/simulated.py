"""Simulated pupils, playing the easy computer with the start alternating."""

from random import Random

from nimroom import computer_move, new_game
from nimroom.learning.mastery import assess, judge, remember

USUAL, CHANGED = "3,4,5", "6,9,11"


def guesser(game, rng):
    return rng.choice(game.legal_moves())


def knower(game, rng):
    return computer_move(game, "perfect", rng)


def opening_memoriser(game, rng):
    """Knows the first move of 3,4,5, and guesses the rest."""
    return (knower if game.position == (3, 4, 5) else guesser)(game, rng)


def game_memoriser(game, rng):
    """Knows by heart every position that 3,4,5 can lead to, and guesses elsewhere."""
    known = all(size <= most for size, most in zip(sorted(game.position), (3, 4, 5), strict=True))
    return (knower if known else guesser)(game, rng)


def verdict(pupil, starts, rng):
    recent = []
    for number, piles in enumerate(starts):
        game = new_game(piles=piles, first=number % 2 + 1)
        while game.turn:
            before = game
            game = game.play(
                pupil(game, rng) if game.turn == 1 else computer_move(game, "easy", rng)
            )
            if before.turn == 1 and (attempt := judge(game.rules, before.position, game.position)):
                recent = remember(recent, attempt)
    return assess(recent).verdict


def share_found(pupil, starts, pupils):
    rng = Random(0)
    return sum(verdict(pupil, starts, rng) == "found" for _ in range(pupils)) / pupils
