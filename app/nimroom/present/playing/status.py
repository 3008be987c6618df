"""Who is playing, whose turn it is, and what has just happened."""

from typing import NamedTuple

from nimroom.actions.playing.access import GameAccess
from nimroom.match.match import Match
from nimroom.match.status import STOPPED, Status
from nimroom.rules.message import Items, Message, Name, in_context, message
from nimroom.rules.seat import SEATS, Seat, other
from nimroom.rules.wording import Voice
from nimroom.strategy.computer import Level

PAUSED = message("Paused. Look up!")
_YOU = in_context("beside the reader's own name", "you")
_LEVELS = {
    Level.EASY: in_context("beside the computer's name", "easy"),
    Level.MEDIUM: in_context("beside the computer's name", "medium"),
    Level.PERFECT: in_context("beside the computer's name", "perfect"),
}
_FOR_THE_READER = {
    Status.PLAYING: message("Your turn"),
    Status.SETTING: message("You set the piles"),
    Status.CHOOSING: message("You choose who starts"),
}
_FOR_SOMEONE_ELSE = {
    Status.PLAYING: message("%(name)s's turn"),
    Status.SETTING: message("%(name)s is setting the piles…"),
    Status.CHOOSING: message("%(name)s is choosing who starts…"),
}


class PlayerLabel(NamedTuple):
    name: Name
    note: Message | None
    score: int
    is_current: bool
    is_away: bool


class StatusLine(NamedTuple):
    headline: Message
    last_move: Message | None
    for_screen_readers: Message | None
    notes: list[Message]
    reminder: Message | None  # of a pause, when the headline is taken by the result


def _own_seat(access: GameAccess) -> Seat | None:
    """On a shared device, "you" could be anyone, so names are used."""
    member = access.visitor.member
    return None if access.class_id and member and member.is_shared else access.seat


def player_labels(access: GameAccess, away: tuple[Seat, ...]) -> list[PlayerLabel]:
    match, labels = access.match, []
    names, score, current = match.names, match.score, match.awaited or match.winner
    for seat in SEATS:
        is_reader = access.shared and seat == _own_seat(access)
        note = _LEVELS[match.level] if match.is_computer(seat) else _YOU if is_reader else None
        labels.append(PlayerLabel(names[seat], note, score[seat], seat == current, seat in away))
    return labels


def status_line(access: GameAccess) -> StatusLine:
    match, game = access.match, access.match.game
    last_move = left = None
    if game.moves:
        index = len(game.moves) - 1
        last_move = game.describe_move(index, Voice.DID).fill(name=match.names[game.mover(index)])
        left = message("That leaves %(position)s.", position=Items(game.position))
    elif not match.over:
        last_move = message("No moves yet.")
    notes = [_how_it_ended(match)] if match.over else []
    if match.absent and match.status in STOPPED:
        notes.append(message("%(name)s had left.", name=match.names[match.absent]))
    if not access.seats:
        notes.append(message("You are watching."))
    reminder = PAUSED if access.paused and match.over else None
    return StatusLine(_headline(access), last_move, left, notes, reminder)


def gone_notice(access: GameAccess, away: tuple[Seat, ...]) -> Message | None:
    if not (access.seat and other(access.seat) in away):
        return None
    return message(
        "%(name)s seems to have gone. Wait a moment, or ask your teacher for a new game.",
        name=access.match.names[other(access.seat)],
    )


def _headline(access: GameAccess) -> Message:
    match = access.match
    if match.winner:
        return message("%(name)s wins!", name=match.names[match.winner])
    if match.over:
        voided = match.game.winner is not None
        return message("This game was voided.") if voided else message("This game was stopped.")
    if access.paused:
        return PAUSED
    if not (awaited := match.awaited):
        return message("Waiting for a friend to join…")
    if awaited == _own_seat(access):
        return _FOR_THE_READER[match.status]
    return _FOR_SOMEONE_ELSE[match.status].fill(name=match.names[awaited])


def _how_it_ended(match: Match) -> Message:
    if not match.winner:
        return message("It counts for nobody.")
    if match.status is Status.RESIGNED:
        return message("%(name)s resigned.", name=match.names[other(match.winner)])
    if match.status is Status.AWARDED:
        if played_out := match.game.winner:
            news = message("The teacher changed the result. On the board, %(name)s won.")
            return news.fill(name=match.names[played_out])
        return message("The teacher awarded the game.")
    return match.game.describe_ending(match.names)
