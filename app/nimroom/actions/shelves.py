"""The two places where a game is kept, behind one interface."""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from sqlalchemy import Connection

from nimroom.actions.errors import NotFound, NotNow
from nimroom.actions.limits import GAMES_A_SESSION
from nimroom.actions.sitting import Sitting
from nimroom.actions.visitor import Visitor, new_id
from nimroom.match import Match
from nimroom.rules.errors import NimroomError
from nimroom.store import classes, evidence, games, pupils
from nimroom.store.errors import Conflict
from nimroom.store.evidence import Evidence
from nimroom.store.games import SharedGame
from nimroom.store.matches import decode, encode
from nimroom.store.sessions import GAME_PREFIX

_TRIES = 8


class Shelf(Protocol):
    def open(self, game_id: str) -> Sitting | None: ...

    def save(self, before: Sitting, match: Match, shown: Evidence | None) -> None:
        """Raises Conflict if the game has changed since `before` was opened."""


def too_many_unfinished() -> NimroomError:
    message = (
        f"You have {GAMES_A_SESSION} unfinished games, which is the limit. "
        "Finish or discard one from the list on the start page first."
    )
    return NimroomError(message, "limit")


class SessionShelf:
    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor

    def open(self, game_id: str) -> Sitting | None:
        if not (data := self.visitor.session.get(GAME_PREFIX + game_id)):
            return None
        match = decode(game_id, data)
        return Sitting(self.visitor, match, (1,) if match.opponent == "computer" else (1, 2))

    def save(self, before: Sitting, match: Match, shown: Evidence | None) -> None:
        if match.next_id != before.match.next_id:
            self.add(match.successor(match.next_id))
        self.visitor.session[GAME_PREFIX + match.id] = encode(match)
        self.visitor.session.commit()
        if shown:
            with self.visitor.database.write() as connection:
                classes.lock(connection, shown.class_id)
                evidence.record(connection, shown)

    def all(self) -> list[Match]:
        """The most recently played first."""
        stored = [item for item in self.visitor.session.items() if item[0].startswith(GAME_PREFIX)]
        matches = [decode(key.removeprefix(GAME_PREFIX), data) for key, data in reversed(stored)]
        return sorted(matches, key=lambda match: -match.touched)

    def add(self, match: Match) -> None:
        session = self.visitor.session
        if sum(key.startswith(GAME_PREFIX) for key in session) >= GAMES_A_SESSION:
            finished = [old for old in self.all() if old.over]
            if not finished:
                raise too_many_unfinished()
            self.remove(finished[-1].id)
        session[GAME_PREFIX + match.id] = encode(replace(match, touched=self.visitor.now))

    def remove(self, game_id: str) -> None:
        self.visitor.session.pop(GAME_PREFIX + game_id, None)


class DatabaseShelf:
    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor

    def open(self, game_id: str) -> Sitting | None:
        with self.visitor.database.read() as connection:
            game = games.load(connection, game_id)
        if game is None:
            return None
        holder = self.visitor.device
        if game.class_id:
            # Read after the game, so a page is never older than the version that it carries.
            member = self.visitor.member
            if member and member.pupil.class_id == game.class_id:
                holder = member.pupil.id
            elif not self.visitor.is_teacher:
                return None
        seats = tuple(seat for seat in (1, 2) if game.holders[seat - 1] == holder)
        return Sitting(self.visitor, game.match, seats, game)

    def save(self, before: Sitting, match: Match, shown: Evidence | None) -> None:
        assert before.shared
        with self.visitor.database.write() as connection:
            if before.shared.class_id:
                classes.lock(connection, before.shared.class_id)
            save_shared(connection, before.shared, match)
            if shown:
                evidence.record(connection, shown)


def save_shared(connection: Connection, game: SharedGame, match: Match) -> None:
    """Store a shared game's new state, and start the game that follows from it, if any."""
    just_ended = match.over and not game.match.over
    if just_ended and match.return_leg_due and match.winner:
        match = replace(match, next_id=new_id())
    games.save(connection, replace(game, match=match))
    if match.next_id != game.match.next_id:
        following = replace(match.successor(match.next_id), touched=match.touched)
        counts_in = game.round if just_ended else None
        add_shared(
            connection, SharedGame(following, game.holders, game.class_id, counts_in, game.spare)
        )
    elif just_ended and game.class_id:
        for pupil_id in filter(None, game.holders):
            pupils.wake(connection, pupil_id)


def add_shared(connection: Connection, game: SharedGame) -> None:
    games.add(connection, game)
    for pupil_id in filter(None, game.holders if game.class_id else ()):
        pupils.change(connection, pupil_id, game_id=game.match.id)


def _find(visitor: Visitor, game_id: str) -> tuple[Shelf, Sitting]:
    for shelf in (SessionShelf(visitor), DatabaseShelf(visitor)):
        if sitting := shelf.open(game_id):
            return shelf, sitting
    raise NotFound("We can't find that game.", "no-game")


def open_game(visitor: Visitor, game_id: str) -> Sitting:
    return _find(visitor, game_id)[1]


def change_game(
    visitor: Visitor,
    game_id: str,
    edit: Callable[[Sitting], Match],
    observe: Callable[[Sitting, Match], Evidence | None] | None = None,
) -> Sitting:
    """Apply `edit` to the latest state. If another request gets in first, it is judged afresh."""
    for _ in range(_TRIES):
        shelf, sitting = _find(visitor, game_id)
        match = edit(sitting)
        if match == sitting.match:
            return sitting
        shown = observe(sitting, match) if observe else None
        match = replace(match, touched=visitor.now)
        try:
            shelf.save(sitting, match, shown)
        except Conflict:
            continue
        if match.over:  # a second game may have begun
            return open_game(visitor.afresh(), game_id)
        shared = sitting.shared and replace(
            sitting.shared, match=match, version=sitting.shared.version + 1
        )
        return replace(sitting, match=match, shared=shared)
    raise NotNow("The game kept changing while you did that. Please try again.", "stale")
