"""Setting puzzles and check-ups, and their scores."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from nimroom.actions.classes import assigning
from nimroom.actions.classes.access import open_class
from nimroom.actions.classes.assigning import NewAssignment
from nimroom.actions.classes.overview import overview
from nimroom.learning.assignment import AssignmentKind
from nimroom.present.classes.assignments import assignments_page, scores_page
from nimroom.present.classes.needs import kind_for, pupils_needing
from nimroom.present.teaching.worksheet import assignment_page
from nimroom.rules.text import parse_switch
from nimroom.web import forms, study_forms
from nimroom.web.context import visitor
from nimroom.web.refusals import on_refusal, was_refused
from nimroom.web.templating import render_teachers_page
from nimroom.web.urls import see_other

blueprint = Blueprint("assignments", __name__, url_prefix="/classes/<id:class_id>")

_ONE = "/assignments/<id:assignment_id>"


@blueprint.get("/assignments")
def index(class_id: str, **_: str) -> str:
    """`game` and `group` tick the pupils in one of the dashboard's groups."""
    markbook = assigning.open_markbook(visitor(), class_id)
    sent = request.form if was_refused() else request.args  # Back brings the form in the address
    values, ticked = sent.to_dict(), sent.getlist("pupil")
    if not (was_refused() or "once" in sent):
        rules, game, group = (
            markbook.school_class.rules,
            request.args.get("game", ""),
            request.args.get("group", ""),
        )
        values = rules.fields() if rules and game in ("", rules.rules.key) else {"game": game}
        values |= {"send": "on", "kind": kind_for(group)}
        ticked = pupils_needing(overview(visitor(), class_id), game, group) if group else []
    page = assignments_page(markbook, values, ticked, visitor().now)
    return render_teachers_page("classes/assignments.html", page)


def _set(class_id: str, new: NewAssignment) -> ResponseReturnValue:
    assignment_id, is_new = assigning.set_assignment(visitor(), class_id, new)
    news = "now" if is_new else "before"
    return see_other("assignments.show", class_id=class_id, assignment_id=assignment_id, set=news)


@blueprint.post("/assignments")
@on_refusal(index)
def create(class_id: str) -> ResponseReturnValue:
    return _set(class_id, study_forms.new_assignment(open_class(visitor(), class_id).rules))


@blueprint.post("/puzzles")
@on_refusal(index)
def set_puzzles(class_id: str) -> ResponseReturnValue:
    """Five puzzles from one step of the ladder. With no step, the class's puzzles are closed."""
    setup = forms.setup_or(open_class(visitor(), class_id).rules)
    if rung := study_forms.rung():
        return _set(class_id, NewAssignment(AssignmentKind.PUZZLES, setup, rung=rung, once=True))
    assigning.close_puzzles(visitor(), class_id)
    return see_other("classes.dashboard", class_id=class_id)


@blueprint.get(_ONE)
def show(class_id: str, assignment_id: str) -> str:
    markbook, found = assigning.open_markbook(visitor(), class_id), overview(visitor(), class_id)
    page = scores_page(markbook, markbook.find(assignment_id), found, request.args.get("set", ""))
    return render_teachers_page("classes/scores.html", page)


@blueprint.get(f"{_ONE}/sheet")
@on_refusal(show)
def sheet(class_id: str, assignment_id: str) -> ResponseReturnValue:
    assignment = assigning.open_markbook(visitor(), class_id).find(assignment_id)
    page = assignment_page(assignment, study_forms.sheet_version())
    return render_teachers_page("teacher/worksheet.html", page)


@blueprint.post(f"{_ONE}/close")
@on_refusal(show)
def close(class_id: str, assignment_id: str) -> ResponseReturnValue:
    closed = parse_switch(request.form.get("closed"), "closed", default=True)
    assigning.close_assignment(visitor(), class_id, assignment_id, closed)
    return see_other("assignments.show", class_id=class_id, assignment_id=assignment_id)


@blueprint.post(f"{_ONE}/delete")
def delete(class_id: str, assignment_id: str) -> ResponseReturnValue:
    assigning.delete_assignment(visitor(), class_id, assignment_id)
    return see_other("assignments.index", class_id=class_id)
