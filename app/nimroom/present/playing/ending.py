"""The ways on from a game that has ended."""

from dataclasses import dataclass

from nimroom.actions.playing.access import GameAccess, has_opened
from nimroom.match.match import Origin
from nimroom.present.frame import players_of
from nimroom.present.links import Button, Link, Url, url
from nimroom.rules.message import Message, message

_TIME_TO_READ_THE_RESULT_MS = 3000


@dataclass(frozen=True)
class Onward:
    url: Url
    after_ms: int | None  # how soon the page's script follows it, if at all
    on_arrival: bool = False  # it is followed even from a page that was loaded with it


@dataclass(frozen=True)
class Ending:
    news: Message | None
    next_game: Onward | None
    rematch: Button | None
    links: list[Link]
    lobby: Onward | None


def ending(access: GameAccess) -> Ending:
    match, member = access.match, access.visitor.member if access.class_id else None
    moved_on = bool(member and access.seats and not member.is_current(match.id))
    next_id = match.series.next_id
    if member and access.seats and next_id not in member.unfinished:
        # A new round's game, or on a shared device the next pair's.
        next_id = next(iter(member.unfinished), "")
    is_challenge = match.origin is Origin.CHALLENGE
    may_ask = bool(access.seats) and not (next_id or moved_on or is_challenge)

    links = []
    if is_challenge and not next_id:
        ladder = url("puzzles.index", _anchor=match.game.rules.key)
        links.append(Link(message("Back to the ladder"), ladder, highlighted=True))
    if match.game.moves:
        links.append(Link(message("Review"), url("review.show", game_id=match.id)))
    if not access.class_id:
        links.append(Link(message("Another game"), url("start.home")))
    lobby = Onward(url("pupils.lobby"), 0 if moved_on and not next_id else None)
    news = _rematch_news(access) if may_ask else None
    if member and member.is_shared and next_id:
        news = message("Next to play here: %(names)s.", names=players_of(member, next_id))
    return Ending(
        news,
        _next_game(access, next_id) if next_id else None,
        _rematch_button(access) if may_ask else None,
        links,
        lobby if member else None,
    )


def _next_game(access: GameAccess, next_id: str) -> Onward:
    series, visitor = access.match.series, access.visitor
    is_return_game = series.return_game_due and next_id == series.next_id
    is_next_pair = bool(visitor.member and visitor.member.is_current(access.match.id))
    delay = _TIME_TO_READ_THE_RESULT_MS if is_return_game or is_next_pair else 0
    follows = bool(access.shared and access.seats)
    on_arrival = follows and bool(access.class_id) and not has_opened(visitor, next_id)
    return Onward(url("games.show", game_id=next_id), delay if follows else None, on_arrival)


def _rematch_news(access: GameAccess) -> Message | None:
    if not (asker := access.match.series.rematch_asker):
        return None
    if asker == access.seat:
        return message("You asked for a rematch. Waiting for an answer…")
    return message("%(name)s would like a rematch.", name=access.match.names[asker])


def _rematch_button(access: GameAccess) -> Button | None:
    match, asker = access.match, access.match.series.rematch_asker
    if not (access.can_play and match.winner) or asker in access.seats:
        return None
    if asker:
        label = message("Accept the rematch")
    else:
        label = message("Friendly rematch") if access.class_id else message("Rematch")
    action = url("games.rematch", game_id=match.id)
    return Button(label, action, primary=not access.class_id, id="rematch-form")
