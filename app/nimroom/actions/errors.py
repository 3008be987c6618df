"""Refusals that are not about the rules of a game. Each message is addressed to the visitor."""

from nimroom.rules.errors import NimroomError


class NotFound(NimroomError):
    pass


class NotAllowed(NimroomError):
    pass


class NotNow(NimroomError):
    """The page was out of date, or the class is paused."""


class TooMany(NimroomError):
    def __init__(self, message: str, wait_seconds: int) -> None:
        super().__init__(message, "too-many")
        self.wait_seconds = wait_seconds
