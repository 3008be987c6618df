"""The page of a game, at one screen, on two devices or in a class."""

from typing import NamedTuple

from nimroom.actions.playing.access import GameAccess
from nimroom.match.match import Origin
from nimroom.present.address import Address
from nimroom.present.board import Board, MoveTarget, board
from nimroom.present.links import Poll, url
from nimroom.present.playing.aside import Aside, aside
from nimroom.present.playing.controls import Controls, controls
from nimroom.present.playing.ending import Ending, ending
from nimroom.present.playing.hint import HintPanel, hint_panel
from nimroom.present.playing.opening import Opening, opening
from nimroom.present.playing.status import (
    PlayerLabel,
    StatusLine,
    gone_notice,
    player_labels,
    status_line,
)
from nimroom.present.rule import Rule, rule_of
from nimroom.rules.message import Items, Message, Name, message
from nimroom.rules.notation import Layout, format_position
from nimroom.rules.seat import Seat
from nimroom.store.pupils import Member
from nimroom.store.versions import board_version

_POLL_MS = 1000
_OWN_TURN_POLL_MS = 2000  # there is no move to wait for, so the page asks less often


class Viewing(NamedTuple):
    """What the request adds to the game."""

    layout: Layout
    site_url: str  # for sharing a setup, which a class game doesn't offer
    address: Address | None  # wanted only while an invitation is open
    whole_history: bool
    used_extra_form: bool


class Device(NamedTuple):
    """Whose it is, for a class game, whose page may have no class bar to say so."""

    pupils: Items
    title: Name


class GamePage(NamedTuple):
    id: str
    title: Message
    rule: Rule
    position: str
    layout: Layout
    ply: int
    turn: Seat | None
    winner: Seat | None
    seat: Seat | None
    paused: bool
    poll: Poll | None
    poll_ms: int
    device: Device | None
    players: list[PlayerLabel]
    gone: Message | None
    status: StatusLine
    opening: Opening | None
    ending: Ending | None
    board: Board
    controls: Controls | None
    hint: HintPanel | None
    aside: Aside


def game_page(access: GameAccess, viewing: Viewing) -> GamePage:
    match, shared, game = access.match, access.shared, access.match.game
    target = MoveTarget(url("games.move", game_id=match.id), {"ply": match.ply})
    may_move, member, away = access.may_move, access.visitor.member, access.away()
    version = board_version(shared.version, away) if shared else 0
    title = game.rules.name
    if match.origin is Origin.CHALLENGE:
        title = message("%(game)s challenge", game=title)
    return GamePage(
        id=match.id,
        title=title,
        rule=rule_of(game.rules),
        position=format_position(game.position),
        layout=viewing.layout,
        ply=match.ply,
        turn=match.turn,
        winner=match.winner,
        seat=access.seat,
        paused=access.paused,
        poll=Poll(url("games.poll", game_id=match.id), version) if shared else None,
        poll_ms=_OWN_TURN_POLL_MS if may_move else _POLL_MS,
        device=_device(member) if member and access.class_id else None,
        players=player_labels(access, tuple(seat for seat in away if seat not in access.seats)),
        gone=gone_notice(access, away),
        status=status_line(access),
        opening=opening(access, viewing.address),
        ending=ending(access) if match.over else None,
        board=board(game, viewing.layout, target if may_move else None),
        controls=controls(access, viewing.layout, target, viewing.used_extra_form),
        hint=hint_panel(access),
        aside=aside(access, viewing.layout, viewing.site_url, viewing.whole_history, away),
    )


def _device(member: Member) -> Device:
    names = tuple([Name(pupil.name) for pupil in member.on_device])
    return Device(Items(names), Name(member.school_class.title))


def needs_class_bar(access: GameAccess) -> bool:
    """A pupil's current class game hears of pauses and new rounds through its own poll."""
    member = access.visitor.member
    return not (member and member.is_current(access.match.id))
