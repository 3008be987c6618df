"""What every template can use."""

import segno
from flask import Flask, request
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


def typed(name: str, default: object = "") -> str:
    """What the visitor put in a field, so that a refusal doesn't lose it."""
    return request.form.get(name, str(default))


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
                *(visitor, typed, poll_url, reachable_address, qr_code),
                *(describe_move, describe_ending, explain, winning_moves),
                *(board.piles_view, board.picture_lines, board.needs_count_form),
            )
        },
        FAMILIES=FAMILIES,
        LABELS=LABELS,
        Telling=Telling,
        VARIANTS=VARIANTS,
    )
