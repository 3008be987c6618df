"""How any request about a game is answered: with its page, its board alone, or a redirect."""

from flask import request
from flask.typing import ResponseReturnValue

from nimroom.actions.classes.overview import overview
from nimroom.actions.playing.access import GameAccess, note_opened, open_game
from nimroom.present.playing.game import GamePage, game_page, needs_class_bar, vote_page
from nimroom.present.playing.viewing import Viewing
from nimroom.web.context import visitor
from nimroom.web.languages import draw_for
from nimroom.web.templating import render_page, render_part
from nimroom.web.urls import see_other
from nimroom.web.viewing import viewing
from nimroom.web.views import screens


def present(access: GameAccess, asked: Viewing) -> GamePage:
    draw_for(access.pupil_in_front)
    if access.runs_vote and access.class_id:
        found = overview(visitor(), access.class_id)
        # Read again, so that the page is never older than the class's version that it carries.
        return vote_page(open_game(visitor(), access.match.id), asked, found).content
    return game_page(access, asked)


def _came_from(access: GameAccess) -> str | None:
    """The projector or the remote control, if the teacher is running a vote from there."""
    back = request.args.get("back")
    return back if access.runs_vote and back in screens.SCREENS else None


def whole_page(game_id: str) -> str:
    access = open_game(visitor(), game_id)
    if access.class_id and (screen := _came_from(access)):
        return screens.page(access.class_id, screen)
    note_opened(access)
    asked = viewing(access)
    return render_page("games/page.html", present(access, asked), needs_class_bar(access, asked))


def new_board(access: GameAccess, game_id: str) -> ResponseReturnValue:
    """The page's script asks for the new board at once, which saves it a second request."""
    if screen := _came_from(access):
        return see_other(f"screens.{screen}", class_id=access.class_id)
    asked = viewing(access)
    if access.match.id == game_id and "Nimroom-Board" in request.headers:
        return render_part("games/game.html", "game", present(access, asked))
    return see_other("games.show", game_id=access.match.id, **asked.query)
