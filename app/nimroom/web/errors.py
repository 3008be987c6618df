"""Refusals and failures, as friendly pages."""

import logging
from collections.abc import Callable

from flask import (
    Flask,
    Response,
    abort,
    g,
    jsonify,
    make_response,
    redirect,
    render_template,
    request,
)
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from nimroom.actions.errors import NotAllowed, NotFound, NotNow, TooMany
from nimroom.rules.errors import NimroomError
from nimroom.store.errors import Conflict, Unavailable
from nimroom.web.context import stored_session
from nimroom.web.gateway import REFUSAL

_STATUS = {NotAllowed: 403, NotFound: 404, NotNow: 409, TooMany: 429}
_log = logging.getLogger("nimroom")


def install(app: Flask) -> None:
    app.before_request(_raise_early_failure)
    app.register_error_handler(NimroomError, _refused)
    app.register_error_handler(Conflict, lambda _error: _page("conflict", 409))
    app.register_error_handler(Unavailable, _unavailable)
    app.register_error_handler(CSRFError, _form_not_trusted)
    app.register_error_handler(HTTPException, _http_error)


def attempt(action: Callable[[], str], page: Callable[[], str]) -> ResponseReturnValue:
    """Redirect to where the action leads, or draw the page again with the refusal on it."""
    try:
        return redirect(action(), 303)
    except NimroomError as refusal:
        return refused(refusal, page)


def refused(refusal: NimroomError, page: Callable[[], str]) -> Response:
    if isinstance(refusal, NotFound):
        raise refusal
    stored_session().discard_changes()
    g.refusal = refusal
    return _with_status(make_response(page()), refusal)


def _with_status(response: Response, refusal: NimroomError) -> Response:
    response.status_code = _STATUS.get(type(refusal), 422)
    if isinstance(refusal, TooMany):
        response.headers["Retry-After"] = str(refusal.wait_seconds)
    return response


def _raise_early_failure() -> None:
    if status := request.environ.get(REFUSAL):
        abort(status)
    if failure := stored_session().failure:
        raise failure


def _page(kind: str, status: int, message: str = "") -> Response:
    if request.blueprint == "api" or request.path.startswith("/api/"):
        response = jsonify(error=message or kind)
    else:
        response = make_response(render_template("error.html", kind=kind, message=message))
    response.status_code = status
    if status == 503:
        response.headers["Retry-After"] = "5"
    return response


def _refused(refusal: NimroomError) -> Response:
    kind = refusal.cause if refusal.cause == "no-game" else type(refusal).__name__
    return _with_status(_page(kind, 422, str(refusal)), refusal)


def _unavailable(failure: Unavailable) -> Response:
    _log.error("%s", failure)
    return _page("503", 503, "The database is full, locked or out of reach.")


def _form_not_trusted(_error: CSRFError) -> Response:
    return _page("no-cookies" if stored_session().is_new_visitor else "expired", 400)


def _http_error(error: HTTPException) -> Response:
    response = _page(str(error.code), error.code or 500, error.name)
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response
