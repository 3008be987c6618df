"""A file for each family of games, which draws it and asks for its moves. See `play.Family`."""
