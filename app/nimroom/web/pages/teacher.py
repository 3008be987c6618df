"""Signing in and out, and the teacher's home page."""

import re

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from nimroom.actions import classes, teacher
from nimroom.rules.text import parse_switch
from nimroom.web.context import stored_session, visitor
from nimroom.web.errors import attempt
from nimroom.web.security import teachers_only

blueprint = Blueprint("teacher", __name__)

_OWN_PAGE = re.compile(r"/(teacher|classes)(/[\w-]+)*(\?[\w=&%,.+-]*)?", re.ASCII)


@blueprint.before_request
def _guard() -> ResponseReturnValue | None:
    return None if request.endpoint in ("teacher.login_form", "teacher.login") else teachers_only()


def _renew_session_id() -> None:
    """What was stored moves to the new id, and the old one is left with nothing."""
    current_app.session_interface.regenerate(stored_session())  # type: ignore[attr-defined]
    stored_session().store()


def _login_page() -> str:
    return render_template("teacher/login.html", wanted=request.form.get("wanted", ""))


@blueprint.get("/teacher/login")
def login_form() -> ResponseReturnValue:
    return redirect(url_for(".home"), 303) if visitor().is_teacher else _login_page()


@blueprint.post("/teacher/login")
def login() -> ResponseReturnValue:
    def action() -> str:
        teacher.sign_in(visitor(), request.form.get("password", ""))
        _renew_session_id()
        wanted = request.form.get("wanted", "")
        return request.script_root + wanted if _OWN_PAGE.fullmatch(wanted) else url_for(".home")

    return attempt(action, _login_page)


@blueprint.post("/teacher/logout")
def logout() -> ResponseReturnValue:
    teacher.sign_out(visitor())
    _renew_session_id()
    return redirect(url_for("start.home"), 303)


@blueprint.get("/teacher")
def home() -> str:
    return render_template("teacher/home.html", classes=classes.list_classes(visitor()))


@blueprint.post("/classes")
def create_class() -> ResponseReturnValue:
    def action() -> str:
        class_id = classes.create_class(visitor(), request.form.get("title"))
        return url_for("classes.dashboard", class_id=class_id)

    return attempt(action, home)


@blueprint.post("/teacher/solver")
def solver() -> ResponseReturnValue:
    def action() -> str:
        teacher.close_solver(visitor(), parse_switch(request.form.get("closed"), "closed"))
        return url_for(".home")

    return attempt(action, home)
