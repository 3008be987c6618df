"""The forms and buttons under the board."""

from typing import NamedTuple

from nimroom.actions.playing.access import GameAccess
from nimroom.match.match import Hint, Opponent
from nimroom.present.board import MoveForms, MoveTarget, move_forms
from nimroom.present.links import Button, Url
from nimroom.present.playing.viewing import Viewing
from nimroom.rules.message import message


class Controls(NamedTuple):
    forms: MoveForms | None
    buttons: list[Button]


def computer_button(action: Url, ply: int, its_turn: bool) -> Button:
    return Button(
        message("Computer move"),
        action,
        {"ply": ply, "once": "on"},
        primary=its_turn,
        id="computer-move-form",
        automatic=its_turn,
    )


def undo_button(action: Url, ply: int) -> Button:
    return Button(message("Undo"), action, {"ply": ply}, id="undo-form")


def controls(access: GameAccess, viewing: Viewing, target: MoveTarget) -> Controls:
    match, turn = access.match, access.match.turn
    if not access.can_play:
        return Controls(None, [])
    buttons = []
    if access.may_move and access.fullest_hint and not viewing.big:
        # It stays once it is used, so that a second press lands on nothing new.
        action, fields = viewing.url("games.hint", match.id), {"ply": match.ply, "seen": Hint.NONE}
        name = "" if match.hint else "hint-form"
        buttons.append(Button(message("Hint"), action, fields, id=name, spent=bool(match.hint)))
    its_turn = match.is_computer(turn)
    stands_in = turn and match.opponent is Opponent.HUMAN and not viewing.big
    if (its_turn or stands_in) and access.computer_may_move and not access.is_vote:
        action = viewing.url("games.computer_move", match.id)
        buttons.append(computer_button(action, match.ply, its_turn))
    if access.casual and match.undo_length is not None:
        buttons.append(undo_button(viewing.url("games.undo", match.id), match.ply))
    if not turn:
        return Controls(None, buttons)
    layout, used_extra_form = viewing.layout, viewing.used_extra_form
    forms = move_forms(match.game, layout, target, access.may_move, used_extra_form)
    return Controls(forms, buttons)
