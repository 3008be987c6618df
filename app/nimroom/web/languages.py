"""A page's language: the visitor's own choice, then the class's, then the browser's.

What is remembered is in cookies, so that it stores nothing, and works if the database fails.
"""

import logging
from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import Flask, Response, current_app, g, request, url_for

from nimroom.classroom.attendance import LESSON_SECONDS
from nimroom.present.languages import AUTOMATIC
from nimroom.store.errors import StoreError
from nimroom.translations import Language
from nimroom.web.context import services, stored_session, visitor

_REMEMBERED_SECONDS = 365 * 24 * 3600
_JOINING = ("pupils.join_form", "pupils.names")  # whoever chooses here may be the next pupil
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
    """A pupil's choice is theirs alone, and not that of the next pupil on their device."""
    code, chooser = services().cookie.language(_cookies())
    if chooser and chooser != _pupil_id() and not stored_session().failure:
        code = ""
    code = _asked_for() or code
    return services().languages.find(code) if code else None


def give_choice_to_pupil() -> None:
    """For one who has just signed in, and may have chosen on the way."""
    code, chooser = services().cookie.language(_cookies())
    if code and not chooser:
        g.chosen_language = code


def note_open_class() -> None:
    """A teacher keeps a class's language on pages that are no class's, such as the explorer."""
    if (school_class := visitor().class_in_view) and visitor().teacher:
        g.open_class_language = school_class.language


def forget_open_class() -> None:
    g.open_class_language = ""


def _cookies() -> str:
    return str(request.environ.get("HTTP_COOKIE", ""))


def _pupil_id() -> str:
    return str(stored_session().get("pupil", ""))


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
        return services().languages.find(_class_code())
    except StoreError as failure:
        _log.info("A page goes without its class's language: %s", failure)
        return None


def _class_code() -> str:
    """Of the class that the page is about, that a teacher has open, or that a pupil is in."""
    who = visitor()
    if who.class_in_view:
        return who.class_in_view.language
    kept: str = g.get("open_class_language", services().cookie.class_language(_cookies()))
    if kept and who.teacher:
        return kept
    return who.member.school_class.language if who.member else ""


def _remember(response: Response) -> Response:
    cookie = services().cookie
    if shown := g.get("language"):
        response.headers["Content-Language"] = shown.code
    if asked := _asked_for():
        chooser = "" if request.endpoint in _JOINING else _pupil_id()
        choice = "" if asked == AUTOMATIC else f"{asked}.{chooser}"
        _set_cookie(response, cookie.language_name, choice, _REMEMBERED_SECONDS)
    kept = g.get("open_class_language")
    if kept or (kept == "" and cookie.class_language(_cookies())):
        _set_cookie(response, cookie.class_language_name, kept, LESSON_SECONDS)
    return response


def _set_cookie(response: Response, name: str, value: str, seconds: int) -> None:
    response.set_cookie(
        name,
        value,
        max_age=seconds if value else 0,
        path=request.script_root or "/",
        secure=request.is_secure,
        httponly=True,
        samesite="Lax",
    )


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
