"""Joining a class, and waiting in its lobby."""

from dataclasses import dataclass

from nimroom.actions.studying.ladders import ladder_of
from nimroom.actions.studying.reviews import games_to_review
from nimroom.actions.visitor import Visitor
from nimroom.learning.progress import PuzzleSet
from nimroom.present.forms import GAME_NAMES, LEVELS, Menu, menu
from nimroom.present.links import Link, Poll, Url, url
from nimroom.present.playing.status import PAUSED
from nimroom.present.studying.puzzle import puzzle_url
from nimroom.rules.message import Message, Name, in_context, message
from nimroom.rules.seat import other
from nimroom.store.games import SharedGame
from nimroom.store.pupils import Member
from nimroom.strategy.computer import Level

_PUZZLE_STATES = {
    None: in_context("a puzzle", "to do"),
    True: in_context("a puzzle", "right"),
    False: in_context("a puzzle", "tried"),
}


@dataclass(frozen=True)
class JoinPage:
    signed_in: Message | None
    code: str
    key: str  # from the projector's QR code


@dataclass(frozen=True)
class SetPuzzle:
    url: Url
    right: bool
    state: Message


@dataclass(frozen=True)
class SetPuzzles:
    game: Message
    puzzles: list[SetPuzzle]


@dataclass(frozen=True)
class FinishedGame:
    review: Link
    when: Message
    result: Message


@dataclass(frozen=True)
class LobbyPage:
    pupil: Name
    title: Name
    poll: Poll
    paused: bool
    news: Message
    game: Link | None
    goes_to_game: bool
    puzzles: SetPuzzles | None
    finished: list[FinishedGame]
    level: Menu
    practice: dict[str, Message]


def join_page(member: Member | None, code: str, key: str) -> JoinPage:
    if not member:
        return JoinPage(None, code, key)
    name, title = Name(member.pupil.name), Name(member.school_class.title)
    signed_in = message("%(name)s is in %(title)s on this device.", name=name, title=title)
    return JoinPage(signed_in, code, key)


def lobby_page(visitor: Visitor, member: Member) -> LobbyPage:
    pupil, school_class = member.pupil, member.school_class
    news, label = (
        message("Waiting for your teacher to start a round…"),
        message("See your last game"),
    )
    if member.playing:
        news, label = message("Your game is on!"), message("Go to your game")
    game, finished = None, []
    if pupil.game_id:
        game = Link(label, url("games.show", game_id=pupil.game_id), member.playing)
        finished = [_finished(each, pupil.id) for each in games_to_review(visitor, pupil.id)]
    return LobbyPage(
        Name(pupil.name),
        Name(school_class.title),
        Poll(url("pupils.poll"), pupil.version),
        school_class.paused,
        PAUSED if school_class.paused else news,
        game,
        goes_to_game=member.playing and not school_class.paused,
        puzzles=_set_puzzles(visitor, school_class.puzzles) if school_class.puzzles else None,
        finished=finished,
        level=menu("level", LEVELS, Level.EASY),
        practice=GAME_NAMES,
    )


def _set_puzzles(visitor: Visitor, chosen: PuzzleSet) -> SetPuzzles:
    answers = ladder_of(visitor, chosen.variant).set_answers(chosen)
    puzzles = [
        SetPuzzle(puzzle_url(chosen.variant, chosen.rung, n), bool(right), _PUZZLE_STATES[right])
        for n, right in answers.items()
    ]
    return SetPuzzles(GAME_NAMES[chosen.variant], puzzles)


def _finished(game: SharedGame, pupil_id: str) -> FinishedGame:
    match, [seat] = game.match, game.holders.seats_of(pupil_id)
    label = message(
        "%(game)s against %(name)s", game=match.game.rules.name, name=match.names[other(seat)]
    )
    results = {
        seat: in_context("the reader's game", "won"),
        other(seat): in_context("the reader's game", "lost"),
        None: in_context("the reader's game", "stopped"),
    }
    return FinishedGame(
        Link(label, url("review.show", game_id=match.id)),
        message("round %(round)s", round=game.round)
        if game.round
        else in_context("a game outside any round", "friendly"),
        results[match.winner],
    )
