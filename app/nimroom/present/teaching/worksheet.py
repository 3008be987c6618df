"""A worksheet to print, with its answer key."""

from dataclasses import dataclass
from random import Random

from nimroom.learning.maps import draw_map
from nimroom.learning.worksheet import make_questions
from nimroom.present.board import Picture, picture
from nimroom.present.rule import Rule, rule_of
from nimroom.present.setup_form import SetupForm
from nimroom.present.studying.map import DrawnMap, Filling, drawn_map
from nimroom.present.why import Why, why
from nimroom.rules.message import Message, message
from nimroom.rules.notation import format_position
from nimroom.rules.setup import Setup
from nimroom.rules.wording import Voice


@dataclass(frozen=True)
class SheetQuestion:
    position: str
    picture: Picture
    winning_moves: dict[str, Message]  # in words, by their notation


@dataclass(frozen=True)
class Sheet:
    rule: Rule
    version: str
    start: str
    questions: list[SheetQuestion]
    map_task: Message
    blank_map: DrawnMap
    answer_map: DrawnMap
    why: Why


@dataclass(frozen=True)
class WorksheetPage:
    setup: SetupForm
    version: str
    sheet: Sheet | None  # None when the setup was refused


def sheet(setup: Setup, version: int) -> Sheet:
    rules, source = setup.rules, draw_map(setup.rules, setup.start)
    questions = [
        SheetQuestion(
            format_position(question.position),
            picture(rules, question.state),
            {
                str(move): rules.wording.move(move, question.position, Voice.DO)
                for move in question.winning_moves
            },
        )
        for question in make_questions(setup, Random(version))
    ]
    task = message("Write L wherever the player to move loses.")
    return Sheet(
        rule_of(rules),
        str(version),
        format_position(setup.position),
        questions,
        source.of_moves.task_on_paper if source.of_moves else task,
        drawn_map(source, Filling.BLANK),
        drawn_map(source, Filling.ANSWERS),
        why(rules, setup.start),
    )
