"""Puzzle ladders and their challenges."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from nimroom.actions.studying.ladders import ladder_of, start_challenge
from nimroom.actions.studying.puzzles import answer_puzzle, last_verdict, untried_number
from nimroom.learning.puzzles import LAST_NUMBER, RUNGS, make_puzzle
from nimroom.present.studying.ladders import ladders_page
from nimroom.present.studying.puzzle import puzzle_page
from nimroom.rules.catalogue import KEYS
from nimroom.web import forms
from nimroom.web.address import reachable_address
from nimroom.web.context import visitor
from nimroom.web.refusals import on_refusal
from nimroom.web.templating import render_page
from nimroom.web.urls import see_other

blueprint = Blueprint("puzzles", __name__, url_prefix="/puzzles")

_LADDER = f"/<any({', '.join(KEYS)}):variant>"
_RUNG = f"{_LADDER}/<int(min=1, max={RUNGS}):rung>"
_PUZZLE = f"{_RUNG}/<int(min=1, max={LAST_NUMBER}):number>"


@blueprint.get("")
def index(**_: str) -> str:
    page = ladders_page({variant: ladder_of(visitor(), variant) for variant in KEYS})
    return render_page("learn/ladders.html", page)


@blueprint.get(_RUNG)
def another(variant: str, rung: int) -> ResponseReturnValue:
    number = untried_number(visitor(), variant, rung)
    return see_other("puzzles.show", variant=variant, rung=rung, number=number)


@blueprint.get(_PUZZLE)
def show(variant: str, rung: int, number: int) -> str:
    puzzle = make_puzzle(variant, rung, number)
    verdict = last_verdict(visitor(), puzzle) if "answered" in request.args else None
    layout, used_extra_form = forms.layout(), forms.used_extra_form()
    site_url = reachable_address().url
    page = puzzle_page(visitor(), puzzle, verdict, layout, site_url, used_extra_form)
    return render_page("learn/puzzle.html", page)


@blueprint.post(_PUZZLE)
@on_refusal(show)
def answer(variant: str, rung: int, number: int) -> ResponseReturnValue:
    answer_puzzle(visitor(), make_puzzle(variant, rung, number), forms.typed_move())
    return see_other("puzzles.show", variant=variant, rung=rung, number=number, answered=1)


@blueprint.post(f"{_LADDER}/challenge")
@on_refusal(index)
def challenge(variant: str) -> ResponseReturnValue:
    return see_other("games.show", game_id=start_challenge(visitor(), variant))
