"""The teacher's question, as a pupil sees it."""

from dataclasses import dataclass

from nimroom.actions.classes.asking import LONGEST_SENTENCE
from nimroom.present.questions import question_words
from nimroom.rules.message import Value
from nimroom.store.questions import ClassQuestion


@dataclass(frozen=True)
class ReplyPage:
    question: Value | None  # None when no question is open
    fields: dict[str, str]
    reply: str  # their own
    longest: int = LONGEST_SENTENCE


def reply_page(found: tuple[ClassQuestion, str] | None, pupil_id: str) -> ReplyPage:
    if not found:
        return ReplyPage(None, {}, "")
    question, reply = found
    return ReplyPage(
        question_words(question.text), {"question": question.id, "pupil": pupil_id}, reply
    )
