"""CSRF checks and response headers."""

from flask import Flask, Response
from flask_wtf.csrf import CSRFProtect

_HEADERS = [
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "same-origin"),
]


def install(app: Flask) -> None:
    # The token is the defence. Strict mode would add a Referer check that school filters break.
    app.config.update(WTF_CSRF_TIME_LIMIT=None, WTF_CSRF_SSL_STRICT=False)
    CSRFProtect(app)
    app.after_request(_add_headers)


def _add_headers(response: Response) -> Response:
    response.headers.extend(_HEADERS)
    # The back button must show the board as it is, and never the last pupil's page.
    response.headers.setdefault("Cache-Control", "no-store")
    return response
