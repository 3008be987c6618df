"""Making a game of one's own."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from nimroom.actions.classes.managing import list_classes
from nimroom.present.playing.making import made_fields, making_page
from nimroom.rules.setup import Setup, parse_setup
from nimroom.web.address import reachable_address
from nimroom.web.context import visitor
from nimroom.web.refusals import on_refusal
from nimroom.web.templating import render_page

blueprint = Blueprint("making", __name__)


def _fields() -> dict[str, str]:
    return made_fields(request.args, request.args.getlist("tick"))


def _page(setup: Setup | None = None) -> str:
    classes = [each for each, _ in list_classes(visitor())] if visitor().teacher else []
    page = making_page(_fields(), request.args.getlist("tick"), setup, reachable_address(), classes)
    return render_page("start/make.html", page)


@blueprint.get("/make")
@on_refusal(_page)
def show() -> ResponseReturnValue:
    return _page(parse_setup(_fields()))
