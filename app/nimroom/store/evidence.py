"""What pupils' moves have shown: each pupil's recent choices, and the class's hard positions."""

import json
from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, select

from nimroom.learning.mastery import Attempt, remember
from nimroom.rules.setup import Setup, parse_setup
from nimroom.store.query import Query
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
_RECENT = Query(
    select(skills.c.recent)
    .select_from(pupils.outerjoin(skills, _THIS_SKILL))
    .where(pupils.c.id == bindparam("pupil"))
)
_SAVE_RECENT = Query(
    lambda insert: insert(skills).on_conflict_do_update(
        index_elements=["pupil_id", "game"], set_={"recent": insert(skills).excluded.recent}
    )
)
_COUNT_TRY = Query(
    lambda insert: insert(trouble).on_conflict_do_update(
        index_elements=["class_id", "place"],
        set_={
            name: trouble.c[name] + insert(trouble).excluded[name] for name in ("tries", "wrong")
        },
    )
)
_OF_CLASS = Query(select(skills).join(pupils).where(pupils.c.class_id == bindparam("of")))


def _attempts(text: str | None) -> list[Attempt]:
    return [Attempt(*item) for item in json.loads(text or "[]")]


def record(connection: Connection, evidence: Evidence) -> None:
    """The class must be locked."""
    attempt, game = evidence.attempt, evidence.faced.rules.key
    row = _RECENT.first(connection, pupil=evidence.pupil_id, key=game)
    if row is None:
        return  # the pupil has just been removed
    recent = json.dumps(remember(_attempts(row.recent), attempt))
    _SAVE_RECENT.run(connection, pupil_id=evidence.pupil_id, game=game, recent=recent)
    _COUNT_TRY.run(
        connection,
        class_id=evidence.class_id,
        place=attempt.place,
        setup=json.dumps(evidence.faced.fields()),
        tries=1,
        wrong=int(not attempt.kept),
    )


def recent_attempts(connection: Connection, class_id: str) -> dict[str, dict[str, list[Attempt]]]:
    """By game, then by pupil."""
    found: dict[str, dict[str, list[Attempt]]] = defaultdict(dict)
    for pupil_id, game, recent in _OF_CLASS.all(connection, of=class_id):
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
