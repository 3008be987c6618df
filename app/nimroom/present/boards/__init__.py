"""A file for each family of games, which measures its boards. See `present.board.Family`."""
