"""The link that takes a pupil where the teacher has sent the class."""

from typing import NamedTuple

from nimroom.actions.studying.following import has_followed, latest_send, sent_to
from nimroom.actions.visitor import Visitor
from nimroom.learning.focus import Destination, Sent
from nimroom.present.links import Url, url
from nimroom.present.studying.puzzle import puzzle_url
from nimroom.rules.message import Message, message
from nimroom.rules.setup import state_fields
from nimroom.store.classes import SchoolClass

_LABELS = {
    Destination.MAP: message("Go to the class's map"),
    Destination.VALUES: message("Go to the row of values"),
    Destination.PUZZLE: message("Go to the class's puzzle"),
    Destination.ASSIGNMENT: message("Go to your assignment"),
    Destination.QUESTION: message("Answer your teacher's question"),
}


class SentLink(NamedTuple):
    to: Destination
    label: Message
    url: Url
    is_new: bool  # they haven't been there yet


def sent_link(visitor: Visitor) -> SentLink | None:
    """A class game that is in play comes first."""
    member, sent = visitor.member, sent_to(visitor)
    if not (member and sent) or member.is_due_at_game(visitor.now) or member.school_class.paused:
        return None
    # A page follows only a link that it hasn't seen, so each send has its own address.
    target = url("tasks.follow", send=latest_send(member, visitor.now))
    return SentLink(sent.to, _LABELS[sent.to], target, not has_followed(visitor))


def destination(school_class: SchoolClass, sent: Sent) -> Url:
    rules = school_class.rules
    if sent.to is Destination.ASSIGNMENT:
        return url("tasks.show", assignment_id=sent.target)
    if sent.to is Destination.QUESTION or not rules:
        return url("tasks.teachers_question")
    if sent.to is Destination.MAP:
        return url("explorer.show", **state_fields(rules.rules, rules.start))
    if sent.to is Destination.VALUES:
        return url("values.show", **state_fields(rules.rules, rules.start))
    return puzzle_url(rules.rules.key, sent.rung, sent.number, rules)
