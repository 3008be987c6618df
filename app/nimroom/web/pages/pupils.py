"""Joining a class, the lobby, and leaving."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from nimroom.actions import joining, ladders
from nimroom.actions.errors import NotAllowed
from nimroom.store.pupils import Member
from nimroom.web.context import visitor
from nimroom.web.errors import attempt

blueprint = Blueprint("pupils", __name__)


def _join_page() -> str:
    return render_template("pupils/join.html")


@blueprint.get("/join")
def join_form() -> ResponseReturnValue:
    member = visitor().member
    if member and request.args.get("code") == member.school_class.code:
        return redirect(url_for(".lobby"), 303)
    return _join_page()


@blueprint.post("/join")
def join() -> ResponseReturnValue:
    def action() -> str:
        game_id = joining.join(visitor(), request.form)
        return url_for("games.show", game_id=game_id) if game_id else url_for(".lobby")

    return attempt(action, _join_page)


def _draw(template: str, member: Member) -> str:
    chosen, answers = member.school_class.puzzles, {}
    if chosen:
        ladder = ladders.ladder_of(visitor(), chosen["game"])
        answers = ladder.set_answers(chosen["rung"], chosen["first"])
    finished = joining.finished_games(visitor(), member.pupil.id) if member.pupil.game_id else []
    return render_template(template, member=member, set_answers=answers, finished=finished)


@blueprint.get("/lobby")
def lobby() -> ResponseReturnValue:
    member = visitor().member
    return _draw("pupils/lobby.html", member) if member else redirect(url_for(".join_form"), 303)


@blueprint.get("/lobby/poll", defaults={"template": "pupils/lobby_live.html"})
@blueprint.get("/lobby/bar/poll", defaults={"template": "pupils/bar.html"})
def poll(template: str) -> ResponseReturnValue:
    if not (member := visitor().member):
        raise NotAllowed("You are not in a class.")
    return (
        ("", 204) if request.args.get("v") == str(member.pupil.version) else _draw(template, member)
    )


@blueprint.post("/leave")
def leave() -> ResponseReturnValue:
    joining.hand_over_device(visitor())
    return redirect(url_for(".join_form"), 303)
