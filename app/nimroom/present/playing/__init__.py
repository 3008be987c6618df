"""The start page, and the screens of a game."""
