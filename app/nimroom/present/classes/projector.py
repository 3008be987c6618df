"""The page for the big screen: how to join, and who has."""

from dataclasses import dataclass

from nimroom.actions.classes.overview import Overview
from nimroom.present.address import Address
from nimroom.present.classes.polled import Polled, polled
from nimroom.present.links import Url, url
from nimroom.rules.message import Message, Name, in_context, message, plural


@dataclass(frozen=True)
class Leader:
    rank: int
    name: Name
    won: int


@dataclass(frozen=True)
class Room:
    facts: list[Message]
    leaders: list[Leader] | None  # None while standings are kept off the projector
    names: dict[str, Name]  # by pupil


@dataclass(frozen=True)
class ProjectorPage:
    class_id: str
    title: Name
    code: str
    address: Address
    to_type: Url
    to_scan: Url
    can_set_address: bool
    asks_for_address: bool
    region: Polled[Room]


def projector_region(overview: Overview) -> Polled[Room]:
    school_class = overview.school_class
    names = {pupil.id: Name(pupil.name) for pupil in overview.here}
    facts = [plural("%(count)s pupil here", "%(count)s pupils here", len(names))]
    if school_class.is_picking(overview.now):
        facts.append(message("type the code, then tap your name"))
    if school_class.locked:
        facts.append(message("joining is locked"))
    if school_class.paused:
        facts.append(in_context("a class", "paused"))
    elif going := overview.going_this_lesson:
        facts.append(
            plural(
                "round %(round)s, %(count)s game going",
                "round %(round)s, %(count)s games going",
                going,
                round=school_class.round,
            )
        )
    leaders = None
    if school_class.show_standings and school_class.round:
        leaders = [
            Leader(line.rank, Name(line.name), line.won)
            for line in overview.standings
            if line.played or line.pupil_id in names
        ]
    return polled("projector", overview, Room(facts, leaders, names))


def projector_page(
    overview: Overview, address: Address, was_refused: bool, is_owner: bool
) -> ProjectorPage:
    school_class = overview.school_class
    to_scan = url("pupils.join_form", code=school_class.code, key=school_class.join_key)
    return ProjectorPage(
        school_class.id,
        Name(school_class.title),
        school_class.code,
        address,
        to_type=url("pupils.join_form").at(address.url.removeprefix("http://")),
        to_scan=to_scan.at(address.url),
        can_set_address=address.is_guess and is_owner,
        asks_for_address=was_refused or address.problem is not None,
        region=projector_region(overview),
    )
