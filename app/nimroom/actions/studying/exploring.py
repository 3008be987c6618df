"""Opening the explorer's map, and keeping the marks that are made on it."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum

from nimroom.actions.errors import NotAllowed
from nimroom.actions.playing.starting import NewGame, start_game
from nimroom.actions.studying.following import class_rules
from nimroom.actions.studying.pupil import check_drawn_for
from nimroom.actions.visitor import Visitor
from nimroom.learning.maps import Map, draw_map, map_key
from nimroom.rules.errors import NimroomError
from nimroom.rules.message import message, plural
from nimroom.rules.notation import Position, format_position
from nimroom.rules.setup import Setup, state_fields
from nimroom.rules.variant import Rules, State
from nimroom.store import classes, marks, pupils
from nimroom.store.marks import MOST_MARKS, Marks

LAST_MAP = "map"  # in the session: the fields of the map that was last marked or played from
MAP_GAME = "map-game"  # the game that was last started from it


class Mode(StrEnum):
    GUESS = "guess"
    LOOK = "look"
    ANSWER = "answer"


@dataclass(frozen=True)
class Exploring:
    rules: Rules
    start: State
    mode: Mode
    rest: Position  # where the slices begin
    marked: frozenset[str]  # the indexes of the cells that the request itself marks
    checking: bool
    chosen: Setup | None  # starts at the position that is being looked at

    @property
    def fields(self) -> dict[str, str]:
        """Those that name this page of the map."""
        fields = state_fields(self.rules, self.start)
        return fields | {"slice": format_position(self.rest)} if self.rest else fields


def usual_map(visitor: Visitor) -> dict[str, str]:
    """The fields of the map to open when none is named."""
    rules = class_rules(visitor)
    return state_fields(rules.rules, rules.start) if rules else last_map(visitor)


def last_map(visitor: Visitor) -> dict[str, str]:
    return dict(visitor.session.get(LAST_MAP, {}))


def open_map(visitor: Visitor, asked: Exploring) -> tuple[Map, set[int]]:
    """With the indexes of its marked cells: those that the address names, or else those kept."""
    source = draw_map(asked.rules, asked.start, asked.rest)
    if asked.marked:
        return source, {cell.index for cell in source.open_cells if str(cell.index) in asked.marked}
    kept = _kept_marks(visitor, map_key(asked.rules, asked.start))
    return source, {cell.index for cell in source.open_cells if cell.name in kept}


def check_may_be_told(visitor: Visitor, asked: Exploring) -> None:
    if (asked.checking or asked.mode is Mode.ANSWER) and not visitor.help_level:
        raise NotAllowed(message("Your teacher is keeping the answers back for now."))


def _kept_marks(visitor: Visitor, key: str) -> Marks:
    if not visitor.member:
        return marks.of_session(visitor.session, key)
    with visitor.database.read() as connection:
        return marks.of_pupil(connection, visitor.member.pupil.id, key)


def save_marks(visitor: Visitor, asked: Exploring, drawn_for: str, only: Collection[str]) -> None:
    """Sets every cell on this page of the map, or `only` those with the given indexes."""
    check_drawn_for(visitor, drawn_for)
    cells = draw_map(asked.rules, asked.start, asked.rest).open_cells
    cells = [cell for cell in cells if not only or str(cell.index) in only]
    key, member = map_key(asked.rules, asked.start), visitor.member

    def changed(kept: Marks) -> Marks:
        marked = {cell.name for cell in cells if str(cell.index) in asked.marked}
        if len(found := kept - {cell.name for cell in cells} | marked) > MOST_MARKS:
            problem = plural(
                "A map keeps %(count)s mark at most. Clear some.",
                "A map keeps %(count)s marks at most. Clear some.",
                MOST_MARKS,
            )
            raise NimroomError(problem, "limit")
        return found

    visitor.session[LAST_MAP] = asked.fields
    if not member:
        marks.save_in_session(visitor.session, key, changed(_kept_marks(visitor, key)))
        return
    with visitor.database.write() as connection:
        classes.lock(connection, member.pupil.class_id)
        if pupils.load(connection, member.pupil.id):
            marked = changed(marks.of_pupil(connection, member.pupil.id, key))
            marks.save_for_pupil(connection, member.pupil.id, key, marked, visitor.now)


def play_from_map(visitor: Visitor, asked: Exploring, new: NewGame) -> str:
    """Returns the game's id."""
    game_id = start_game(visitor, new)
    visitor.session.update({LAST_MAP: asked.fields, MAP_GAME: game_id})
    return game_id


def map_behind(visitor: Visitor, game_id: str) -> dict[str, str] | None:
    """The fields of the map that this game was started from."""
    return last_map(visitor) if visitor.session.get(MAP_GAME) == game_id else None
