"""A file for each way of explaining a game, with a `reason(solver, state, target)`."""
