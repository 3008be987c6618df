"""What a class's dashboard, projector page and CSV show, in five queries whatever its size."""

from dataclasses import dataclass

from nimroom.actions.classes import require_class
from nimroom.actions.visitor import Visitor
from nimroom.classroom.standings import Standing, standings
from nimroom.learning.mastery import Mastery, assess
from nimroom.learning.progress import Ladder
from nimroom.rules.catalogue import KEYS
from nimroom.store import evidence, games, pupils
from nimroom.store.classes import SchoolClass
from nimroom.store.evidence import HardPosition
from nimroom.store.games import SharedGame
from nimroom.store.pupils import Pupil

STALLED_AFTER_SECONDS = 60
_HARD_POSITIONS = 12


@dataclass(frozen=True)
class Overview:
    school_class: SchoolClass
    pupils: dict[str, Pupil]
    games: list[SharedGame]  # of the latest round
    standings: list[Standing]
    mastery: dict[str, dict[str, Mastery]]  # by game, then by pupil
    now: int

    @property
    def going(self) -> int:
        return sum(not game.match.over for game in self.games)

    def has_stalled(self, game: SharedGame) -> bool:
        idle = self.now - game.match.touched
        return not game.match.over and not self.school_class.paused and idle > STALLED_AFTER_SECONDS

    def is_offline(self, pupil_id: str | None) -> bool:
        return pupil_id in self.pupils and not self.pupils[pupil_id].is_online(self.now)

    def set_puzzles_solved(self, pupil_id: str) -> int:
        chosen = self.school_class.puzzles
        ladder = Ladder(**self.pupils[pupil_id].ladder_data().get(chosen["game"], {}))
        return sum(map(bool, ladder.set_answers(chosen["rung"], chosen["first"]).values()))


def overview(visitor: Visitor, class_id: str) -> Overview:
    with visitor.database.read() as connection:
        school_class = require_class(connection, class_id)
        roll = {pupil.id: pupil for pupil in pupils.of_class(connection, class_id)}
        latest = games.of_round(connection, class_id, school_class.round)
        results = games.results(connection, class_id)
        attempts = evidence.recent_attempts(connection, class_id)
    # A fixed order, so that no board jumps about while the teacher is watching it.
    latest.sort(key=lambda game: (game.match.names, sum(game.match.earlier_score), game.match.id))
    mastery = {
        game: {pupil: assess(recent) for pupil, recent in attempts[game].items()}
        for game in KEYS
        if game in attempts
    }
    table = standings({pupil.id: pupil.name for pupil in roll.values()}, results)
    return Overview(school_class, roll, latest, table, mastery, visitor.now)


def hard_positions(visitor: Visitor, class_id: str) -> list[HardPosition]:
    with visitor.database.read() as connection:
        return evidence.hardest_positions(connection, class_id, _HARD_POSITIONS)


def results_rows(view: Overview) -> list[list[str | int]]:
    """A header, then a row a pupil."""
    parts = ("strategy", "positions", "kept_percent", "guessing_percent")
    rows: list[list[str | int]] = [
        [
            "name",
            "played",
            "won",
            "lost",
            "rank",
            *(f"{g}_{p}" for g in view.mastery for p in parts),
        ]
    ]
    for line in view.standings:
        rows.append([line.name, line.played, line.won, line.lost, line.rank])
        for by_pupil in view.mastery.values():
            found = by_pupil.get(line.pupil_id) or assess([])
            shares = [
                round(100 * s) if found.positions else "" for s in (found.kept, found.guessing)
            ]
            rows[-1] += [found.words, found.positions, *shares]
    return rows
