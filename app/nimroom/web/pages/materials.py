"""The teacher's materials: lesson plans, worksheets, and a position to discuss."""

from random import Random

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from nimroom.actions import classes
from nimroom.learning.maps import draw_map
from nimroom.learning.worksheet import make_questions
from nimroom.rules.errors import BadInput
from nimroom.rules.setup import parse_setup
from nimroom.rules.text import parse_number
from nimroom.web.context import visitor
from nimroom.web.errors import refused
from nimroom.web.security import teachers_only

blueprint = Blueprint("materials", __name__)
blueprint.before_request(teachers_only)

LESSONS = ("8-11", "11-14", "14-18")
_AGES = f"<any{LESSONS}:ages>"


@blueprint.get(f"/teacher/lessons/{_AGES}")
@blueprint.get(f"/classes/<id:class_id>/lessons/{_AGES}")
def lesson(ages: str, class_id: str | None = None) -> str:
    context = {"class": classes.open_class(visitor(), class_id) if class_id else None}
    others = [] if class_id else classes.list_classes(visitor())
    return render_template(f"lessons/{ages}.html", ages=ages, classes=others, **context)


@blueprint.get("/teacher/worksheet")
def worksheet() -> ResponseReturnValue:
    try:
        setup = parse_setup(request.args)
        number = parse_number(request.args.get("sheet") or "1", "sheet", 1, 9999)
    except BadInput as refusal:
        return refused(refusal, lambda: render_template("teacher/worksheet.html", setup=None))
    return render_template(
        "teacher/worksheet.html",
        setup=setup,
        number=number,
        questions=make_questions(setup, Random(number)),
        map=draw_map(setup.rules, setup.start),
    )


@blueprint.get("/teacher/discuss")
def discuss() -> str:
    return render_template("teacher/discuss.html", setup=parse_setup(request.args))
