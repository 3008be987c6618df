"""A game as the site holds it: with its players, hints, undo and other ways to end. Pure."""
