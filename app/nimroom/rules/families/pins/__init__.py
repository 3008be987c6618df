"""Games in which a move takes neighbouring pins from a row, and the gap stays."""
