"""Checking the ledger against itself, and rebuilding what is derived."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from sqlalchemy import Connection, select

from ledger.errors import Unavailable
from ledger.events.night import BuyIn, CashOut
from ledger.history import Entry, by_hand, corrected
from ledger.store import derived, log
from ledger.store.database import Database
from ledger.store.tables import events, results

Progress = Callable[[int, int], None]
"""Told how much is done, out of how much."""

BATCH = 5000
MOST_PROBLEMS = 20


@dataclass(frozen=True, slots=True)
class Verified:
    ok: bool
    events: int
    head: str
    problems: list[str]


def verify(database: Database, progress: Progress) -> Verified:
    """Reads in short transactions, so that a night can go on being recorded meanwhile."""
    with database.transaction() as connection:
        end, last = log.head(connection), log.last_night(connection)
        problems = list(_orphans(connection, last))
    if broken := _first_broken_link(database, end):
        problems.insert(0, broken)
    for night in range(1, last + 1):
        if len(problems) >= MOST_PROBLEMS:
            break
        with database.transaction() as connection:
            try:
                hands = by_hand(log.read(connection, night))
            except Unavailable as error:
                problems.append(str(error))
                continue
            problems += _money(connection, night, hands[0])
            problems += _derived(connection, night, hands)
        progress(night, last)
    return Verified(not problems, end.position, end.hash, problems)


def rebuild(database: Database, progress: Progress) -> int:
    """Returns how many events were read."""
    with database.transaction(write=True) as connection:
        for table in derived.TABLES:
            table.drop(connection, checkfirst=True)
            table.create(connection)
        last = log.last_night(connection)
        for night in range(1, last + 1):
            hands = by_hand(log.read(connection, night))
            derived.update(connection, night, hands, hands)
            progress(night, last)
        return log.head(connection).position


def _first_broken_link(database: Database, end: log.Head) -> str | None:
    columns = [events.c[name] for name in (*log.HASHED, "hash")]
    position, previous = log.Head()
    while position < end.position:
        query = select(*columns).where(events.c.position > position).order_by(events.c.position)
        with database.transaction() as connection:
            rows = connection.execute(query.limit(BATCH)).all()
        for row in rows:
            position += 1
            if row.position != position:
                return f"Event {position} of the log is missing."
            if row.hash != log.link(previous, row[:-1]):
                where = f"night {row.night}" if row.night else "the club"
                return f"Event {position} of the log ({where}, seq {row.seq}) was changed or moved."
            previous = row.hash
    return None


def _money(connection: Connection, night: int, entries: list[Entry]) -> Iterator[str]:
    """Adds up the bank without the night's reducer, as a second opinion on it."""
    history = corrected(entries)
    logged: Counter[str] = Counter()
    for line in history if history and history[0].seq == 1 else ():
        if isinstance(line.event, BuyIn | CashOut):
            logged[line.event.type] += line.event.amount
    rows = connection.execute(select(results).where(results.c.night == night)).all()
    for kind, column in (("buy_in", "bought"), ("cash_out", "cash_out")):
        held = sum(getattr(row, column) or 0 for row in rows)
        if held != logged[kind]:
            yield f"Night {night}: {kind}s come to {logged[kind]} in the log and {held} in results."


def _derived(connection: Connection, night: int, hands: dict[int, list[Entry]]) -> Iterator[str]:
    for table, due in derived.rows(night, hands).items():
        held = connection.execute(select(table).where(table.c.night == night)).all()
        if {tuple(row[column.name] for column in table.c) for row in due} != set(map(tuple, held)):
            yield f"Night {night}: the {table.name} table disagrees with the log. Run rebuild."


def _orphans(connection: Connection, last: int) -> Iterator[str]:
    for table in derived.TABLES:
        if night := connection.execute(
            select(table).where(~table.c.night.between(1, last))
        ).first():
            yield f"The {table.name} table holds night {night[0]}, which the log does not."
