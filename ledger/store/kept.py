"""Figures about past nights, kept in memory until one of those nights is written to."""

from collections.abc import Callable, Container, Hashable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from sqlalchemy import Connection

from ledger.logs.club import Club
from ledger.store import log

T = TypeVar("T")

MOST_KEPT = 150
# Keyed weakly by the club, so that they are dropped whenever the journal reloads it.
_KEPT: WeakKeyDictionary[Club, dict[Hashable, tuple[log.Head, Any]]] = WeakKeyDictionary()


def kept(
    connection: Connection, club: Club, key: Hashable, nights: Container[int], work: Callable[[], T]
) -> T:
    """`key` must cover all that `work` rests on besides the `nights`, the club's names included."""
    figures = _KEPT.setdefault(club, {})
    # Taken first, so that whatever is written during the work counts against it next time.
    head, found = log.head(connection), figures.get(key)
    holds = found and (found[0] == head or _untouched(connection, found[0], nights))
    value: T = found[1] if found and holds else work()
    if len(figures) > MOST_KEPT:
        figures.clear()
    figures[key] = head, value
    return value


def _untouched(connection: Connection, since: log.Head, nights: Container[int]) -> bool:
    if log.hash_at(connection, since.position) != since.hash:
        return False
    return not any(night in nights for night in log.touched(connection, since.position))
