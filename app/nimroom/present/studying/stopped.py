"""How a game ended, if it wasn't played out."""

from nimroom.match.match import Match
from nimroom.match.status import Status
from nimroom.rules.message import Message, message
from nimroom.rules.seat import other


def how_it_stopped(match: Match) -> Message | None:
    if match.status is Status.RESIGNED and match.winner:
        return message("%(name)s resigned.", name=match.names[other(match.winner)])
    if match.status is Status.AWARDED and match.winner:
        return message("The teacher gave this game to %(name)s.", name=match.names[match.winner])
    return message("This game was stopped, and counts for nobody.") if not match.winner else None
