"""Joining a class, and waiting in its lobby."""

from dataclasses import dataclass

from nimroom.actions.playing.access import has_opened
from nimroom.actions.studying.ladders import ladder_of
from nimroom.actions.studying.reviews import games_to_review
from nimroom.actions.visitor import Visitor
from nimroom.learning.progress import PuzzleSet
from nimroom.present.classes.joining import way_back
from nimroom.present.forms import GAME_NAMES, LEVELS, Menu, menu
from nimroom.present.frame import Owner, owner_of, players_of
from nimroom.present.links import Button, Link, Poll, Url, url
from nimroom.present.playing.status import PAUSED
from nimroom.present.studying.puzzle import puzzle_url
from nimroom.rules.message import Message, in_context, message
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
    owner: Owner
    way_back: Button | None
    poll: Poll
    paused: bool
    news: Message
    game: Link | None
    goes_to_game: bool
    goes_on_arrival: bool
    puzzles: SetPuzzles | None
    finished: list[FinishedGame]
    level: Menu
    practice: dict[str, Message]


def lobby_page(visitor: Visitor, member: Member) -> LobbyPage:
    pupil, school_class = member.pupil, member.school_class
    news, label = (
        message("Waiting for your teacher to start a round…"),
        message("See your last game"),
    )
    if school_class.round and pupil.sat_out == school_class.round and not member.playing:
        news = message("You are sitting this round out.")
    if is_due := member.is_due_at_game(visitor.now):
        news, label = message("Your game is on!"), message("Go to your game")
        if member.is_shared:
            news = message("A game is on for %(names)s!", names=players_of(member, member.game_id))
            label = message("Go to the game")
    elif member.playing:
        label = message("Finish your game from last time")
    game, finished = None, []
    if member.game_id:
        game = Link(label, url("games.show", game_id=member.game_id), is_due)
        finished = [_finished(each, pupil.id) for each in games_to_review(visitor, pupil.id)]
    goes = is_due and not school_class.paused
    # On a shared device the lobby is also where the next pupil is added.
    stays = member.is_shared and has_opened(visitor, member.game_id or "")
    return LobbyPage(
        owner_of(member),
        way_back(visitor),
        Poll(url("pupils.poll"), pupil.version),
        school_class.paused,
        PAUSED if school_class.paused else news,
        game,
        goes_to_game=goes,
        goes_on_arrival=goes and not stays,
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
