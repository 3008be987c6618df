"""The class's rules, and going where the teacher has sent the class."""

from nimroom.actions.visitor import Visitor
from nimroom.learning.focus import Destination, Sent
from nimroom.rules.setup import Setup

FOLLOWED = "followed"  # in the session: the latest send that each pupil has followed


def class_rules(visitor: Visitor, variant: str | None = None) -> Setup | None:
    """For a pupil whose class is playing this game, or any game if none is named."""
    rules = visitor.member.school_class.rules if visitor.member else None
    return rules if rules and variant in (None, rules.rules.key) else None


def sent_to(visitor: Visitor) -> Sent | None:
    member = visitor.member
    sent = member.school_class.sent(visitor.now) if member else None
    return sent if member and sent and (not sent.only or member.pupil.id in sent.only) else None


def has_followed(visitor: Visitor) -> bool:
    member = visitor.member
    followed = visitor.session.get(FOLLOWED, {})
    return bool(member and followed.get(member.pupil.id) == member.school_class.focus.sends)


def note_arrival(visitor: Visitor, at: Destination, target: str = "") -> None:
    """Pages stop leading a pupil there once they have been, whichever way they came."""
    member, sent = visitor.member, sent_to(visitor)
    if member and sent and (sent.to, sent.target) == (at, target):
        latest = {member.pupil.id: member.school_class.focus.sends}
        visitor.session[FOLLOWED] = visitor.session.get(FOLLOWED, {}) | latest
