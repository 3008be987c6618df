"""The teacher's materials: lesson plans, worksheets, and a position to discuss."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from nimroom.actions.classes.access import open_class
from nimroom.actions.classes.managing import list_classes
from nimroom.present.setup_form import setup_form
from nimroom.present.teaching.discuss import discuss_page
from nimroom.present.teaching.lessons import AGES, lesson_for_any_class, lesson_for_class
from nimroom.present.teaching.worksheet import Sheet, WorksheetPage, sheet
from nimroom.rules.numbers import parse_number
from nimroom.rules.setup import parse_setup
from nimroom.web.context import visitor
from nimroom.web.refusals import on_refusal
from nimroom.web.templating import render_teachers_page

blueprint = Blueprint("materials", __name__)

_AGES = f"<any{tuple(AGES)}:ages>"


@blueprint.before_request
def _teachers_only() -> None:
    visitor().require_teacher()


@blueprint.get(f"/teacher/lessons/{_AGES}")
@blueprint.get(f"/classes/<id:class_id>/lessons/{_AGES}")
def lesson(ages: str, class_id: str | None = None) -> str:
    if class_id:
        page = lesson_for_class(ages, open_class(visitor(), class_id))
    else:
        page = lesson_for_any_class(
            ages, [each for each, _ in list_classes(visitor()) if not each.archived]
        )
    return render_teachers_page(f"lessons/{ages}.html", page)


def _worksheet_page(made: Sheet | None = None) -> str:
    page = WorksheetPage(setup_form(request.args), request.args.get("sheet", "1"), made)
    return render_teachers_page("teacher/worksheet.html", page)


@blueprint.get("/teacher/worksheet")
@on_refusal(_worksheet_page)
def worksheet() -> ResponseReturnValue:
    setup = parse_setup(request.args)
    version = parse_number(request.args.get("sheet") or "1", "sheet", 1, 9999)
    return _worksheet_page(sheet(setup, version))


@blueprint.get("/teacher/discuss")
def discuss() -> str:
    return render_teachers_page("teacher/discuss.html", discuss_page(parse_setup(request.args)))
