"""Messages as HTML."""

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
    list_start,
    to_text,
)


def to_html(value: Value, catalogue: NullTranslations) -> Markup:
    match value:
        case Message():
            return _filled(escape(value.pattern(catalogue)), value, catalogue)
        case Name() | UserText():
            return Markup("<bdi>%s</bdi>") % to_html(value.text, catalogue)
        case Notation():
            return Markup('<span translate="no">%s</span>') % value.text
        case Items():
            separator = to_html(LIST_SEPARATOR, catalogue)
            items = [to_html(item, catalogue) for item in value.items]
            return list_start(catalogue) + separator.join(items)
        case _:
            return escape(to_text(value, catalogue))


def markup_to_html(source: Message, catalogue: NullTranslations) -> Markup:
    """A template's own text may hold markup, so only its parameters are escaped."""
    return _filled(Markup(source.pattern(catalogue)), source, catalogue)


def _filled(pattern: Markup, source: Message, catalogue: NullTranslations) -> Markup:
    return pattern % {name: to_html(part, catalogue) for name, part in source.values}
