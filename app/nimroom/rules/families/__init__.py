"""A folder for each family of games, which owns its state, move, notation and wording."""
