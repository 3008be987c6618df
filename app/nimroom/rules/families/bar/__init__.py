"""Games in which a move bites squares off a chocolate bar."""
