"""Making one record of a pupil who has two."""

from dataclasses import replace

from sqlalchemy import Connection

from nimroom.actions.classes.access import changing_class
from nimroom.actions.classes.latecomers import withdraw_games
from nimroom.actions.classes.roster import require_pupil
from nimroom.actions.playing.shared import save_shared
from nimroom.actions.visitor import Visitor
from nimroom.match.seats import Person, Unnamed
from nimroom.rules.errors import invalid
from nimroom.rules.message import message
from nimroom.store import assignments, evidence, games, ladders, marks, pupils, questions
from nimroom.store.pupils import Pupil


def merge_pupils(visitor: Visitor, class_id: str, kept_id: str, extra_id: str) -> None:
    """The kept record's name and card last. The device is the one that was used last."""
    with changing_class(visitor, class_id) as (connection, school_class):
        kept = require_pupil(connection, class_id, kept_id)
        roster = {pupil.id: pupil for pupil in pupils.of_class(connection, class_id)}
        if extra_id == kept_id or not (extra := roster.get(extra_id)):
            raise invalid("other", message("Choose the pupil's other record."), "missing")
        older, newer = sorted((kept, extra), key=lambda p: (p.device is not None, p.seen_at))
        if extra.is_here(visitor.now):  # the spare record is usually the one in the child's hand
            older, newer = kept, extra
        # One pupil can have only one game in play.
        if games.unfinished_of_holder(connection, newer.id):
            withdraw_games(connection, school_class, older.id)
        _move_games(connection, kept, extra)
        evidence.merge(connection, class_id, kept.id, newer.id, older.id)
        ladders.merge_into(connection, replace(older, id=kept.id), ladders.of_pupil(newer))
        assignments.merge(connection, class_id, kept.id, extra.id)
        marks.merge(connection, kept.id, extra.id, visitor.now)
        questions.merge(connection, kept.id, extra.id)
        in_play = games.unfinished_of_holder(connection, kept.id)
        rounds = [
            p.round for p in pupils.of_class(connection, class_id) if p.id in (kept_id, extra_id)
        ]
        pupils.remove(connection, extra)
        pupils.change(
            connection,
            kept.id,
            device=newer.device,
            seen_at=newer.seen_at,
            game_id=in_play[0].match.id if in_play else newer.game_id or older.game_id,
            round=max(rounds),
            checkup_until=newer.checkup_until,
        )


def _move_games(connection: Connection, kept: Pupil, extra: Pupil) -> None:
    for game in games.held_by(connection, extra.id):
        [seat] = game.holders.seats_of(extra.id)
        if kept.id in game.holders:  # a game against oneself counts for nobody
            match = game.match.with_player(seat, Unnamed.FORMER_PUPIL).decided(None)
        else:
            match = game.match.with_player(seat, Person(kept.name))
            game = replace(game, holders=game.holders.replacing(seat, kept.id))
        save_shared(connection, game, match)
