"""What surrounds every page: the site's links, and a pupil's class bar."""

from dataclasses import dataclass

from nimroom.actions.visitor import Visitor
from nimroom.present.links import Link, Poll, Url, url
from nimroom.rules.message import Name, message
from nimroom.store.pupils import Member

_FOR_EVERYONE = [
    Link(message("Play"), url("start.home")),
    Link(message("Puzzles"), url("puzzles.index")),
    Link(message("Explore"), url("explorer.show")),
]


@dataclass(frozen=True)
class ClassBar:
    pupil: Name
    title: Name
    paused: bool
    game: Url | None  # the class game that is waiting for them
    poll: Poll


def site_links(visitor: Visitor) -> list[Link]:
    """From the session alone, so that an error page can be drawn without the database."""
    is_pupil, links = "pupil" in visitor.session, list(_FOR_EVERYONE)
    if is_pupil:
        links.append(Link(message("My class"), url("pupils.lobby")))
    else:
        links.append(Link(message("Join"), url("pupils.join_form")))
    if "teacher" in visitor.session:
        links.append(Link(message("Teacher"), url("teacher.home")))
    elif not is_pupil:
        links.append(Link(message("Teacher"), url("teacher.login_form")))
    return links


def class_bar(member: Member) -> ClassBar:
    pupil, school_class = member.pupil, member.school_class
    return ClassBar(
        Name(pupil.name),
        Name(school_class.title),
        school_class.paused,
        url("games.show", game_id=pupil.game_id) if member.playing and pupil.game_id else None,
        Poll(url("pupils.bar_poll"), pupil.version),
    )
