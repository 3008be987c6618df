"""Maps of winning and losing positions."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from nimroom.actions.studying.exploring import open_map
from nimroom.present.setup_form import setup_form
from nimroom.present.studying.explorer import Exploration, ExplorerPage, exploration
from nimroom.web import forms
from nimroom.web.context import visitor
from nimroom.web.refusals import on_refusal
from nimroom.web.templating import render_page

blueprint = Blueprint("explorer", __name__)


def _page(shown: Exploration | None = None) -> str:
    return render_page("learn/explorer.html", ExplorerPage(setup_form(request.args), shown))


@blueprint.get("/explore")
@on_refusal(_page)
def show() -> ResponseReturnValue:
    asked = forms.exploring()
    return _page(exploration(asked, open_map(visitor(), asked), visitor().help_level))
