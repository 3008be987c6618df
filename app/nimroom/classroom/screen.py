"""What the teacher has chosen for the projector. The rest follows the lesson by itself."""

from dataclasses import dataclass, replace

LONGEST_TIMER_MINUTES = 90


@dataclass(frozen=True)
class Screen:
    joining: bool = False  # it shows how to join, whatever the round is doing
    podium: bool = False  # in place of a vote that has ended
    hide_names: bool = False
    spotlight: str = ""  # a game's id
    timer_ends: int = 0
    timer_left: int = 0  # in seconds, while the class is paused
    tally_ply: int | None = None  # the board whose votes are on show
    second_vote_ply: int | None = None  # the board on which the class is to vote again

    def for_next_round(self) -> "Screen":
        return Screen(hide_names=self.hide_names)

    def with_timer(self, minutes: int, now: int, paused: bool) -> "Screen":
        """No minutes is no timer."""
        running = replace(self, timer_ends=now + 60 * minutes if minutes else 0, timer_left=0)
        return running.with_pause(paused, now)

    def with_pause(self, paused: bool, now: int) -> "Screen":
        if paused and self.timer_ends > now:
            return replace(self, timer_ends=0, timer_left=self.timer_ends - now)
        if not paused and self.timer_left:
            return replace(self, timer_ends=now + self.timer_left, timer_left=0)
        return self
