"""The `nimroom` command. Commands import the site only when they need it."""
