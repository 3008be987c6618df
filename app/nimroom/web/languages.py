"""A page's language: the visitor's own choice, then the class's, then the browser's."""

import logging
from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import Flask, Response, current_app, g, request, url_for

from nimroom.actions.classes.access import class_language
from nimroom.present.languages import AUTOMATIC
from nimroom.store.errors import StoreError
from nimroom.translations import Language
from nimroom.web import forms
from nimroom.web.context import services, stored_session, visitor

_REMEMBERED_SECONDS = 365 * 24 * 3600
_log = logging.getLogger(__name__)


def install(app: Flask) -> None:
    app.after_request(_remember)


def language() -> Language:
    found: Language | None = g.get("language")
    if found is None:
        asked = request.headers.get("Accept-Language", "")
        found = g.language = own_choice() or _of_class() or services().languages.for_browser(asked)
    return found


def own_choice() -> Language | None:
    site = services()
    code = _asked_for() or site.cookie.language(request.environ.get("HTTP_COOKIE", ""))
    return site.languages.find(code) if code else None


def forget_choice() -> None:
    """For a device that passes to someone else."""
    g.chosen_language = AUTOMATIC


def _asked_for() -> str:
    """Blank unless this request changes the choice. An unknown language changes nothing."""
    asked: str = g.get("chosen_language") or request.args.get("lang", "")
    if asked in ("", AUTOMATIC):
        return asked
    found = services().languages.find(asked)
    return found.code if found else ""


def _of_class() -> Language | None:
    if stored_session().failure or "has_failed" in g:
        return None
    try:
        return services().languages.find(class_language(visitor(), forms.class_come_from()))
    except StoreError as failure:
        _log.info("A page goes without its class's language: %s", failure)
        return None


def _remember(response: Response) -> Response:
    if shown := g.get("language"):
        response.headers["Content-Language"] = shown.code
    if asked := _asked_for():
        # In a cookie of its own, so that choosing stores nothing, and works if the database fails.
        response.set_cookie(
            services().cookie.language_name,
            asked,
            max_age=0 if asked == AUTOMATIC else _REMEMBERED_SECONDS,
            path=request.script_root or "/",
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )
    return response


def picker_address() -> str:
    """This page's address, ready for a language's code. A form's answer leads back to the form."""
    path, query = "", request.query_string.decode(errors="replace")
    if request.method != "GET":
        path, query = _page_come_from()
    kept = [field for field in parse_qsl(query, keep_blank_values=True) if field[0] != "lang"]
    return f"{path}?{urlencode([*kept, ('lang', '')])}"


def _page_come_from() -> tuple[str, str]:
    _, _, rest = request.headers.get("Referer", "").partition(f"//{request.host}/")
    source = urlsplit("/" + rest.lstrip("/\\\t"))
    routes = current_app.url_map.bind(request.host)
    is_page = routes.test(source.path.removeprefix(request.script_root), "GET")
    return (source.path, source.query) if is_page else (url_for("start.home"), "")
