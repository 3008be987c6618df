"""Puzzles, reviews and questions to the solver."""
