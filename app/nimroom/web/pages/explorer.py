"""Maps of winning and losing positions."""

from itertools import islice

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from nimroom.actions.errors import NotAllowed
from nimroom.learning.maps import draw_map, parse_rest
from nimroom.rules.errors import NimroomError
from nimroom.rules.setup import Setup, parse_position
from nimroom.rules.text import parse_choice
from nimroom.rules.variant import Purpose
from nimroom.strategy.optimal import solver_for
from nimroom.web.context import visitor
from nimroom.web.errors import refused

blueprint = Blueprint("explorer", __name__)

_MOST_MOVES_LISTED = 60


@blueprint.get("/explore")
def show() -> ResponseReturnValue:
    try:
        return _map_page()
    except NimroomError as refusal:
        return refused(refusal, lambda: render_template("learn/explorer.html", map=None))


def _map_page() -> str:
    query = request.args
    rules, start = parse_position(query, Purpose.PLAY)
    mode = parse_choice(query.get("mode"), "mode", ("guess", "look", "answer"), "guess")
    checking = "check" in query
    if (checking or mode == "answer") and not visitor().telling:
        raise NotAllowed("Your teacher is keeping the answers back for now.")
    rest = parse_rest(query.get("slice", ""), start)
    drawn = draw_map(rules, start, rest)
    ticked = set(query.getlist("lose"))
    marked = {cell.index for cell in drawn.cells if str(cell.index) in ticked}
    fields = {"game": rules.key, **rules.fields(start)}
    chosen, moves, solver = None, [], None
    if query.get("at"):
        chosen = Setup(
            *parse_position(fields | {"piles": query["at"]}, Purpose.PLAY), dignity=False
        )
        moves = list(islice(rules.moves(chosen.start), _MOST_MOVES_LISTED))
        solver = solver_for(rules, chosen.start) if mode == "answer" else None
    return render_template(
        "learn/explorer.html",
        map=drawn,
        rules=rules,
        start=start,
        fields=fields,
        rest=rest,
        mode=mode,
        marked=marked,
        checking=checking,
        counterexample=drawn.counterexample(marked) if checking else None,
        chosen=chosen,
        moves=moves,
        solver=solver,
    )
