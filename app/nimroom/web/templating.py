"""What every template can use."""

from collections.abc import Callable, Hashable, MutableMapping
from functools import lru_cache
from typing import Any

import segno
from flask import Flask, request
from flask.templating import Environment
from jinja2 import StrictUndefined
from markupsafe import Markup

from nimroom.learning.explanations import explain
from nimroom.learning.telling import Telling
from nimroom.rules.catalogue import VARIANTS
from nimroom.rules.games.subtraction import FAMILIES
from nimroom.rules.notation import LABELS, format_position
from nimroom.rules.text import counted, listed
from nimroom.rules.words import describe_ending, describe_move
from nimroom.strategy.optimal import winning_moves
from nimroom.web import board
from nimroom.web.address import reachable_address
from nimroom.web.context import poll_url, visitor


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A copy: Jinja's own ChainMap is walked at every import and include, which is slow."""
        return {**self.globals, **(d or {})}


def typed(name: str, default: object = "") -> str:
    """What the visitor put in a field, so that a refusal doesn't lose it."""
    return request.form.get(name, str(default))


@lru_cache(maxsize=1024)
def remembered(macro: Callable[..., Markup], *arguments: Hashable) -> Markup:
    """For a macro that uses nothing but its arguments, and meets the same ones again and again."""
    return macro(*arguments)


def qr_code(url: str) -> Markup:
    code = segno.make_qr(url, error="m")
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


def install(app: Flask) -> None:
    environment = app.jinja_env
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.undefined = StrictUndefined
    environment.filters.update(position=format_position, counted=counted, listed=listed)
    environment.globals.update(
        {
            function.__name__: function
            for function in (
                *(visitor, typed, remembered, poll_url, reachable_address, qr_code),
                *(describe_move, describe_ending, explain, winning_moves),
                *(board.piles_view, board.picture_lines, board.needs_count_form),
            )
        },
        FAMILIES=FAMILIES,
        LABELS=LABELS,
        Telling=Telling,
        VARIANTS=VARIANTS,
        zip=zip,
    )
