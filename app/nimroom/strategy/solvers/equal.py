"""On two piles this is Wythoff's game, and on more the same sieve applies."""

from nimroom.strategy.solvers.wythoff import solver

__all__ = ["solver"]
