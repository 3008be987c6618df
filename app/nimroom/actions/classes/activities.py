"""What the class has made of a map or a question, for its teacher and the projector."""

from nimroom.actions.visitor import Visitor
from nimroom.learning.maps import map_key
from nimroom.store import marks, questions
from nimroom.store.classes import SchoolClass
from nimroom.store.marks import Marks


def class_marks(visitor: Visitor, school_class: SchoolClass) -> list[Marks]:
    """Each pupil's, under the class's rules. The class must have come from `load_class`."""
    if not (setup := school_class.rules):
        return []
    with visitor.database.read() as connection:
        return marks.of_class(connection, school_class.id, map_key(setup.rules, setup.start))


def shown_replies(visitor: Visitor, question_id: str) -> list[str]:
    """Only those that the teacher has picked, in an order that says nothing of who wrote them."""
    with visitor.database.read() as connection:
        return sorted(
            each.text for each in questions.replies_to(connection, question_id) if each.shown
        )
