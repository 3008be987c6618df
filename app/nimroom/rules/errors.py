"""What goes wrong with a player's input. Each message can be shown to the player as it is."""


class NimroomError(ValueError):
    """Refused input. `cause` is a stable keyword, and `field` names the input at fault."""

    def __init__(self, message: str, cause: str = "", field: str = "") -> None:
        super().__init__(message)
        self.cause = cause
        self.field = field


class BadInput(NimroomError):
    """Text that can't be read, or a setup that can't be played."""


class IllegalMove(NimroomError):
    """A well-formed move that the rules don't allow here."""
