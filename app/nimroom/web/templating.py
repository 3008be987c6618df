"""Drawing a view model with its template, and the little else that templates can use."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any

import segno
from flask import Flask, g, render_template, request
from jinja2 import StrictUndefined
from markupsafe import Markup

from nimroom.present.forms import refusal_text
from nimroom.present.frame import class_bar, site_links
from nimroom.present.links import Poll, Url
from nimroom.rules.errors import NimroomError
from nimroom.rules.message import Items, Message, Name, Notation, UserText, Value
from nimroom.translations import Language
from nimroom.web import urls, words
from nimroom.web.context import language, visitor

_AS_TEXT: dict[type, Callable[[Any], str]] = {
    **dict.fromkeys((Message, Name, UserText, Notation, Items), words.to_html),
    Url: urls.build,
    Poll: urls.build_poll,
}


def render_page(template: str, page: object, with_class_bar: bool = True) -> str:
    member = visitor().member if with_class_bar else None
    return render_template(
        template,
        page=page,
        language=language().code,
        links=site_links(visitor()),
        bar=class_bar(member) if member else None,
    )


def render_part(template: str, page: object) -> str:
    """The part of a page that its script redraws."""
    return render_template(template, page=page)


def _finalize(value: object) -> object:
    as_text = _AS_TEXT.get(type(value))
    return as_text(value) if as_text else value


def typed(name: str, default: object = "") -> str:
    """What the visitor put in a field, so that a refusal doesn't lose it."""
    return request.form.get(name, str(default))


def refusal() -> Value | None:
    found: NimroomError | None = g.get("refusal")
    return refusal_text(found) if found else None


def is_invalid(name: str) -> bool:
    found: NimroomError | None = g.get("refusal")
    return found is not None and found.field == name


def cached(macro: Callable[..., Markup], *arguments: Hashable) -> Markup:
    """For a macro that uses only its arguments, and meets the same ones again and again."""
    return _drawn(language(), macro, arguments)


@lru_cache(maxsize=1024)
def _drawn(_: Language, macro: Callable[..., Markup], arguments: tuple[Hashable, ...]) -> Markup:
    return macro(*arguments)


def qr_code(target: Url) -> Markup:
    code = segno.make_qr(urls.build(target), error="m")
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


def install(app: Flask) -> None:
    environment = app.jinja_env
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.undefined = StrictUndefined
    environment.finalize = _finalize
    environment.add_extension("jinja2.ext.do")
    environment.add_extension("jinja2.ext.i18n")
    environment.newstyle_gettext = True  # type: ignore[attr-defined]
    environment.policies["ext.i18n.trimmed"] = True
    environment.filters.update(plain=words.plain, html=words.to_html, url=urls.build)
    environment.globals.update(
        _=words.gettext,
        gettext=words.gettext,
        ngettext=words.ngettext,
        pgettext=words.pgettext,
        typed=typed,
        refusal=refusal,
        is_invalid=is_invalid,
        cached=cached,
        qr_code=qr_code,
    )
