"""One blueprint for each audience or subject. Views call actions and hold no SQL."""
