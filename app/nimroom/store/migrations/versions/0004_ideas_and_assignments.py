"""Assignments, marks, questions, and evidence that says which idea it is about."""

import json
import logging
import secrets
from collections import defaultdict
from math import log
from typing import Any

import sqlalchemy as sa
from alembic import op

from nimroom.learning.mastery import Attempt, judge
from nimroom.learning.progress import Ladder
from nimroom.learning.puzzles import LAST_NUMBER, RUNGS, make_puzzle
from nimroom.rules.catalogue import VARIANTS
from nimroom.store.decoding import from_data, from_json, stored_setup
from nimroom.store.errors import Damaged

revision = "0004"
down_revision = "0003"

_SET_SIZE = 5
_log = logging.getLogger(__name__)


def _part_of(table: str, name: str, **options: Any) -> sa.Column[str]:
    return sa.Column(name, sa.Text(), sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), **options)


def _columns(**kinds: sa.types.TypeEngine[Any]) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in kinds.items()]


def _rows(query: str) -> list[Any]:
    return list(op.get_bind().execute(sa.text(query)))


def _run(statement: str, **values: object) -> None:
    op.get_bind().execute(sa.text(statement), values)


def upgrade() -> None:
    text, time, number, switch = sa.Text(), sa.BigInteger(), sa.Integer(), sa.Boolean()
    for table, name, kind, default in (
        ("classes", "focus", text, "'{}'"),
        ("classes", "plan_place", text, "'{}'"),
        ("pupils", "checkup_until", time, "0"),
        ("skills", "played_at", time, "0"),
        ("skills", "lessons", text, "'[]'"),
        ("skills", "carried", text, "''"),
        ("trouble", "move", text, "''"),
    ):
        op.add_column(table, sa.Column(name, kind, nullable=False, server_default=sa.text(default)))
    op.create_table(
        "assignments",
        sa.Column("id", text, primary_key=True),
        _part_of("classes", "class_id", nullable=False, index=True),
        *_columns(number=number, kind=text, setup=text, puzzles=text, set_at=time, due=text),
        *_columns(everyone=switch, closed=switch),
    )
    op.create_table(
        "work",
        _part_of("assignments", "assignment_id", primary_key=True),
        _part_of("pupils", "pupil_id", primary_key=True, index=True),
        *_columns(answers=text, finished_at=time),
    )
    op.create_table(
        "marks",
        _part_of("pupils", "pupil_id", primary_key=True),
        sa.Column("map", text, primary_key=True),
        *_columns(positions=text, touched=time),
    )
    op.create_table(
        "questions",
        sa.Column("id", text, primary_key=True),
        _part_of("classes", "class_id", nullable=False, index=True),
        *_columns(number=number, text=text, asked_at=time, closed=switch),
    )
    op.create_table(
        "replies",
        _part_of("questions", "question_id", primary_key=True),
        _part_of("pupils", "pupil_id", primary_key=True, index=True),
        *_columns(text=text, written_at=time, shown=switch),
    )
    _name_the_ideas(_judge_the_positions())
    for row in _rows("SELECT id, puzzles, active_at FROM classes"):
        try:
            _make_assignment(*row)
        except Damaged as damage:
            _log.warning("A class's puzzles are not carried over: %s", damage)
    # Not in batch mode: rebuilding a table in SQLite would delete the rows that refer to it.
    op.execute("ALTER TABLE classes DROP COLUMN puzzles")


def _judge_the_positions() -> dict[str, dict[str, Attempt]]:
    """Evidence holds only a position's key, but each key has its position among the mistakes.

    Returns them by pupil and old key. Keys change where an empty pile alters the game.
    """
    found: dict[str, dict[str, Attempt]] = defaultdict(dict)
    judged: dict[str, Attempt | None] = {}
    for class_id, place, pupil_id, fields in _rows(
        "SELECT class_id, place, pupil_id, setup FROM trouble"
    ):
        try:
            if fields not in judged:
                setup = stored_setup(from_json(fields, dict[str, str], "A common mistake"))
                judged[fields] = judge(setup.rules, setup.start, setup.start)
        except Damaged as damage:
            _log.warning("A position is left as it was: %s", damage)
        if attempt := judged.get(fields):
            found[pupil_id or class_id][place] = attempt
            if attempt.position_key != place:
                _run(
                    "UPDATE trouble SET place = :new "
                    "WHERE class_id = :class_id AND place = :old AND pupil_id = :pupil_id",
                    new=attempt.position_key,
                    old=place,
                    class_id=class_id,
                    pupil_id=pupil_id,
                )
    return found


