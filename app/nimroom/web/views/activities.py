"""The class's map or puzzle, and the teacher's question."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from nimroom.actions.classes import asking, sending
from nimroom.actions.classes.access import open_class
from nimroom.actions.classes.activities import class_marks
from nimroom.learning.focus import Destination
from nimroom.present.classes.activities import open_asking, places_page, questions_page
from nimroom.present.questions import SUGGESTION
from nimroom.rules.message import to_text
from nimroom.rules.names import parse_name
from nimroom.rules.text import parse_choice, parse_switch
from nimroom.web import forms, study_forms
from nimroom.web.context import visitor
from nimroom.web.languages import language
from nimroom.web.refusals import on_refusal
from nimroom.web.templating import render_part, render_teachers_page
from nimroom.web.urls import see_other
from nimroom.web.views.classes import back_to_class

blueprint = Blueprint("activities", __name__, url_prefix="/classes/<id:class_id>")


@blueprint.get("/map")
def places(class_id: str) -> str:
    school_class = open_class(visitor(), class_id)
    typed = request.form if request.endpoint == "activities.send" else {}
    page = places_page(school_class, class_marks(visitor(), school_class), typed, visitor().now)
    return render_teachers_page("classes/places.html", page)


@blueprint.post("/send")
@on_refusal(places)
def send(class_id: str) -> ResponseReturnValue:
    setup = forms.setup_or(open_class(visitor(), class_id).rules)
    match parse_choice(request.form.get("to"), "to", ("map", "puzzle", "nowhere"), "map"):
        case "map":
            sending.send_to_map(visitor(), class_id, setup)
        case "puzzle":
            sending.send_to_puzzle(visitor(), class_id, setup, study_forms.rung() or 1)
        case _:
            sending.set_rules(visitor(), class_id, setup)
    return see_other("activities.places", class_id=class_id)


@blueprint.post("/project")
@on_refusal(places)
def project(class_id: str) -> ResponseReturnValue:
    shows_map = bool(parse_choice(request.form.get("show"), "show", ("map",), ""))
    sending.project(visitor(), class_id, Destination.MAP if shows_map else None, pooled=shows_map)
    return back_to_class(class_id)


@blueprint.get("/questions")
def questions(class_id: str) -> str:
    page = questions_page(asking.open_replies(visitor(), class_id))
    return render_teachers_page("classes/questions.html", page)


@blueprint.get("/questions/poll")
def poll(class_id: str) -> ResponseReturnValue:
    region = open_asking(asking.open_replies(visitor(), class_id))
    if request.args.get("v") == str(region.poll.version):
        return "", 204
    return render_part("classes/replies.html", "open_question", region)


@blueprint.post("/questions")
@on_refusal(questions)
def ask(class_id: str) -> ResponseReturnValue:
    open_class(visitor(), class_id)
    text = parse_name(request.form.get("question"), "question", asking.LONGEST_SENTENCE)
    if text.split() == to_text(SUGGESTION, language().catalogue).split():
        text = str(SUGGESTION)  # so that each pupil gets it in their own language
    asking.ask_class(visitor(), class_id, text)
    return see_other("activities.questions", class_id=class_id)


@blueprint.post("/questions/close")
def close_question(class_id: str) -> ResponseReturnValue:
    asking.close_question(visitor(), class_id)
    return see_other("activities.questions", class_id=class_id)


@blueprint.post("/replies/show")
@on_refusal(questions)
def show_reply(class_id: str) -> ResponseReturnValue:
    form = request.form
    shown = parse_switch(form.get("shown"), "shown", default=True)
    asking.show_reply(visitor(), class_id, form.get("pupil", ""), form.get("seen", ""), shown)
    return see_other("activities.questions", class_id=class_id)


@blueprint.post("/replies/delete")
def delete_reply(class_id: str) -> ResponseReturnValue:
    form = request.form
    asking.delete_reply(visitor(), class_id, form.get("question", ""), form.get("pupil", ""))
    return see_other("activities.questions", class_id=class_id)
