"""When a pupil was last heard from."""

from sqlalchemy import Connection, bindparam, select

from nimroom.store.direct import Lookup
from nimroom.store.tables import pupils

_SEEN_AT = Lookup(select(pupils.c.seen_at).where(pupils.c.id == bindparam("pupil")))


def seen_at(connection: Connection, pupil_id: str) -> int:
    """0 if there is no such pupil."""
    row = _SEEN_AT.row(connection, pupil=pupil_id)
    return int(row[0]) if row else 0
