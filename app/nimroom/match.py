"""A game as the site holds it: with its players, hints, undo and the other ways it can end."""

from dataclasses import dataclass, replace
from enum import StrEnum

from nimroom.rules.errors import IllegalMove, NimroomError
from nimroom.rules.game import Game, game_over, other
from nimroom.rules.notation import Move
from nimroom.rules.setup import Setup

VIEWS = ("rows", "columns", "numbers")
OPPONENTS = ("human", "computer", "friend")
COMPUTER_NAME = "Computer"
COMPUTER_SEAT = 2
NUDGE, FULL_HINT = 1, 2


class Stage(StrEnum):
    WAITING = "waiting"  # for someone to accept the invitation
    SETTING = "setting"  # one player sets the piles
    CHOOSING = "choosing"  # the other chooses who starts
    PLAYING = "playing"


class Mark(StrEnum):
    OWN = "."
    HINTED = "h"
    COMPUTER = "c"


@dataclass(frozen=True)
class Match:
    id: str
    game: Game
    names: tuple[str, str]
    opponent: str = "human"
    level: str = "perfect"
    origin: str = ""  # "study" from a review, map or puzzle; "challenge" from a ladder
    stage: str = Stage.PLAYING
    chooser: int = 1
    ply: int = 0  # rises with every change to the board, so it never repeats
    marks: str = ""  # a Mark for each move
    hint: int = 0  # how much help the player to move has had
    undone: bool = False
    stopped: str = ""  # "resigned", "awarded" or "cancelled"
    stopped_winner: int | None = None
    earlier_score: tuple[int, int] = (0, 0)
    return_leg_due: bool = False
    rematch_asker: int | None = None
    next_id: str = ""
    touched: int = 0

    @property
    def over(self) -> bool:
        return bool(self.stopped) or self.game.outcome is not None

    @property
    def winner(self) -> int | None:
        return self.stopped_winner if self.stopped else self.game.winner

    @property
    def turn(self) -> int | None:
        return self.game.turn if self.stage == Stage.PLAYING and not self.stopped else None

    @property
    def awaited(self) -> int | None:
        """The player whom the game is waiting for, even before its first move."""
        if self.stopped or self.stage not in (Stage.SETTING, Stage.CHOOSING):
            return self.turn
        return self.chooser if self.stage == Stage.CHOOSING else other(self.chooser)

    @property
    def score(self) -> tuple[int, int]:
        winner = self.winner
        return self.earlier_score[0] + (winner == 1), self.earlier_score[1] + (winner == 2)

    @property
    def undo_length(self) -> int | None:
        """How many moves an undo would leave, or None if there is nothing to take back."""
        for index in reversed(range(len(self.game.moves))):
            if not self.is_computer(self.game.mover(index)):
                return index
        return None

    def is_computer(self, seat: int | None) -> bool:
        return self.opponent == "computer" and seat == COMPUTER_SEAT

    def check_in_play(self) -> None:
        if self.over:
            raise game_over()
        if self.stage != Stage.PLAYING:
            raise IllegalMove("This game hasn't begun yet, so you can't move.", "not-begun")

    def moved(self, move: Move | str, by_computer: bool = False) -> "Match":
        self.check_in_play()
        mark = Mark.COMPUTER if by_computer else Mark.HINTED if self.hint else Mark.OWN
        game = self.game.play(move)
        return replace(self, game=game, marks=self.marks + mark, hint=0, ply=self.ply + 1)

    def taken_back(self) -> "Match":
        length = self.undo_length
        if length is None:
            raise NimroomError("You have no move to take back yet.", "nothing-to-undo")
        game, marks = self.game.rewound(length), self.marks[:length]
        return replace(self, game=game, marks=marks, hint=0, undone=True, ply=self.ply + 1)

    def hinted(self) -> "Match":
        self.check_in_play()
        return replace(self, hint=min(self.hint + 1, FULL_HINT))

    def with_piles(self, setup: Setup) -> "Match":
        return replace(self, game=Game.begin(setup), stage=Stage.CHOOSING, ply=self.ply + 1)

    def with_starter(self, first: int) -> "Match":
        game = Game.begin(self.game.setup, first)
        return replace(self, game=game, stage=Stage.PLAYING, ply=self.ply + 1)

    def named(self, seat: int, name: str) -> "Match":
        return replace(self, names=(name, self.names[1]) if seat == 1 else (self.names[0], name))

    def stop(self, how: str, winner: int | None = None) -> "Match":
        if self.over:
            raise NimroomError("This game is already over.", "game-over")
        return replace(self, stopped=how, stopped_winner=winner, hint=0)

    def successor(self, new_id: str) -> "Match":
        """The next game between the same players, with the start swapped."""
        game = Game.begin(self.game.setup, other(self.game.first))
        origin = "study" if self.origin else ""
        return Match(
            new_id, game, self.names, self.opponent, self.level, origin, earlier_score=self.score
        )
