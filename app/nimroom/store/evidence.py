"""What pupils' moves have shown: each pupil's recent choices, and the class's mistakes."""

from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, insert, select, update

from nimroom.learning.mastery import Attempt, remember
from nimroom.rules.setup import Setup
from nimroom.store.decoding import from_json, stored_setup, to_json
from nimroom.store.errors import Damaged
from nimroom.store.lookup import Lookup
from nimroom.store.tables import mistakes, pupils, skills


@dataclass(frozen=True)
class Evidence:
    pupil_id: str
    class_id: str
    faced: Setup  # starts at the position that the pupil faced
    attempt: Attempt


@dataclass(frozen=True)
class Mistake:
    setup: Setup
    tries: int
    wrong: int


_THIS_SKILL = (skills.c.pupil_id == bindparam("pupil")) & (skills.c.game == bindparam("variant"))
_RECENT = Lookup(
    select(skills.c.recent)
    .select_from(pupils.outerjoin(skills, _THIS_SKILL))
    .where(pupils.c.id == bindparam("pupil"))
)
_SAVE_RECENT = update(skills).where(_THIS_SKILL)
_COUNT_TRY = (
    update(mistakes)
    .where(mistakes.c.class_id == bindparam("of"), mistakes.c.place == bindparam("position_key"))
    .values(tries=mistakes.c.tries + 1, wrong=mistakes.c.wrong + bindparam("slips"))
)
_OF_CLASS = select(skills).join(pupils).where(pupils.c.class_id == bindparam("of"))


def _attempts(text: str) -> list[Attempt]:
    attempts = from_json(text, list[Attempt], "A pupil's recent moves")
    if not all(0 < attempt.chance <= 1 for attempt in attempts):
        raise Damaged("A pupil's recent moves")
    return attempts


def record(connection: Connection, evidence: Evidence) -> None:
    """The class must be locked."""
    attempt, variant = evidence.attempt, evidence.faced.rules.key
    skill = {"pupil": evidence.pupil_id, "variant": variant}
    row = _RECENT.row(connection, **skill)
    if row is None:
        return  # the pupil has just been removed
    [earlier] = row
    recent = to_json(remember(_attempts(earlier or "[]"), attempt))
    if earlier is None:
        first = {"pupil_id": evidence.pupil_id, "game": variant, "recent": recent}
        connection.execute(insert(skills), first)
    else:
        connection.execute(_SAVE_RECENT, skill | {"recent": recent})
    _count_try(connection, evidence)


def _count_try(connection: Connection, evidence: Evidence) -> None:
    class_id, key = evidence.class_id, evidence.attempt.position_key
    slips = int(not evidence.attempt.kept)
    counted = connection.execute(_COUNT_TRY, {"of": class_id, "position_key": key, "slips": slips})
    if not counted.rowcount:
        setup = to_json(evidence.faced.fields())
        row = {"class_id": class_id, "place": key, "setup": setup, "tries": 1, "wrong": slips}
        connection.execute(insert(mistakes), row)


def recent_attempts(connection: Connection, class_id: str) -> dict[str, dict[str, list[Attempt]]]:
    """By game, then by pupil."""
    found: dict[str, dict[str, list[Attempt]]] = defaultdict(dict)
    for pupil_id, variant, recent in connection.execute(_OF_CLASS, {"of": class_id}).all():
        found[variant][pupil_id] = _attempts(recent)
    return dict(found)


def commonest_mistakes(connection: Connection, class_id: str, most: int | None) -> list[Mistake]:
    query = (
        select(*mistakes.c["setup", "tries", "wrong"])
        .where(mistakes.c.class_id == class_id, mistakes.c.wrong > 0)
        .order_by(mistakes.c.wrong.desc(), mistakes.c.tries, mistakes.c.place)
        .limit(most)
    )
    return [
        Mistake(stored_setup(from_json(setup, dict[str, str], "A common mistake")), tries, wrong)
        for setup, tries, wrong in connection.execute(query)
    ]
