"""A copy of the ledger that the host has uploaded: checked and held, until they say yes."""

import re
import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from ledger.errors import Impossible, Malformed, NotFound, Stale, Unavailable
from ledger.store import copied, log, player_keys, restoring
from ledger.store.copied import UncopiedNight
from ledger.store.database import Database

ONLY_INTO_EMPTY = (
    "A PostgreSQL ledger is never overwritten. Create a new database, start pokerlog on that, and "
    "restore the copy there."
)
_NOT_A_COPY = re.compile(r"Line 1 of the export: .*")
_FOR_THE_COMMAND_LINE = re.compile(r"(?<=\.) [^.]*(--db|pokerlog restore|left as it is)[^.]*\.")


@dataclass(frozen=True, slots=True)
class CheckedCopy:
    id: str
    """What to name it by, to go ahead."""
    nights: int
    """How many nights it holds."""
    latest: str | None
    """The date of its latest night, if it has any."""
    related: bool
    """It begins as this ledger does, or this ledger is empty. If not, it may be another club's."""
    lost_nights: list[UncopiedNight]
    """The nights that would be lost, in whole or in part, the latest first."""
    lost_club_events: int
    """How many of the club's own events would be lost: payments, players, rules and games."""
    withdrawn_nights: int
    """How many nights that have been withdrawn since would come back."""
    phones: int
    """How many players' phones would be signed out."""


@dataclass(frozen=True, slots=True)
class RestoredCopy:
    kept: str | None
    """Where the ledger that was replaced now is, on the server's computer."""


def takes_a_copy(database: Database) -> bool:
    with database.transaction() as connection:
        return bool(database.file) or not log.head(connection).position


class UploadedCopy:
    """Holds one at a time. Its folder goes when it is replaced, restored or the server stops."""

    def __init__(self, database: Database) -> None:
        self._database, self._lock = database, Lock()
        self._id, self._shown_at, self._shared = "", log.Head(), 0
        self._held: TemporaryDirectory[str] | RestoredCopy | None = None

    def check(self, upload: Path) -> CheckedCopy:
        folder = TemporaryDirectory()
        try:
            with self._explained(upload):
                restoring.try_out(upload, _trial(folder))
            with self._lock:
                checked, self._shown_at, self._shared = self._compared(_trial(folder))
                self._drop()
                self._id, self._held = checked.id, folder
        except BaseException:
            folder.cleanup()
            raise
        return checked

    def restore(self, copy_id: str) -> RestoredCopy:
        """Asking again gives the first answer, and restores nothing a second time."""
        with self._lock:
            if copy_id != self._id or not self._held:
                raise NotFound("That copy is no longer waiting. Choose its file again.")
            if not isinstance(self._held, RestoredCopy):
                done = self._put_in_place(_trial(self._held))
                self._drop()
                self._held = done
            return self._held

    def close(self) -> None:
        with self._lock:
            self._drop()

    def _drop(self) -> None:
        if isinstance(self._held, TemporaryDirectory):
            self._held.cleanup()
        self._held = None

    def _compared(self, trial: Path) -> tuple[CheckedCopy, log.Head, int]:
        """Also gives the end of the ledger, and how many events the two have in common."""
        with closing(Database(trial)) as copy, copy.transaction() as theirs:
            nights = copied.nights_after(theirs, 0)
            with self._database.transaction() as ours:
                head, shared = log.head(ours), copied.shared_length(ours, theirs)
                checked = CheckedCopy(
                    id=secrets.token_hex(8),
                    nights=len(nights),
                    latest=nights[0].date.isoformat() if nights else None,
                    related=bool(shared) or not head.position,
                    lost_nights=copied.nights_after(ours, shared),
                    lost_club_events=copied.club_events_after(ours, shared),
                    withdrawn_nights=copied.withdrawn_since(ours, theirs, shared),
                    phones=sum(key.standing == "in" for key in player_keys.every(ours)),
                )
        return checked, head, shared

    def _put_in_place(self, trial: Path) -> RestoredCopy:
        database = self._database
        if not takes_a_copy(database):
            raise Impossible(ONLY_INTO_EMPTY)
        last = copied.last_download(database)
        with database.transaction() as connection:
            if log.head(connection) != self._shown_at:
                raise Stale(
                    "More has been recorded since the copy was checked, so nothing was restored. "
                    "Choose its file again to see what would now be lost."
                )
            # A download that went further than the restored ledger does still holds its start.
            if last and last.head.position > self._shared and copied.begins(connection, last.head):
                shared = log.Head(self._shared, log.hash_at(connection, self._shared) or "")
                last = last._replace(head=shared)
        with self._explained(trial):
            kept = restoring.put_in_place(database.engine.url, trial)
        if last:
            with suppress(Unavailable):
                copied.note_download(database, last)
        return RestoredCopy(str(kept) if kept else None)

    @contextmanager
    def _explained(self, file: Path) -> Iterator[None]:
        try:
            with restoring.explained(self._database.engine.url):
                yield
        except Malformed as error:
            said = str(error).replace(f"The ledger {file}", "It").replace(str(file), "That file")
            said = _NOT_A_COPY.sub("It is not a copy of a ledger. Sheets go to Import.", said)
            raise Malformed(_FOR_THE_COMMAND_LINE.sub("", said)) from None


def _trial(folder: TemporaryDirectory[str]) -> Path:
    return Path(folder.name, "copy.db")
