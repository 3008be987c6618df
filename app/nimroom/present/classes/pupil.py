"""The teacher's page about one pupil."""

from dataclasses import dataclass
from math import ceil

from nimroom.rules.message import Name
from nimroom.store.classes import SchoolClass
from nimroom.store.pupils import Pupil


@dataclass(frozen=True)
class ReturnCode:
    code: str
    minutes_left: int


@dataclass(frozen=True)
class PupilPage:
    class_id: str
    title: Name
    pupil_id: str
    name: Name
    return_code: ReturnCode | None


def pupil_page(school_class: SchoolClass, pupil: Pupil, now: int) -> PupilPage:
    minutes = ceil((pupil.return_expires - now) / 60)
    code = ReturnCode(pupil.return_code, minutes) if pupil.return_code and minutes > 0 else None
    return PupilPage(school_class.id, Name(school_class.title), pupil.id, Name(pupil.name), code)
