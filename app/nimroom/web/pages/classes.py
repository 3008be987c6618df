"""One class, as its teacher sees and runs it."""

import hashlib
from collections.abc import Callable

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from nimroom.actions import classes, roll, rounds, teacher
from nimroom.actions.overview import hard_positions, overview, results_rows
from nimroom.classroom.spreadsheet import to_csv
from nimroom.learning.progress import SET_SIZE
from nimroom.learning.puzzles import RUNGS
from nimroom.web.context import visitor
from nimroom.web.errors import attempt
from nimroom.web.pages.materials import LESSONS
from nimroom.web.security import teachers_only

blueprint = Blueprint("classes", __name__, url_prefix="/classes/<id:class_id>")
blueprint.before_request(teachers_only)


def _live_page(screen: str, class_id: str, polling: bool = False) -> str:
    """Who is offline changes with the clock, so what is drawn serves as its own version."""
    view = overview(visitor(), class_id)
    here = url_for(".dashboard", class_id=class_id)
    context = {"view": view, "class": view.school_class, "here": here, "SET_SIZE": SET_SIZE}
    live = Markup(render_template(f"classes/{screen}_live.html", **context))
    version = hashlib.blake2s(live.encode(), digest_size=8).hexdigest()
    if polling and request.args.get("v") == version:
        return ""
    poll = url_for(".poll", class_id=class_id, screen=screen, v=version)
    template = "classes/live.html" if polling else f"classes/{screen}.html"
    return render_template(template, live=live, poll=poll, RUNGS=RUNGS, **context)


@blueprint.get("")
def dashboard(class_id: str) -> str:
    return _live_page("dashboard", class_id)


@blueprint.get("/projector")
def projector(class_id: str) -> str:
    return _live_page("projector", class_id)


@blueprint.get("/<any(dashboard, projector):screen>/poll")
def poll(class_id: str, screen: str) -> ResponseReturnValue:
    return _live_page(screen, class_id, polling=True) or ("", 204)


def _act(
    class_id: str, action: Callable[[], None], lead_to: str = ".dashboard"
) -> ResponseReturnValue:
    def act() -> str:
        action()
        if (ages := request.form.get("lesson")) in LESSONS:
            return url_for("materials.lesson", class_id=class_id, ages=ages)
        return url_for(lead_to, class_id=class_id)

    return attempt(act, lambda: _live_page(lead_to.removeprefix("."), class_id))


@blueprint.post("/rounds")
def start_round(class_id: str) -> ResponseReturnValue:
    return _act(class_id, lambda: rounds.start_round(visitor(), class_id, request.form))


@blueprint.post("/end-round")
def end_round(class_id: str) -> ResponseReturnValue:
    return _act(class_id, lambda: rounds.end_round(visitor(), class_id))


@blueprint.post("/games/<id:game_id>/award")
def award(class_id: str, game_id: str) -> ResponseReturnValue:
    winner = request.form.get("winner")
    return _act(class_id, lambda: rounds.award_game(visitor(), class_id, game_id, winner))


@blueprint.post("/settings")
def adjust(class_id: str) -> ResponseReturnValue:
    return _act(class_id, lambda: classes.adjust_class(visitor(), class_id, request.form))


@blueprint.post("/puzzles")
def set_puzzles(class_id: str) -> ResponseReturnValue:
    return _act(class_id, lambda: classes.set_puzzles(visitor(), class_id, request.form))


@blueprint.post("/address")
def set_address(class_id: str) -> ResponseReturnValue:
    classes.open_class(visitor(), class_id)
    typed = request.form.get("address", "")
    return _act(class_id, lambda: teacher.set_address(visitor(), typed), ".projector")


@blueprint.post("/delete")
def delete(class_id: str) -> ResponseReturnValue:
    classes.delete_class(visitor(), class_id)
    return redirect(url_for("teacher.home"), 303)


@blueprint.get("/results.csv")
def results(class_id: str) -> Response:
    view = overview(visitor(), class_id)
    # The code, not the title: it needs no escaping in a header or a file name.
    name = f'attachment; filename="nimroom-{view.school_class.code}.csv"'
    return Response(
        to_csv(results_rows(view)), mimetype="text/csv", headers={"Content-Disposition": name}
    )


@blueprint.get("/mistakes")
def mistakes(class_id: str) -> str:
    context = {"class": classes.open_class(visitor(), class_id)}
    return render_template(
        "classes/mistakes.html", positions=hard_positions(visitor(), class_id), **context
    )


@blueprint.get("/pupils/<id:pupil_id>")
def pupil(class_id: str, pupil_id: str) -> str:
    context = {"class": classes.open_class(visitor(), class_id)}
    return render_template(
        "classes/pupil.html", pupil=roll.open_pupil(visitor(), class_id, pupil_id), **context
    )


@blueprint.post("/pupils/<id:pupil_id>/rename")
def rename_pupil(class_id: str, pupil_id: str) -> ResponseReturnValue:
    def action() -> str:
        roll.rename_pupil(visitor(), class_id, pupil_id, request.form.get("name"))
        return url_for(".dashboard", class_id=class_id)

    return attempt(action, lambda: pupil(class_id, pupil_id))


@blueprint.post("/pupils/<id:pupil_id>/remove")
def remove_pupil(class_id: str, pupil_id: str) -> ResponseReturnValue:
    return _act(class_id, lambda: roll.remove_pupil(visitor(), class_id, pupil_id))


@blueprint.post("/pupils/<id:pupil_id>/return-code")
def return_code(class_id: str, pupil_id: str) -> ResponseReturnValue:
    roll.issue_return_code(visitor(), class_id, pupil_id)
    return redirect(url_for(".pupil", class_id=class_id, pupil_id=pupil_id), 303)
