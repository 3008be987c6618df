"""The screens for reviewing, exploring and solving puzzles."""
