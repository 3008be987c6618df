"""CSRF checks, response headers, and the guard on the teacher's pages."""

from functools import lru_cache

from flask import Flask, Response, g, render_template, request, session
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFProtect, generate_csrf

from nimroom.web.context import visitor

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
    # Flask-WTF signs a token afresh for each page. With no time limit, one serves the session.
    signed = lru_cache(maxsize=4096)(lambda _unsigned: generate_csrf())

    def csrf_token() -> str:
        g.csrf_token = token = signed(session["csrf_token"])
        return str(token)

    app.jinja_env.globals["csrf_token"] = csrf_token
    app.context_processor(lambda: {"csrf_token": csrf_token})


def _add_headers(response: Response) -> Response:
    response.headers.extend(_HEADERS)
    # The back button must show the board as it is, and never the last pupil's page.
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def teachers_only() -> ResponseReturnValue | None:
    """A blueprint's `before_request`."""
    if visitor().is_teacher:
        return None
    wanted = request.full_path.rstrip("?") if request.method == "GET" else ""
    return render_template("teacher/login.html", wanted=wanted), 403
