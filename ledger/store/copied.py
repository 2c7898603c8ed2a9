"""What the ledger holds that a copy of it does not, and when a copy was last taken away."""

import datetime as dt
import json
from bisect import bisect_left
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from ledger.folds.history import CLUB
from ledger.store import clock, log
from ledger.store.backups import whole_or_not_at_all
from ledger.store.database import Database
from ledger.store.tables import events, nights

LONG_AGO = dt.timedelta(days=30)


@dataclass(frozen=True, slots=True)
class UncopiedNight:
    id: int
    """The night's id."""
    date: dt.date
    title: str | None
    simulated: bool
    whole: bool
    """The copy has none of it. Otherwise it has the night as it stood earlier."""


class LastDownload(NamedTuple):
    at: str
    here: bool
    """The browser that took it was on the ledger's own computer."""
    head: log.Head


def nights_after(connection: Connection, position: int) -> list[UncopiedNight]:
    """Those with an event further along the log, the latest first."""
    own = select(events.c.position).where(events.c.night == nights.c.night).limit(1)
    first = own.order_by(events.c.seq).scalar_subquery()
    last = own.order_by(events.c.seq.desc()).scalar_subquery()
    n = nights.c
    query = select(n.night, n.date, n.title, n.simulated, first > position).where(last > position)
    rows = connection.execute(query.order_by(n.date.desc(), n.night.desc()))
    return [UncopiedNight(*row) for row in rows]


def withdrawn_since(ours: Connection, copy: Connection, shared: int) -> int:
    """How many nights that both began are withdrawn here, and still stand in the copy."""
    only_theirs = {night.id for night in nights_after(copy, shared) if night.whole}
    here, there = (set(each.scalars(select(nights.c.night))) for each in (ours, copy))
    return len(there - only_theirs - here)


def club_events_after(connection: Connection, position: int) -> int:
    later = select(func.count()).where(events.c.night == CLUB, events.c.position > position)
    return connection.scalar(later) or 0


def shared_length(one: Connection, other: Connection) -> int:
    """For how many events two logs are the same. Each hash covers all that came before it."""
    positions = range(1, min(log.head(one).position, log.head(other).position) + 1)
    return bisect_left(positions, True, key=lambda p: log.hash_at(one, p) != log.hash_at(other, p))


def begins(connection: Connection, copy: log.Head) -> bool:
    """Whether a copy that ends there is the start of this log."""
    return log.hash_at(connection, copy.position) == copy.hash


def last_download(database: Database) -> LastDownload | None:
    with suppress(OSError, ValueError, TypeError, LookupError):
        kept = json.loads(_note(database).read_bytes())
        at = dt.datetime.fromisoformat(kept["at"]).astimezone(dt.UTC).isoformat()
        return LastDownload(
            at, bool(kept["here"]), log.Head(int(kept["events"]), str(kept["head"]))
        )
    return None


def note_download(database: Database, download: LastDownload) -> None:
    """Kept among the backups and not in the log, which a restore would wind back."""
    at, here, head = download
    with whole_or_not_at_all(_note(database)) as file:
        file.write_text(
            json.dumps({"at": at, "here": here, "events": head.position, "head": head.hash})
        )


def at_risk(database: Database, last: LastDownload | None) -> tuple[int, bool]:
    """How many real nights the last download lacks, and whether it is high time for another."""
    with database.transaction() as connection:
        holds = last and begins(connection, last.head)
        lacking = nights_after(connection, last.head.position if last and holds else 0)
        began = connection.scalar(select(events.c.at).where(events.c.position == 1))
    count, since = sum(not night.simulated for night in lacking), last.at if last else began
    return count, bool(
        count and since and clock.now() - dt.datetime.fromisoformat(since) > LONG_AGO
    )


def _note(database: Database) -> Path:
    return database.backups.folder / "last-download.json"
