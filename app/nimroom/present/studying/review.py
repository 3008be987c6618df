"""Stepping through a finished game, with as much of the verdict as the reader may have."""

from dataclasses import dataclass
from typing import NamedTuple

from nimroom.learning.help_level import HelpLevel
from nimroom.learning.review import MoveVerdict, Review, review
from nimroom.match.match import Match
from nimroom.match.status import Status
from nimroom.present.board import Board, board
from nimroom.present.links import Button, Url, url
from nimroom.present.playing.aside import AID_TAGS
from nimroom.present.rule import Rule, play_from, rule_of
from nimroom.present.why import Why, why
from nimroom.rules.game import Game
from nimroom.rules.message import Message, Name, Value, any_of, message
from nimroom.rules.notation import Layout, format_position
from nimroom.rules.wording import Voice
from nimroom.strategy.optimal import winning_moves

_VERDICTS: dict[MoveVerdict | None, Message] = {
    MoveVerdict.WINNING: message("✓ kept the win"),
    MoveVerdict.MISTAKE: message("✗ threw the win away"),
    MoveVerdict.NO_WIN: message("– no win was there"),
}
_NO_MISTAKE = {
    Status.PLAYED_OUT: message("Nobody threw a win away: the start decided this game."),
    Status.RESIGNED: message("Nobody threw a win away before the game was resigned."),
    Status.AWARDED: message("Nobody threw a win away before the game was awarded."),
    Status.CANCELLED: message("Nobody threw a win away before the game was stopped."),
}


class MoveKind(NamedTuple):
    """What many moves of a game have in common, so that it can be drawn once."""

    name: Name
    aid: Message | None
    verdict: MoveVerdict | None
    verdict_words: Message | None


class ListedMove(NamedTuple):
    move: str
    kind: int  # an index into the page's `kinds`
    href: str
    is_turning_point: bool
    is_current: bool


@dataclass(frozen=True)
class Step:
    number: int
    verdict: MoveVerdict | None
    verdict_words: Message | None
    is_turning_point: bool
    before: str
    played: Message
    would_have_won: Value | None
    board: Board
    previous: str
    next: str
    play_on: Button | None
    why_label: Message
    why: Why | None


@dataclass(frozen=True)
class TurningPoint:
    number: int
    href: str
    lesson: Message | None


@dataclass(frozen=True)
class ReviewPage:
    rule: Rule
    game: Url
    step: Step | None  # None when no move was made
    turning_point: TurningPoint | None
    no_mistake: Message | None
    kinds: list[MoveKind]
    moves: list[ListedMove]


def review_page(match: Match, number: int, level: HelpLevel, layout: Layout) -> ReviewPage:
    game = match.game
    judged = review(game) if level else None
    turning = judged.turning_point if judged else None
    kinds, moves = _list_moves(match, judged, number)
    return ReviewPage(
        rule_of(game.rules),
        url("games.show", game_id=match.id),
        _step(match, judged, number, level, layout) if number else None,
        None if turning is None else _turning_point(match, turning, level),
        _NO_MISTAKE[match.status] if judged and turning is None else None,
        kinds,
        moves,
    )


def _href(number: int) -> str:
    """Relative, because a game can have ten thousand of these."""
    return f"?move={number}"


def _winning_moves(game: Game, index: int) -> Value:
    return any_of(map(str, winning_moves(game.rules, game.states[index])))


def _step(
    match: Match, judged: Review | None, number: int, level: HelpLevel, layout: Layout
) -> Step:
    game, index = match.game, number - 1
    verdict, before = judged.verdicts[index] if judged else None, game.states[index]
    shows_moves = verdict is MoveVerdict.MISTAKE and level >= HelpLevel.MOVES
    label = message("Play on from here: you make move %(number)s", number=str(number))
    return Step(
        number,
        verdict,
        _VERDICTS.get(verdict),
        is_turning_point=bool(judged and judged.turning_point == index),
        before=format_position(game.rules.position(before)),
        played=game.describe_move(index, Voice.DID).fill(name=match.names[game.mover(index)]),
        would_have_won=_winning_moves(game, index) if shows_moves else None,
        board=board(game.rewound(number), layout),
        previous=_href(number - 1) if number > 1 else "",
        next=_href(number + 1) if number < len(game.moves) else "",
        play_on=play_from(game.rules, before, label),
        why_label=message("Why was there no win?")
        if verdict is MoveVerdict.NO_WIN
        else message("Why is there a win here?"),
        why=why(game.rules, before) if level >= HelpLevel.WHY else None,
    )


def _turning_point(match: Match, index: int, level: HelpLevel) -> TurningPoint:
    game, lesson = match.game, None
    if level >= HelpLevel.MOVES:
        lesson = message(
            "%(name)s played %(move)s, but %(better)s would have won.",
            name=match.names[game.mover(index)],
            move=str(game.moves[index]),
            better=_winning_moves(game, index),
        )
    return TurningPoint(index + 1, _href(index + 1), lesson)


def _list_moves(
    match: Match, judged: Review | None, current: int
) -> tuple[list[MoveKind], list[ListedMove]]:
    game, turning = match.game, judged.turning_point if judged else None
    verdicts = judged.verdicts if judged else [None] * len(game.moves)
    traits = [(game.mover(i), match.aids[i], verdict) for i, verdict in enumerate(verdicts)]
    kind_of = {trait: kind for kind, trait in enumerate(dict.fromkeys(traits))}
    kinds = [
        MoveKind(match.names[seat], AID_TAGS.get(aid), verdict, _VERDICTS.get(verdict))
        for seat, aid, verdict in kind_of
    ]
    moves = [
        ListedMove(str(move), kind_of[traits[i]], _href(i + 1), i == turning, i + 1 == current)
        for i, move in enumerate(game.moves)
    ]
    return kinds, moves
