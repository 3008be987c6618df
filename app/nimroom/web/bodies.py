"""The limit on a request's body, which the server applies before the application is called."""

LARGEST_BODY = 64 * 1024
REFUSED = "nimroom.refused"  # in the environ: the status to answer with, in place of the view
