"""One class, as its teacher sees and runs it."""

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from nimroom.actions import teacher
from nimroom.actions.classes import managing, roster, rounds
from nimroom.actions.classes.access import open_class
from nimroom.actions.classes.overview import common_mistakes, overview
from nimroom.classroom.rounds import parse_round
from nimroom.classroom.spreadsheet import to_csv
from nimroom.learning.help_level import parse_help_level
from nimroom.learning.puzzles import RUNGS
from nimroom.present.classes.dashboard import dashboard_page, dashboard_region
from nimroom.present.classes.mistakes import mistakes_page
from nimroom.present.classes.projector import projector_page, projector_region
from nimroom.present.classes.pupil import pupil_page
from nimroom.present.classes.results import results_rows
from nimroom.present.teaching.lessons import AGES
from nimroom.rules.catalogue import parse_variant
from nimroom.rules.names import parse_name
from nimroom.rules.numbers import parse_number
from nimroom.settings import parse_address
from nimroom.web import forms
from nimroom.web.address import reachable_address
from nimroom.web.context import visitor
from nimroom.web.refusals import on_refusal, was_refused
from nimroom.web.templating import render_page, render_part
from nimroom.web.urls import see_other

blueprint = Blueprint("classes", __name__, url_prefix="/classes/<id:class_id>")


@blueprint.get("")
def dashboard(class_id: str, **_: str) -> str:
    refused_round = request.form if request.endpoint == "classes.start_round" else None
    page = dashboard_page(overview(visitor(), class_id), refused_round)
    return render_page("classes/dashboard.html", page)


@blueprint.get("/projector")
def projector(class_id: str) -> str:
    page = projector_page(overview(visitor(), class_id), reachable_address(), was_refused())
    return render_page("classes/projector.html", page)


@blueprint.get("/<any(dashboard, projector):screen>/poll")
def poll(class_id: str, screen: str) -> ResponseReturnValue:
    found = overview(visitor(), class_id)
    region = dashboard_region(found) if screen == "dashboard" else projector_region(found)
    if request.args.get("v") == region.version:
        return "", 204
    return render_part("classes/region.html", "region", region)


def _back_to_class(class_id: str) -> ResponseReturnValue:
    """To the lesson plan whose button was pressed, or else the dashboard."""
    if (ages := request.form.get("lesson", "")) in AGES:
        return see_other("materials.lesson", class_id=class_id, ages=ages)
    return see_other("classes.dashboard", class_id=class_id)


@blueprint.post("/rounds")
@on_refusal(dashboard)
def start_round(class_id: str) -> ResponseReturnValue:
    form = request.form
    plan = parse_round(form)
    help_level = parse_help_level(form["telling"]) if form.get("telling") else None
    replaces = parse_number(form["replaces"], "replaces") if form.get("replaces") else None
    rounds.start_round(visitor(), class_id, plan, help_level, replaces)
    return _back_to_class(class_id)


@blueprint.post("/end-round")
def end_round(class_id: str) -> ResponseReturnValue:
    rounds.end_round(visitor(), class_id)
    return _back_to_class(class_id)


@blueprint.post("/games/<id:game_id>/award")
@on_refusal(dashboard)
def award(class_id: str, game_id: str) -> ResponseReturnValue:
    rounds.award_game(visitor(), class_id, game_id, forms.winner())
    return _back_to_class(class_id)


@blueprint.post("/settings")
@on_refusal(dashboard)
def adjust(class_id: str) -> ResponseReturnValue:
    managing.adjust_class(visitor(), class_id, forms.class_changes())
    return _back_to_class(class_id)


@blueprint.post("/puzzles")
@on_refusal(dashboard)
def set_puzzles(class_id: str) -> ResponseReturnValue:
    form = request.form
    rung = parse_number(form["rung"], "rung", 1, RUNGS) if form.get("rung") else None
    managing.set_puzzles(visitor(), class_id, parse_variant(form.get("game")).key, rung)
    return _back_to_class(class_id)


@blueprint.post("/address")
@on_refusal(projector)
def set_address(class_id: str) -> ResponseReturnValue:
    open_class(visitor(), class_id)
    typed = request.form.get("address", "").strip()
    teacher.set_address(visitor(), parse_address(typed, "address") if typed else "")
    return see_other("classes.projector", class_id=class_id)


@blueprint.post("/delete")
def delete(class_id: str) -> ResponseReturnValue:
    managing.delete_class(visitor(), class_id)
    return see_other("teacher.home")


@blueprint.get("/results.csv")
def results(class_id: str) -> Response:
    found = overview(visitor(), class_id)
    # The code, not the title: it needs no escaping in a header or a file name.
    headers = {
        "Content-Disposition": f'attachment; filename="nimroom-{found.school_class.code}.csv"'
    }
    return Response(to_csv(results_rows(found)), mimetype="text/csv", headers=headers)


@blueprint.get("/mistakes")
def mistakes(class_id: str) -> str:
    page = mistakes_page(*common_mistakes(visitor(), class_id))
    return render_page("classes/mistakes.html", page)


@blueprint.get("/pupils/<id:pupil_id>")
def pupil(class_id: str, pupil_id: str) -> str:
    page = pupil_page(*roster.open_pupil(visitor(), class_id, pupil_id), visitor().now)
    return render_page("classes/pupil.html", page)


@blueprint.post("/pupils/<id:pupil_id>/rename")
@on_refusal(pupil)
def rename_pupil(class_id: str, pupil_id: str) -> ResponseReturnValue:
    roster.rename_pupil(visitor(), class_id, pupil_id, parse_name(request.form.get("name"), "name"))
    return _back_to_class(class_id)


@blueprint.post("/pupils/<id:pupil_id>/remove")
def remove_pupil(class_id: str, pupil_id: str) -> ResponseReturnValue:
    roster.remove_pupil(visitor(), class_id, pupil_id)
    return _back_to_class(class_id)


@blueprint.post("/pupils/<id:pupil_id>/return-code")
def return_code(class_id: str, pupil_id: str) -> ResponseReturnValue:
    roster.issue_return_code(visitor(), class_id, pupil_id)
    return see_other("classes.pupil", class_id=class_id, pupil_id=pupil_id)
