"""Messages as HTML or plain text, in the language of the current request."""

from gettext import NullTranslations

from markupsafe import Markup, escape

from nimroom.rules.message import (
    LIST_SEPARATOR,
    Items,
    Message,
    Name,
    Notation,
    UserText,
    Value,
    in_context,
    message,
    plural,
    to_text,
)
from nimroom.web.context import language


def plain(value: Value) -> str:
    """For attributes and titles, where markup can't go."""
    return to_text(value, language().catalogue)


def to_html(value: Value) -> Markup:
    return Markup(_html(value, language().catalogue))


def _html(value: Value, catalogue: NullTranslations) -> str:
    match value:
        case Message():
            return _filled(str(escape(value.pattern(catalogue))), value, catalogue)
        case Name() | UserText():
            return f"<bdi>{_html(value.text, catalogue)}</bdi>"
        case Notation():
            return f'<span translate="no">{escape(value.text)}</span>'
        case Items():
            separator = _html(LIST_SEPARATOR, catalogue)
            return separator.join([_html(item, catalogue) for item in value.items])
        case int():
            return str(escape(to_text(value, catalogue)))
        case _:
            return str(escape(value))


def _filled(pattern: str, source: Message, catalogue: NullTranslations) -> str:
    return pattern % {name: _html(part, catalogue) for name, part in source.values}


def _from_template(source: Message) -> Markup:
    """A template's own text may hold markup, so only its parameters are escaped."""
    catalogue = language().catalogue
    return Markup(_filled(source.pattern(catalogue), source, catalogue))


def gettext(text: str, /, **values: Value) -> Markup:
    return _from_template(message(text, **values))


def ngettext(one: str, many: str, count: int, /, **values: Value) -> Markup:
    return _from_template(plural(one, many, count, **values))


def pgettext(context: str, text: str, /, **values: Value) -> Markup:
    return _from_template(in_context(context, text, **values))
