"""Appending to and reading the log, and the hash chain that covers it."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, Executable, bindparam, func, insert, select

from ledger.errors import KeyReused, Unavailable
from ledger.events import FORMAT
from ledger.events.loading import load_event
from ledger.events.privacy import personal, sealed
from ledger.folds.history import CLUB, Entry, by_hand
from ledger.logs.club import Club
from ledger.store.face_down import hidden, only_shared
from ledger.store.tables import events, receipts

HASHED = ("position", "night", "seq", "hand", "at", "origin", "after", "format", "body")
BATCH = 2000
NEWER = (
    "This ledger was written by a newer pokerlog, and has been left as it is. Upgrade to open it."
)

_c = events.c
_LAST = select(func.max(_c.position)).correlate(None).scalar_subquery()
_HEAD = select(_c.position, _c.hash, _c.format).where(_c.position == _LAST)
_LAST_SEQ = select(func.max(_c.seq)).where(_c.night == bindparam("night"))
_APPEND, _KEEP = insert(events), insert(receipts)
_STREAM = (
    select(_c.seq, _c.at, _c.body, _c.hand, _c.origin, _c.after, _c.format)
    .where(_c.night == bindparam("night"), _c.seq > bindparam("since"))
    .order_by(_c.seq)
)
_OUTSIDE_HANDS = _STREAM.where(_c.hand == 0)
# "+ 0" keeps SQLite from walking the whole index by night for the sake of DISTINCT.
_TOUCHED = select(_c.night + 0, _c.hand).where(_c.position > bindparam("since")).distinct()
_RECEIPT = select(receipts.c.request, receipts.c.answer).where(receipts.c.key == bindparam("key"))


class Head(NamedTuple):
    """The end of the chain."""

    position: int = 0
    hash: str = "0" * 64


def link(previous: str, values: Iterable[object]) -> str:
    """An event's hash: SHA-256 of the hash before it and its `HASHED` columns, one a line."""
    lines = "\n".join(["" if value is None else str(value) for value in (previous, *values)])
    return hashlib.sha256(lines.encode()).hexdigest()


def head(connection: Connection) -> Head:
    *end, version = connection.execute(_HEAD).first() or (FORMAT,)
    if isinstance(version, int) and version > FORMAT:
        raise Unavailable(NEWER)
    return Head(*end)


def time_at(connection: Connection, position: int) -> str:
    """When an event was stored. It is empty if there is none."""
    return connection.scalar(select(_c.at).where(_c.position == position)) or ""


def hash_at(connection: Connection, position: int) -> str | None:
    if position == 0:
        return Head().hash
    found: str | None = connection.scalar(select(_c.hash).where(_c.position == position))
    return found


def chain(connection: Connection) -> Iterator[Any]:
    """Every stored row in order, a batch at a time: its `HASHED` columns, then its hash."""
    query = select(*(_c[name] for name in HASHED), _c.hash).order_by(_c.position)
    with connection.execute(query.execution_options(yield_per=BATCH)) as rows:
        yield from rows


def touched(connection: Connection, since: int) -> dict[int, set[int]]:
    """The streams, each with its hands, that have had events since a position in the chain."""
    found: dict[int, set[int]] = {}
    for night, hand in connection.execute(_TOUCHED, {"since": since}):
        found.setdefault(night, set()).add(hand)
    return found


def nights(connection: Connection) -> list[int]:
    query = select(_c.night).where(_c.night != CLUB).distinct().order_by(_c.night)
    return list(connection.scalars(query))


def last_night(connection: Connection) -> int:
    return connection.scalar(select(func.max(_c.night))) or 0


def last_seq(connection: Connection, night: int) -> int:
    (last,) = connection.execute(_LAST_SEQ, {"night": night}).first() or (0,)
    return last or 0


def append(connection: Connection, end: Head, entries: Sequence[Entry]) -> Head:
    rows = []
    for night, seq, at, event, hand, origin, after, stamp in entries:
        body = event.stored(stamp)
        values = (end.position + 1, night, seq, hand, at, origin, after, FORMAT, body)
        end = Head(end.position + 1, link(end.hash, values))
        rows.append(dict(zip(HASHED, values, strict=True), hash=end.hash))
    if rows:
        connection.execute(_APPEND, rows)
    return end


