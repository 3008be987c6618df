from nimroom.cli.asking import ask
from nimroom.rules.notation import Layout

USUAL_LAYOUT = Layout.ROWS


def draw(game, layout):
    return "  ".join("i" * size for size in game.position)


def ask_move(game, name):
    return ask(f"{name}, your move?", game.play)
