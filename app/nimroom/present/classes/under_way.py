"""The dashboard's lines about what the class has been given to do, besides its round."""

from typing import NamedTuple

from nimroom.actions.classes.overview import Overview
from nimroom.learning.focus import Destination
from nimroom.present.links import Url, url
from nimroom.present.questions import question_words
from nimroom.present.studying.assignment import numbered_title
from nimroom.rules.message import Message, Value, message, plural
from nimroom.store.assignments import Turnout

_LATEST_ASSIGNMENTS = 3
_SENT = {
    Destination.MAP: message("The class's map"),
    Destination.VALUES: message("The row of values"),
    Destination.PUZZLE: message("The class's puzzle"),
}


class UnderWay(NamedTuple):
    title: Value
    url: Url
    news: Message


def finished_so_far(turnout: Turnout, class_size: int) -> Message:
    pupils = class_size if turnout.chosen is None else turnout.chosen
    return plural(
        "%(count)s of %(pupils)s has finished",
        "%(count)s of %(pupils)s have finished",
        turnout.finished,
        pupils=pupils,
    )


def answers_so_far(count: int) -> Message:
    return plural("%(count)s answer", "%(count)s answers", count)


def under_way(overview: Overview) -> tuple[UnderWay, ...]:
    class_id, lines = overview.school_class.id, []
    if (sent := overview.school_class.sent(overview.now)) and sent.to in _SENT:
        page = url("activities.places", class_id=class_id)
        lines.append(UnderWay(_SENT[sent.to], page, message("everyone has been sent there")))
    if overview.question:
        question, count = overview.question
        page = url("activities.questions", class_id=class_id)
        lines.append(UnderWay(question_words(question.text), page, answers_so_far(count)))
    for turnout in overview.assignments[::-1][:_LATEST_ASSIGNMENTS]:
        page = url("assignments.show", class_id=class_id, assignment_id=turnout.assignment.id)
        news = finished_so_far(turnout, len(overview.pupils))
        lines.append(UnderWay(numbered_title(turnout.assignment), page, news))
    return tuple(lines)
