"""The checks that come before anything is stored as a pupil's own work."""

from nimroom.actions.errors import NotAllowed, NotNow
from nimroom.actions.visitor import Visitor
from nimroom.rules.message import Name, message
from nimroom.store.pupils import Member


def require_member(visitor: Visitor) -> Member:
    if not visitor.member:
        raise NotAllowed(message("Join your class first, with its code or your card."))
    return visitor.member


def check_drawn_for(visitor: Visitor, pupil_id: str) -> None:
    """A page left open on a shared device must not file its work under the next pupil's name."""
    member = visitor.member
    if pupil_id and not member:
        raise NotNow(message("That page was a pupil's, who is no longer signed in here."), "stale")
    if pupil_id and member and pupil_id != member.pupil.id:
        problem = message(
            "That page was someone else's, so nothing was saved. This device is now %(name)s's.",
            name=Name(member.pupil.name),
        )
        raise NotNow(problem, "stale")


def check_not_paused(member: Member) -> None:
    if member.school_class.paused:
        problem = message("Your teacher has paused the class. You can go on in a moment.")
        raise NotNow(problem, "paused")
