"""The forms and buttons under the board."""

from typing import NamedTuple

from nimroom.actions.playing.access import GameAccess
from nimroom.match.match import Opponent
from nimroom.match.status import Status
from nimroom.present.board import MoveForms, MoveTarget, move_forms
from nimroom.present.links import Button, url
from nimroom.rules.message import message
from nimroom.rules.notation import Layout


class Controls(NamedTuple):
    forms: MoveForms | None
    buttons: list[Button]


def controls(
    access: GameAccess, layout: Layout, target: MoveTarget, used_extra_form: bool
) -> Controls | None:
    match, turn, fields = access.match, access.match.turn, target.fields
    can_still_undo = match.status is Status.PLAYED_OUT and access.casual
    if not (access.can_play and (turn or can_still_undo)):
        return None
    buttons = []
    is_computers_turn = match.is_computer(turn)
    if is_computers_turn or (
        turn and match.opponent is Opponent.HUMAN and access.computer_may_move
    ):
        buttons.append(
            Button(
                message("Computer move"),
                url("games.computer_move", game_id=match.id),
                fields,
                primary=is_computers_turn,
                id="computer-move-form",
                automatic=is_computers_turn,
            )
        )
    if access.may_move and match.hint < access.fullest_hint:
        label = message("Show the move") if match.hint else message("Hint")
        buttons.append(Button(label, url("games.hint", game_id=match.id), fields, id="hint-form"))
    if access.casual and match.undo_length is not None:
        action = url("games.undo", game_id=match.id)
        buttons.append(Button(message("Undo"), action, fields, id="undo-form"))
    if not turn:
        return Controls(None, buttons)
    return Controls(
        move_forms(match.game, layout, target, access.may_move, used_extra_form), buttons
    )
