"""A teacher's questions. The site's own are stored in English, and shown in each language."""

from nimroom.learning.plan import Ask
from nimroom.learning.plans import PLANS
from nimroom.rules.message import UserText, Value, message

SUGGESTION = message("What is your rule?")
_ACTIVITIES = [step.activity for plan in PLANS.values() for step in plan.steps]
_SITES_OWN = {
    str(question): question
    for question in (SUGGESTION, *(each.question for each in _ACTIVITIES if isinstance(each, Ask)))
}


def question_words(stored: str) -> Value:
    return _SITES_OWN.get(stored) or UserText(stored)
