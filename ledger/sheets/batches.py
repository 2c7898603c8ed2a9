"""The imports made so far, and undoing one."""

import datetime as dt
from dataclasses import dataclass

from ledger.errors import Impossible, NotFound
from ledger.events.corrections import Retract
from ledger.events.imports import Provenance
from ledger.events.night import Open
from ledger.history import Entry, retracted
from ledger.intake.desk import Desk
from ledger.money.period import Period
from ledger.sheets.matching import Held
from ledger.store.results import Records

# The reason on a withdrawal is also how a later undo knows whether to bring that night back.
_SUPERSEDED = "Superseded by import"
_UNDONE = "Undoing import"


@dataclass(frozen=True, slots=True)
class PastImport:
    id: int
    file: str
    at: str
    since: dt.date
    until: dt.date
    stored: int
    nights: int
    """How many of the nights it stored still stand."""


@dataclass(frozen=True, slots=True)
class Undone:
    withdrawn: int
    restored: int
    """Nights that the import had taken the place of."""


@dataclass(frozen=True, slots=True)
class _Arrival:
    number: int
    at: str
    date: dt.date
    origin: Provenance


class Shelf:
    """The ledger's nights, with where each imported one came from."""

    def __init__(self, records: Records) -> None:
        self.roster = records.roster
        self.arrivals = {
            entry.night: _Arrival(int(opened.imported), entry.at, opened.date, opened.provenance)
            for entry in records.imported_openings()
            if isinstance(opened := entry.event, Open)
            and opened.provenance
            and opened.imported
            and opened.imported.isdecimal()
        }
        origins = {night: arrival.origin for night, arrival in self.arrivals.items()}
        self.held = [Held(night, origins.get(night.id)) for night in records.nights(Period())]

    @property
    def next_number(self) -> int:
        return max((arrival.number for arrival in self.arrivals.values()), default=0) + 1


def past_imports(shelf: Shelf) -> list[PastImport]:
    """The latest first."""
    standing = {held.night.id for held in shelf.held}
    batches: dict[int, list[int]] = {}
    for night, arrival in shelf.arrivals.items():
        batches.setdefault(arrival.number, []).append(night)
    found = []
    for number, nights in sorted(batches.items(), reverse=True):
        first, dates = shelf.arrivals[nights[0]], [shelf.arrivals[n].date for n in nights]
        counts = len(nights), len(standing.intersection(nights))
        found.append(
            PastImport(number, first.origin.file, first.at, min(dates), max(dates), *counts)
        )
    return found


def supersede(desk: Desk, night: int, number: int) -> None:
    desk.record(night, Retract(target=1, reason=f"{_SUPERSEDED} {number}."))


def undo_import(shelf: Shelf, desk: Desk, number: int) -> Undone:
    arrivals = shelf.arrivals
    nights = [night for night, arrival in arrivals.items() if arrival.number == number]
    if not nights:
        raise NotFound(f"There is no import {number}.")
    reason = f"{_UNDONE} {number}."
    withdrawn = restored = marked = 0
    for night in nights:
        if gone := _withdrawal(desk, night):
            if _says(gone, _SUPERSEDED):  # It must not come back if its successor is undone.
                desk.record(night, Retract(target=gone.seq, reason=reason))
                desk.record(night, Retract(target=1, reason=reason))
                marked += 1
            continue
        desk.record(night, Retract(target=1, reason=reason))
        withdrawn += 1
        while (older := arrivals[night].origin.replaces) in arrivals and older and older < night:
            gone = _withdrawal(desk, night := older)
            if gone and _says(gone, _SUPERSEDED):
                desk.record(older, Retract(target=gone.seq, reason=reason))
                restored += 1
            if not (gone and _says(gone, _UNDONE)):
                break
    if not withdrawn and not marked:
        raise Impossible(f"Import {number} has been undone already.")
    return Undone(withdrawn, restored)


def _withdrawal(desk: Desk, night: int) -> Entry | None:
    entries = desk.night(night).entries(0)
    gone = retracted(entries)
    for entry in entries:
        if isinstance(entry.event, Retract) and entry.event.target == 1 and entry.seq not in gone:
            return entry
    return None


def _says(withdrawal: Entry, why: str) -> bool:
    return isinstance(withdrawal.event, Retract) and (withdrawal.event.reason or "").startswith(why)
