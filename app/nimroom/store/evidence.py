"""What pupils' moves have shown: each pupil's recent choices, and the class's hard positions."""

import json
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from typing import Any

from sqlalchemy import Connection, bindparam, insert, select, update

from nimroom.learning.mastery import Attempt, remember
from nimroom.rules.setup import Setup, parse_setup
from nimroom.store.database import upsert_builder
from nimroom.store.tables import pupils, skills, trouble


@dataclass(frozen=True)
class Evidence:
    pupil_id: str
    class_id: str
    faced: Setup  # starts at the position that the pupil faced
    attempt: Attempt


@dataclass(frozen=True)
class HardPosition:
    setup: Setup
    tries: int
    wrong: int


_THIS_SKILL = (skills.c.pupil_id == bindparam("pupil")) & (skills.c.game == bindparam("key"))
_RECENT = (
    select(skills.c.recent)
    .select_from(pupils.outerjoin(skills, _THIS_SKILL))
    .where(pupils.c.id == bindparam("pupil"))
)
_SAVE_RECENT = update(skills).where(_THIS_SKILL)
_OF_CLASS = select(skills).join(pupils).where(pupils.c.class_id == bindparam("of"))


@cache
def _count_try(dialect: str) -> Any:
    statement = upsert_builder(dialect)(trouble)
    sums = {name: trouble.c[name] + statement.excluded[name] for name in ("tries", "wrong")}
    return statement.on_conflict_do_update(index_elements=["class_id", "place"], set_=sums)


def _attempts(text: str | None) -> list[Attempt]:
    return [Attempt(*item) for item in json.loads(text or "[]")]


def record(connection: Connection, evidence: Evidence) -> None:
    """The class must be locked."""
    attempt, game = evidence.attempt, evidence.faced.rules.key
    where = {"pupil": evidence.pupil_id, "key": game}
    row = connection.execute(_RECENT, where).first()
    if row is None:
        return  # the pupil has just been removed
    recent = {"recent": json.dumps(remember(_attempts(row.recent), attempt))}
    if row.recent:
        connection.execute(_SAVE_RECENT, where | recent)
    else:
        connection.execute(insert(skills), {"pupil_id": evidence.pupil_id, "game": game, **recent})
    counts = {"tries": 1, "wrong": int(not attempt.kept)}
    place = {"class_id": evidence.class_id, "place": attempt.place}
    setup = {"setup": json.dumps(evidence.faced.fields())}
    connection.execute(_count_try(connection.dialect.name), place | setup | counts)


def recent_attempts(connection: Connection, class_id: str) -> dict[str, dict[str, list[Attempt]]]:
    """By game, then by pupil."""
    found: dict[str, dict[str, list[Attempt]]] = defaultdict(dict)
    for pupil_id, game, recent in connection.execute(_OF_CLASS, {"of": class_id}):
        found[game][pupil_id] = _attempts(recent)
    return dict(found)


def hardest_positions(connection: Connection, class_id: str, most: int) -> list[HardPosition]:
    query = (
        select(trouble)
        .where(trouble.c.class_id == class_id, trouble.c.wrong > 0)
        .order_by(trouble.c.wrong.desc(), trouble.c.tries, trouble.c.place)
        .limit(most)
    )
    rows = connection.execute(query)
    return [HardPosition(parse_setup(json.loads(row.setup)), row.tries, row.wrong) for row in rows]