def is_viewer(connection: Connection) -> bool:
    return bool(connection.get_execution_options().get("viewer"))


def read(
    connection: Connection, night: int, after: int = 0, limit: int | None = None
) -> list[Entry]:
    """The only way to a stream's events, so the one place that hides cards and notes."""
    entries = _entries(connection, _STREAM if limit is None else _STREAM.limit(limit), night, after)
    if not is_viewer(connection):
        return entries
    hands = by_hand(entries)
    own = hands.pop(0)
    if hands and (after or limit is not None):
        # Read the hands whole, because a part does not show whether a hand is over.
        whole = _STREAM.where(_c.hand.between(min(hands), max(hands)))
        hands = by_hand(_entries(connection, whole, night, 0))
    book = cache(lambda: Club(_entries(connection, _STREAM, CLUB, 0)).book)
    seen = {entry.seq: entry for hand in hands.values() for entry in hidden(hand, book)}
    if night != CLUB and any(personal(entry.event) for entry in own):
        seen |= {e.seq: e for e in only_shared(_entries(connection, _OUTSIDE_HANDS, night, 0))}
    return [seen.get(entry.seq, entry) for entry in entries]


def read_outside_hands(connection: Connection, night: int) -> list[Entry]:
    return _entries(connection, _OUTSIDE_HANDS, night, 0)


def read_unsealed(connection: Connection, night: int) -> list[Entry]:
    """With every player's private words. Only their own diary may ask."""
    return _entries(connection, _OUTSIDE_HANDS, night, 0, seal=False)


def openings_with(connection: Connection, text: str) -> list[Entry]:
    """The first event of each night, where its stored form holds some text."""
    query = select(_c.night, *_STREAM.selected_columns).where(_c.seq == 1, _c.body.contains(text))
    rows = connection.execute(query.order_by(_c.night)).all()
    return [entry for night, *row in rows for entry in _loaded([row], night, True)]


def club_seq_before(connection: Connection, night: int, seq: int) -> int:
    """How many events the club had when one of a night's was stored. No clock can change this."""
    then = select(_c.position).where(_c.night == night, _c.seq == seq).correlate(None)
    query = select(func.max(_c.seq)).where(_c.night == CLUB, _c.position < then.scalar_subquery())
    return connection.scalar(query) or 0


def _entries(
    connection: Connection, query: Executable, night: int, after: int, *, seal: bool = True
) -> list[Entry]:
    return _loaded(connection.execute(query, {"night": night, "since": after}).all(), night, seal)


def _loaded(rows: Iterable[Sequence[Any]], night: int, seal: bool) -> list[Entry]:
    entries = []
    for seq, at, body, hand, origin, anchor, version in rows:
        if version > FORMAT:
            raise Unavailable(NEWER)
        try:
            event, stamp = load_event(body, version)
        except ValueError:
            stream = f"night {night}" if night else "the club"
            raise Unavailable(
                f"Event {seq} of {stream} is damaged. Bring back a backup with pokerlog restore."
            ) from None
        event = sealed(event) if seal and not hand else event
        entries.append(Entry(night, seq, at, event, hand, origin, anchor, stamp))
    return entries


def first_answer(connection: Connection, key: str, request: str) -> Any:
    """What a request with this idempotency key was told before, or None if the key is new."""
    receipt = connection.execute(_RECEIPT, {"key": key}).first()
    if receipt and receipt[0] != _digest(request):
        raise KeyReused("This idempotency key has already been used for a different request.")
    return json.loads(receipt[1]) if receipt else None


def keep_answer(connection: Connection, key: str, request: str, answer: Any) -> None:
    row = {"key": key, "request": _digest(request), "answer": json.dumps(answer)}
    connection.execute(_KEEP, [row])


def _digest(request: str) -> str:
    return hashlib.sha256(request.encode(errors="replace")).hexdigest()
