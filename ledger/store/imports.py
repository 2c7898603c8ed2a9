"""Finding the nights that came in by import."""

from sqlalchemy import Connection, select

from ledger.history import Entry
from ledger.store import log
from ledger.store.tables import events

_OPENINGS = (
    select(events.c.night)
    .where(events.c.seq == 1, events.c.body.contains('"provenance":{'))
    .order_by(events.c.night)
)


def imported_openings(connection: Connection) -> list[Entry]:
    """From the log itself, since a withdrawn night is in no derived table."""
    nights = connection.scalars(_OPENINGS).all()
    return [log.read(connection, night, limit=1)[0] for night in nights]