def _name_the_ideas(judged: dict[str, dict[str, Attempt]]) -> None:
    for pupil_id, game, text, class_id, seen_at in _rows(
        "SELECT pupil_id, game, recent, class_id, seen_at FROM skills JOIN pupils ON id = pupil_id"
    ):
        try:
            recent = from_json(text, list[tuple[str, bool, float]], "A pupil's recent moves")
        except Damaged as damage:
            _log.warning("A pupil's evidence is left as it was: %s", damage)
            continue
        named = []
        for key, kept, chance in recent:
            known = judged[pupil_id].get(key) or judged[class_id].get(key)
            idea = (known.idea, known.setting) if known else ()
            named.append([known.position_key if known else key, kept, chance, *idea])
        _run(
            "UPDATE skills SET recent = :recent, played_at = :at, carried = :carried "
            "WHERE pupil_id = :pupil_id AND game = :game",
            recent=json.dumps(named),
            at=seen_at,
            carried=_earlier_verdict(recent),
            pupil_id=pupil_id,
            game=game,
        )


def _earlier_verdict(recent: list[tuple[str, bool, float]]) -> str:
    """What teachers have been told so far, where it was good news."""
    if len(recent) < 5 or not all(0 < chance <= 1 for _, _, chance in recent):
        return ""
    weighed = [(0.88**age, kept, chance) for age, (_, kept, chance) in enumerate(recent)]
    share = sum(weight * kept for weight, kept, _ in weighed) / sum(each[0] for each in weighed)
    log_odds = sum(w * log(0.9 / chance + 0.1 if kept else 0.1) for w, kept, chance in weighed)
    if share >= 0.85 and log_odds >= log(30):
        return "found"
    return "close" if log_odds >= log(3) else ""


def _make_assignment(class_id: str, stored: str, active_at: int) -> None:
    """A class had one set of puzzles, whose scores were in its pupils' ladders."""
    chosen = from_json(stored, dict[str, Any], "The set")
    if not chosen.get("game"):
        return
    given = [chosen.get(name) for name in ("game", "rung", "first")]
    game, rung, first = from_data(given, tuple[str, int, int], "The set")
    if game not in VARIANTS or not (1 <= rung <= RUNGS and 1 <= first <= LAST_NUMBER):
        raise Damaged("The set")
    puzzles = [make_puzzle(game, rung, number) for number in range(first, first + _SET_SIZE)]
    asked = [{"kind": puzzle.kind, "fields": puzzle.setup.fields()} for puzzle in puzzles]
    assignment_id = secrets.token_hex(8)
    _run(
        "INSERT INTO assignments VALUES "
        "(:id, :class_id, 1, 'puzzles', :setup, :puzzles, :at, '', true, false)",
        id=assignment_id,
        class_id=class_id,
        setup=json.dumps(stored_setup({"game": game}).fields()),
        puzzles=json.dumps(asked),
        at=active_at,
    )
    theirs = sa.text("SELECT id, ladders, seen_at FROM pupils WHERE class_id = :class_id")
    for pupil_id, ladders, seen_at in op.get_bind().execute(theirs, {"class_id": class_id}).all():
        ladder = from_json(ladders, dict[str, Ladder], "A pupil's ladder").get(game, Ladder())
        answers = [
            {"asked": question, "given": "", "right": ladder.answers[puzzle.key]}
            for puzzle, question in zip(puzzles, asked, strict=True)
            if puzzle.key in ladder.answers
        ]
        if answers:
            _run(
                "INSERT INTO work VALUES (:id, :pupil_id, :answers, :at)",
                id=assignment_id,
                pupil_id=pupil_id,
                answers=json.dumps(answers),
                at=(seen_at or active_at) if len(answers) == _SET_SIZE else 0,
            )
