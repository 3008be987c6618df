"""What a lesson plan needs to know of the class. Its steps are in `templates/lessons/`."""

from dataclasses import dataclass

from nimroom.learning.help_level import HelpLevel
from nimroom.present.forms import GAME_NAMES
from nimroom.present.links import Link, Url, url
from nimroom.rules.message import Message, Name, message, sentences
from nimroom.store.classes import SchoolClass

AGES = {
    "8-11": message("Ages 8 to 11"),
    "11-14": message("Ages 11 to 14"),
    "14-18": message("Ages 14 to 18"),
}
_TOLD = {
    HelpLevel.NOTHING: message("%(title)s is told: nothing."),
    HelpLevel.WINNER: message("%(title)s is told: who wins a position."),
    HelpLevel.MOVES: message("%(title)s is told: the winning moves."),
    HelpLevel.WHY: message("%(title)s is told: why the moves win."),
}


@dataclass(frozen=True)
class TaughtClass:
    id: str
    round: int
    paused: bool
    state: Message


@dataclass(frozen=True)
class LessonPage:
    ages: str
    ages_label: Message
    taught: TaughtClass | None  # without one, the plan has no buttons that act on a class
    choices: list[tuple[Name, Url]]


def lesson_url(ages: str, class_id: str | None) -> Url:
    if class_id:
        return url("materials.lesson", ages=ages, class_id=class_id)
    return url("materials.lesson", ages=ages)


def lesson_links(class_id: str | None = None) -> list[Link]:
    return [Link(label, lesson_url(ages, class_id)) for ages, label in AGES.items()]


def lesson_for_any_class(ages: str, classes: list[SchoolClass]) -> LessonPage:
    choices = [(Name(each.title), lesson_url(ages, each.id)) for each in classes]
    return LessonPage(ages, AGES[ages], None, choices)


def lesson_for_class(ages: str, school_class: SchoolClass) -> LessonPage:
    plan, state = school_class.plan, _TOLD[school_class.help_level]
    state = state.fill(title=Name(school_class.title))
    if school_class.round:
        playing = (
            message("Round %(round)s is %(game)s %(piles)s.", piles=plan["piles"])
            if "piles" in plan
            else message("Round %(round)s is %(game)s.")
        )
        state = sentences(
            state, playing.fill(round=school_class.round, game=GAME_NAMES[plan["game"]])
        )
    taught = TaughtClass(school_class.id, school_class.round, school_class.paused, state)
    return LessonPage(ages, AGES[ages], taught, [])
