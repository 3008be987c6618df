"""What a player is shown before the first move can be made."""

from dataclasses import dataclass

from nimroom.actions.playing.access import GameAccess
from nimroom.actions.playing.opening import most_to_set
from nimroom.match.status import Status
from nimroom.present.address import Address
from nimroom.present.board import MoveTarget
from nimroom.present.links import Url, url
from nimroom.rules.message import Message
from nimroom.rules.notation import format_position
from nimroom.rules.seat import Seat, other


@dataclass(frozen=True)
class Invitation:
    link: Url
    code: str
    address: Address
    kind: str = "invitation"


@dataclass(frozen=True)
class SettingPiles:
    target: MoveTarget
    label: Message
    position: str
    most: int
    kind: str = "piles"


@dataclass(frozen=True)
class ChoosingStarter:
    target: MoveTarget
    own_seat: Seat
    other_seat: Seat
    kind: str = "starter"


Opening = Invitation | SettingPiles | ChoosingStarter


def opening(access: GameAccess, address: Address | None) -> Opening | None:
    match, game, seat = access.match, access.match.game, access.match.awaited
    if match.status is Status.WAITING and access.seats and access.shared and address:
        link = url("invitations.show", game_id=match.id).at(address.url)
        return Invitation(link, access.shared.invite_code or "", address)
    if match.turn or not (seat and access.can_play and access.is_awaited):
        return None
    if match.status is Status.SETTING:
        target = MoveTarget(url("games.set_piles", game_id=match.id), {"ply": match.ply})
        label = game.rules.wording.position_label
        return SettingPiles(target, label, format_position(game.position), most_to_set(game.setup))
    target = MoveTarget(url("games.choose_starter", game_id=match.id), {"ply": match.ply})
    return ChoosingStarter(target, seat, other(seat))
