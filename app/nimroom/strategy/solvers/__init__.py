"""One file a game, named after its key, each with a `solver(rules, position, watch)`."""
