"""Signing in and out, and the teacher's home page."""

import re

from flask import Blueprint, current_app, redirect, request
from flask.typing import ResponseReturnValue

from nimroom.actions import teacher
from nimroom.actions.classes import managing
from nimroom.present.teaching.home import LoginPage, teacher_page
from nimroom.rules.text import parse_switch
from nimroom.web import forms
from nimroom.web.context import stored_session, visitor
from nimroom.web.refusals import on_refusal
from nimroom.web.templating import render_page
from nimroom.web.urls import see_other

blueprint = Blueprint("teacher", __name__)

_OWN_PAGE = re.compile(r"/(teacher|classes)(/[\w-]+)*(\?[\w=&%,.+-]*)?", re.ASCII)


def _renew_session_id() -> None:
    """What was stored moves to the new id, and the old one is left with nothing."""
    current_app.session_interface.regenerate(stored_session())  # type: ignore[attr-defined]
    stored_session().store()


def _login_page() -> str:
    return render_page("teacher/login.html", LoginPage(request.form.get("wanted", "")))


@blueprint.get("/teacher/login")
def login_form() -> ResponseReturnValue:
    return see_other("teacher.home") if visitor().is_teacher else _login_page()


@blueprint.post("/teacher/login")
@on_refusal(_login_page)
def login() -> ResponseReturnValue:
    teacher.sign_in(visitor(), request.form.get("password", ""))
    _renew_session_id()
    if _OWN_PAGE.fullmatch(wanted := request.form.get("wanted", "")):
        return redirect(request.script_root + wanted, 303)
    return see_other("teacher.home")


@blueprint.post("/teacher/logout")
def logout() -> ResponseReturnValue:
    teacher.sign_out(visitor())
    _renew_session_id()
    return see_other("start.home")


@blueprint.get("/teacher")
def home() -> str:
    page = teacher_page(visitor(), managing.list_classes(visitor()))
    return render_page("teacher/home.html", page)


@blueprint.post("/classes")
@on_refusal(home)
def create_class() -> ResponseReturnValue:
    class_id = managing.create_class(visitor(), forms.class_title())
    return see_other("classes.dashboard", class_id=class_id)


@blueprint.post("/teacher/solver")
@on_refusal(home)
def solver() -> ResponseReturnValue:
    teacher.close_solver(visitor(), parse_switch(request.form.get("closed"), "closed"))
    return see_other("teacher.home")
