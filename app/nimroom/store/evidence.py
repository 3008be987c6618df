"""What pupils' moves have shown: each pupil's recent choices, and the class's mistakes."""

from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update
from sqlalchemy.dialects import postgresql, sqlite

from nimroom.learning.mastery import Attempt, remember
from nimroom.rules.setup import Setup
from nimroom.store.decoding import from_json, stored_setup, to_json
from nimroom.store.direct import Change, Lookup
from nimroom.store.errors import Damaged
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
_SAVE_RECENT = Change(update(skills).where(_THIS_SKILL))
_COUNT_TRIES = {
    name: Change(
        (added := insert_into(mistakes)).on_conflict_do_update(
            index_elements=list(mistakes.primary_key),
            set_={
                column: mistakes.c[column] + added.excluded[column] for column in ("tries", "wrong")
            },
        )
    )
    for name, insert_into in (("sqlite", sqlite.insert), ("postgresql", postgresql.insert))
}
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
        _SAVE_RECENT.run(connection, skill | {"recent": recent})
    tried = {
        "class_id": evidence.class_id,
        "place": attempt.position_key,
        "pupil_id": evidence.pupil_id,
        "setup": to_json(evidence.faced.fields()),
        "tries": 1,
        "wrong": int(not attempt.kept),
    }
    _COUNT_TRIES[connection.dialect.name].run(connection, tried)


def merge(connection: Connection, class_id: str, kept: str, newer: str, older: str) -> None:
    """Gives `kept` the evidence of both records. It is one of `newer` and `older`."""
    merged = {}
    for variant, by_pupil in recent_attempts(connection, class_id).items():
        recent = by_pupil.get(older, [])
        for attempt in reversed(by_pupil.get(newer, [])):
            recent = remember(recent, attempt)
        merged[variant] = recent
    connection.execute(delete(skills).where(skills.c.pupil_id == kept))
    for variant, recent in merged.items():
        if recent:
            row = {"pupil_id": kept, "game": variant, "recent": to_json(recent)}
            connection.execute(insert(skills), row)
    extra = older if kept == newer else newer
    theirs = select(mistakes).where(mistakes.c.class_id == class_id, mistakes.c.pupil_id == extra)
    for tried in connection.execute(theirs).mappings().all():
        _COUNT_TRIES[connection.dialect.name].run(connection, {**tried, "pupil_id": kept})


def recent_attempts(connection: Connection, class_id: str) -> dict[str, dict[str, list[Attempt]]]:
    """By game, then by pupil."""
    found: dict[str, dict[str, list[Attempt]]] = defaultdict(dict)
    for pupil_id, variant, recent in connection.execute(_OF_CLASS, {"of": class_id}).all():
        found[variant][pupil_id] = _attempts(recent)
    return dict(found)


def commonest_mistakes(connection: Connection, class_id: str, most: int | None) -> list[Mistake]:
    all_tries, all_wrong = func.sum(mistakes.c.tries), func.sum(mistakes.c.wrong)
    query = (
        select(func.max(mistakes.c.setup), all_tries, all_wrong)
        .where(mistakes.c.class_id == class_id)
        .group_by(mistakes.c.place)
        .having(all_wrong > 0)
        .order_by(all_wrong.desc(), all_tries, mistakes.c.place)
        .limit(most)
    )
    return [
        Mistake(stored_setup(from_json(setup, dict[str, str], "A common mistake")), tries, wrong)
        for setup, tries, wrong in connection.execute(query)
    ]
