from nimroom.rules.message import message
from nimroom.rules.notation import Layout

LAYOUTS = {Layout.ROWS: message("Rows")}


def board(game, asked):
    return game.position, tuple(game.legal_moves()) if asked.active else ()


def picture(rules, state, move):
    return state


def example_move(game):
    return "A1@1"


def extra_form(game, layout, was_used):
    return None
