"""The projector, and the remote control that runs it."""

from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from nimroom.actions import teacher
from nimroom.actions.classes.access import open_class
from nimroom.actions.classes.overview import Overview, overview
from nimroom.present.classes.polled import Polled
from nimroom.present.classes.projector import projector_page, projector_region
from nimroom.settings import parse_address
from nimroom.web.address import reachable_address
from nimroom.web.context import visitor
from nimroom.web.refusals import on_refusal, was_refused
from nimroom.web.templating import render_teachers_page
from nimroom.web.urls import see_other

blueprint = Blueprint("screens", __name__, url_prefix="/classes/<id:class_id>")


def _overview(class_id: str) -> Overview:
    return overview(visitor(), class_id, today_only=request.args.get("standings") == "today")


def region(class_id: str, screen: str) -> Polled[Any]:
    return projector_region(_overview(class_id))


@blueprint.get("/projector")
def projector(class_id: str) -> str:
    found, is_owner = _overview(class_id), visitor().require_teacher().is_owner
    page = projector_page(found, reachable_address(), was_refused(), is_owner)
    return render_teachers_page("classes/projector.html", page)


@blueprint.get("/remote")
def remote(class_id: str) -> str:
    return projector(class_id)


@blueprint.post("/address")
@on_refusal(projector)
def set_address(class_id: str) -> ResponseReturnValue:
    open_class(visitor(), class_id)
    typed = request.form.get("address", "").strip()
    teacher.set_address(visitor(), parse_address(typed, "address") if typed else "")
    return see_other("screens.projector", class_id=class_id)
