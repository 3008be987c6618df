"""The class's rules, and going where the teacher has sent the class."""

from nimroom.actions.visitor import Visitor
from nimroom.learning.focus import Destination, Sent
from nimroom.rules.setup import Setup
from nimroom.store.pupils import Member

FOLLOWED = "followed"  # in the session: the latest send that each pupil has followed


def class_rules(visitor: Visitor, variant: str | None = None) -> Setup | None:
    """For a pupil whose class is playing this game, or any game if none is named."""
    rules = visitor.member.school_class.rules if visitor.member else None
    return rules if rules and variant in (None, rules.rules.key) else None


def sent_to(visitor: Visitor) -> Sent | None:
    """A chosen pupil goes to their own work first, and then has the class's link again."""
    if not (member := visitor.member):
        return None
    sent = member.school_class.sent(visitor.now)
    if sent and sent.only and member.pupil.id not in sent.only:
        sent = None
    group = member.school_class.group_sent(member.pupil.id, visitor.now)
    return (sent or group) if has_followed(visitor) else (group or sent)


def latest_send(member: Member, now: int) -> int | str:
    """It changes only when this pupil is sent somewhere."""
    group = member.school_class.group_sent(member.pupil.id, now)
    return f"{group.target}-{group.at}" if group else member.school_class.focus.sends


def has_followed(visitor: Visitor) -> bool:
    member = visitor.member
    followed = visitor.session.get(FOLLOWED, {})
    return bool(member and followed.get(member.pupil.id) == latest_send(member, visitor.now))


def note_arrival(visitor: Visitor, at: Destination, target: str = "") -> None:
    """Pages stop leading a pupil there once they have been, whichever way they came."""
    member, sent = visitor.member, sent_to(visitor)
    if member and sent and (sent.to, sent.target) == (at, target):
        latest = {member.pupil.id: latest_send(member, visitor.now)}
        visitor.session[FOLLOWED] = visitor.session.get(FOLLOWED, {}) | latest
