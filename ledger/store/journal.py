"""The log behind a cache: reading the books, and storing what a desk took in."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

from sqlalchemy import Connection

from ledger.books import Club, NightLog
from ledger.errors import NotFound
from ledger.history import CLUB
from ledger.intake.desk import Desk
from ledger.store import clock, derived, log
from ledger.store.database import Database

NIGHTS_KEPT = 3


class Journal:
    """The cache is trusted only while the chain ends where this process last saw it end."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock = RLock()
        self._head: log.Head | None = None
        self._club = Club()
        self._nights: dict[int, NightLog] = {}

    @contextmanager
    def open(self, *, write: bool = False) -> Iterator[tuple[Desk, Connection]]:
        with self._lock:
            try:
                with self._database.transaction(write=write) as connection:
                    head = self._catch_up(connection)
                    yield self._desk(connection), connection
                    if write:
                        self._save(connection, head)
            except BaseException:
                self._head = None if write else self._head
                raise
            finally:
                for night_id in list(self._nights)[:-NIGHTS_KEPT]:
                    del self._nights[night_id]

    def _catch_up(self, connection: Connection) -> log.Head:
        head = log.head(connection)
        if head != self._head:
            self._club, self._nights = Club(log.read(connection, CLUB)), {}
            self._head = head
        return head

    def _desk(self, connection: Connection) -> Desk:
        def night(night_id: int) -> NightLog:
            found = self._nights.pop(night_id, None)
            if found is None:
                entries = log.read(connection, night_id) if 0 < night_id < 2**31 else []
                if not entries:
                    raise NotFound(f"There is no night {night_id}.")
                found = NightLog(night_id, self._club, entries)
            self._nights[night_id] = found
            return found

        def new_night() -> NightLog:
            night_id = max([log.last_night(connection), *self._nights]) + 1
            self._nights[night_id] = NightLog(night_id, self._club)
            return self._nights[night_id]

        return Desk(self._club, night, new_night, clock.stamp())

    def _save(self, connection: Connection, head: log.Head) -> None:
        head = log.append(connection, head, self._club.unsaved)
        self._club.unsaved = []
        for night in self._nights.values():
            if night.unsaved:
                head = log.append(connection, head, night.unsaved)
                changed = {entry.hand for entry in night.unsaved}
                derived.update(connection, night.id, night.hands, changed)
                night.unsaved = []
        self._head = head
