"""Games in which a move takes counters from one or more piles."""
