"""One file a game, named after its key, each with a `VARIANT`."""
