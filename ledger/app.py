"""The application: one ledger, and what can be done with it. Routes and commands call this."""

import datetime as dt
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar

from ledger.books import RecordedHand
from ledger.errors import NotFound
from ledger.events import Event, parse_event
from ledger.events.night import Open
from ledger.games.rulebook import Rulebook
from ledger.history import CLUB, Entry
from ledger.intake.desk import Desk, Recorded
from ledger.money.history import PlayerHistory, player_history
from ledger.money.report import Report, report
from ledger.money.results import NightResults
from ledger.night_view import NightView, night_view
from ledger.reducers.roster import Roster
from ledger.store import clock, log, upkeep
from ledger.store.database import Database
from ledger.store.journal import Journal
from ledger.store.results import night_results

T = TypeVar("T")


class Ledger:
    """Opens the ledger at a file path or a database URL, making it if need be. Thread-safe."""

    def __init__(self, where: str | Path) -> None:
        self.database = Database(where)
        self.journal = Journal(self.database)

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Writing

    def open_night(self, date: dt.date | None = None, **details: Any) -> int:
        """Opens a night, by default today's in the host's time zone, and returns its id."""
        with self.desk() as desk:
            return desk.open_night(opening({"date": date, **details}))

    def record(
        self, night: int, event: Event | Mapping[str, Any], *, strict: bool = False
    ) -> Recorded:
        """Stores one event of a night, durably. With `strict`, irregular play is refused."""
        with self.desk() as desk:
            return desk.record(night, parse_event(event), strict=strict)

    def record_for_club(self, event: Event | Mapping[str, Any]) -> Recorded:
        with self.desk() as desk:
            return desk.record_for_club(parse_event(event))

    @contextmanager
    def desk(self) -> Iterator[Desk]:
        """Several writes as one: all are stored when the block ends, or none if it raises."""
        with self.journal.open(write=True) as (desk, _):
            yield desk

    def once(self, key: str | None, request: str, write: Callable[[Desk], T]) -> T:
        """Does a write once for each idempotency key. Its answer, plain JSON, is kept with it."""
        with self.journal.open(write=True) as (desk, connection):
            answer: T | None = log.first_answer(connection, key, request) if key else None
            if answer is None:
                answer = write(desk)
                if key:
                    log.keep_answer(connection, key, request, answer)
            return answer

    # Reading

    @property
    def rulebook(self) -> Rulebook:
        with self.journal.open() as (desk, _):
            return desk.club.book

    @property
    def roster(self) -> Roster:
        with self.journal.open() as (desk, _):
            return desk.club.roster

    def events(self, night: int, after: int = 0, limit: int | None = None) -> list[Entry]:
        """A night's events exactly as stored, corrections included. Night 0 is the club."""
        with self.journal.open() as (desk, connection):
            entries, name = log.read(connection, night, after, limit), desk.club.roster.name
            if not entries and night != CLUB and not log.last_seq(connection, night):
                raise NotFound(f"There is no night {night}.")
        return [entry._replace(event=entry.event.renamed(name)) for entry in entries]

    def last_seq(self, night: int) -> int:
        with self.database.transaction() as connection:
            return log.last_seq(connection, night)

    def night(self, night: int, at: int | None = None) -> NightView:
        """A night now, or as it stood at one of its events."""
        with self.journal.open() as (desk, _):
            return night_view(desk.night(night).as_of(at))

    def hand(self, night: int, hand: int, at: int | None = None) -> RecordedHand:
        """A hand now, or as it stood at one of its night's events."""
        with self.journal.open() as (desk, _):
            return desk.night(night).as_of(at).referee(hand)

    def nights(self, offset: int = 0, limit: int = 100) -> list[NightResults]:
        """The latest first."""
        with self.journal.open() as (desk, connection):
            return night_results(connection, desk.club.roster, newest=(offset, limit))[::-1]

    def player(self, player: str) -> PlayerHistory:
        """By id, or by any name they have gone by."""
        with self.journal.open() as (desk, connection):
            roster = desk.club.roster
            player = player if player in roster.names else roster.id(player)
            return player_history(player, roster.name(player), night_results(connection, roster))

    def report(self, year: int | None = None) -> Report:
        """One year, or with none, all time."""
        dates = (dt.date(year, 1, 1), dt.date(year, 12, 31)) if year else (dt.date.min, dt.date.max)
        with self.journal.open() as (desk, connection):
            return report(night_results(connection, desk.club.roster, *dates))

    # Upkeep

    def verify(self, progress: upkeep.Progress = lambda done, total: None) -> upkeep.Verified:
        return upkeep.verify(self.database, progress)

    def rebuild(self, progress: upkeep.Progress = lambda done, total: None) -> int:
        return upkeep.rebuild(self.database, progress)


def opening(details: Mapping[str, Any]) -> Open:
    event = parse_event({**details, "type": "open", "date": details.get("date") or clock.today()})
    assert isinstance(event, Open)
    return event
