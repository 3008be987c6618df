"""The games that a class's pupils have finished, for their reports."""

from collections import defaultdict
from dataclasses import dataclass, field

from sqlalchemy import Connection, select

from nimroom.store import games
from nimroom.store.games import SharedGame
from nimroom.store.tables import games as table


@dataclass
class PastGames:
    won: int = 0  # of those that count in the standings
    lost: int = 0
    latest: list[SharedGame] = field(default_factory=list)  # newest first


def of_pupils(
    connection: Connection, class_id: str, pupil_id: str | None, most: int
) -> dict[str, PastGames]:
    """For one pupil, or else for all. Only the `most` latest games of each are replayed."""
    decided = select(*table.c["id", "holder1", "holder2", "winner", "round"]).where(
        table.c.class_id == class_id, table.c.winner.is_not(None)
    )
    newest_first = (table.c.started_at.desc(), table.c.round.desc(), table.c.touched.desc())
    found: dict[str, PastGames] = defaultdict(PastGames)
    listed: dict[str, list[str]] = defaultdict(list)
    for game_id, *holders, winner, number in connection.execute(decided.order_by(*newest_first)):
        for seat, holder in enumerate(holders, start=1):
            if holder and pupil_id in (None, holder):
                found[holder].won += bool(number) and seat == winner
                found[holder].lost += bool(number) and seat != winner
                if len(listed[holder]) < most:
                    listed[holder].append(game_id)
    wanted = {game_id for theirs in listed.values() for game_id in theirs}
    loaded = {game.match.id: game for game in games.with_ids(connection, wanted)}
    for holder, theirs in listed.items():
        found[holder].latest = [loaded[game_id] for game_id in theirs if game_id in loaded]
    return dict(found)
