"""What a class's dashboard, projector page and results are made from."""

from dataclasses import dataclass

from nimroom.actions.classes.access import load_class
from nimroom.actions.visitor import Visitor
from nimroom.classroom.standings import Standing, standings
from nimroom.learning.mastery import Mastery, assess
from nimroom.learning.progress import Ladder, PuzzleSet
from nimroom.rules.catalogue import KEYS
from nimroom.store import evidence, games, ladders, pupils
from nimroom.store.classes import SchoolClass
from nimroom.store.evidence import Mistake
from nimroom.store.games import SharedGame
from nimroom.store.pupils import Pupil

STALLED_AFTER_SECONDS = 60
_MISTAKES_SHOWN = 12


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

    def mastery_of(self, pupil_id: str, variant: str) -> Mastery:
        return self.mastery[variant].get(pupil_id) or assess([])

    def solved(self, pupil_id: str, puzzles: PuzzleSet) -> int:
        ladder = ladders.of_pupil(self.pupils[pupil_id]).get(puzzles.variant, Ladder())
        return sum(map(bool, ladder.set_answers(puzzles).values()))


def overview(visitor: Visitor, class_id: str) -> Overview:
    """Five queries, whatever the size of the class."""
    with visitor.database.read() as connection:
        school_class = load_class(connection, visitor, class_id)
        roster = {pupil.id: pupil for pupil in pupils.of_class(connection, class_id)}
        latest = games.of_round(connection, class_id, school_class.round)
        results = games.results(connection, class_id)
        attempts = evidence.recent_attempts(connection, class_id)
    latest.sort(key=_steady_order)
    mastery = {
        variant: {pupil: assess(recent) for pupil, recent in attempts[variant].items()}
        for variant in KEYS
        if variant in attempts
    }
    table = standings({pupil.id: pupil.name for pupil in roster.values()}, results)
    return Overview(school_class, roster, latest, table, mastery, visitor.now)


def _steady_order(game: SharedGame) -> tuple[list[str], int, str]:
    """So that no board jumps about while the teacher is watching it."""
    match = game.match
    return [str(name) for name in match.names], sum(match.series.earlier_score), match.id


def common_mistakes(visitor: Visitor, class_id: str) -> tuple[SchoolClass, list[Mistake]]:
    with visitor.database.read() as connection:
        school_class = load_class(connection, visitor, class_id)
        return school_class, evidence.commonest_mistakes(connection, class_id, _MISTAKES_SHOWN)
