"""The imports made so far, and undoing one."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from ledger.errors import Impossible, NotFound
from ledger.events.corrections import Retract
from ledger.events.imports import Provenance
from ledger.events.night import Open
from ledger.folds.dues import dues
from ledger.folds.history import Entry, withdrawal
from ledger.importers.sheets.carrying import additions, hand_over
from ledger.importers.sheets.matching import Held
from ledger.importers.sheets.online_players import Remembered
from ledger.intake.intake import Intake
from ledger.logs.night import NightLog
from ledger.money.payments import BOX_NAME
from ledger.money.settlement import is_pooled
from ledger.store.results import Records
from ledger.values.period import Period
from ledger.writing.journal import Journal


@dataclass(frozen=True, slots=True)
class PastImport:
    id: int
    """The import's number."""
    file: str
    """The file's name."""
    at: str
    since: dt.date
    """Its first night's date."""
    until: dt.date
    """Its last night's date."""
    stored: int
    """How many nights it stored."""
    nights: int
    """How many of the nights it stored still stand."""


@dataclass(frozen=True, slots=True)
class Undone:
    withdrawn: int
    """How many of the import's nights are withdrawn."""
    restored: int
    """Nights that the import had taken the place of."""


@dataclass(frozen=True, slots=True)
class UndoPreview(Undone):
    changes: list[str]
    """What becomes of those nights, and of any loans, notes and payments."""


@dataclass(frozen=True, slots=True)
class _Arrival:
    number: int
    at: str
    date: dt.date
    origin: Provenance


class ImportedNights:
    """The ledger's nights, with where each imported one came from."""

    def __init__(self, records: Records, journal: Journal) -> None:
        self.roster, self._journal = records.roster, journal
        self.currency = records.club.book.house.currency
        self.arrivals = {
            entry.night: _Arrival(int(opened.imported), entry.at, opened.date, opened.provenance)
            for entry in records.imported_openings()
            if isinstance(opened := entry.event, Open)
            and opened.provenance
            and opened.imported
            and opened.imported.isdecimal()
        }
        origins = {night: arrival.origin for night, arrival in self.arrivals.items()}
        nights = [*records.nights(Period()), *records.of_hands_only(origins)]
        self.held = [Held(night, origins.get(night.id)) for night in nights]
        self.next_number = max((each.number for each in self.arrivals.values()), default=0) + 1
        for night in origins.keys() - {night.id for night in nights}:
            if origins[night].hands and records.is_unfinished_import(night):
                del self.arrivals[night]

    @classmethod
    def of(cls, journal: Journal) -> Self:
        with journal.open() as (intake, connection):
            return cls(Records(connection, intake.club), journal)

    def log(self, night: int) -> NightLog:
        """A copy of a night's log, because the journal's own may change once its lock is let go."""
        self._journal.read_ahead(night)
        with self._journal.open() as (intake, _):
            club, entries = intake.club, list(intake.night(night).stored)
        return NightLog(night, club, entries)

    def is_paid_with_others(self, log: NightLog) -> bool:
        """Whether what a night owed may be in a payment that was made for all nights together."""
        if not any(dues(log.state_by_id).values()):
            return False
        with self._journal.open() as (intake, connection):
            return is_pooled(Records(connection, intake.club), log)

    @property
    def remembered(self) -> dict[str, Remembered]:
        """Who each of a site's ids was last taken for, in the nights that stand."""
        return {
            site_id: Remembered(name, held.night.id)
            for held in sorted(self.held, key=lambda held: held.night.id)
            if held.origin
            for site_id, name in held.origin.site_ids.items()
        }


def past_imports(imported: ImportedNights) -> list[PastImport]:
    """The latest first."""
    standing = {held.night.id for held in imported.held}
    batches: dict[int, list[int]] = {}
    for night, arrival in imported.arrivals.items():
        batches.setdefault(arrival.number, []).append(night)
    found = []
    for number, nights in sorted(batches.items(), reverse=True):
        first, dates = imported.arrivals[nights[0]], [imported.arrivals[n].date for n in nights]
        counts = len(nights), len(standing.intersection(nights))
        found.append(
            PastImport(number, first.origin.file, first.at, min(dates), max(dates), *counts)
        )
    return found


def supersede(intake: Intake, old: int, new: int, number: int) -> None:
    reason = f"Superseded by import {number}."
    hand_over(intake, old, new, reason)
    intake.record(old, Retract(target=1, reason=reason, by_import="superseded"))


def undo_import(imported: ImportedNights, intake: Intake, number: int) -> Undone:
    standing, superseded = _to_undo(imported, number)
    reason = f"Undoing import {number}."
    for gone in superseded:  # It must not come back if its successor is undone.
        intake.record(gone.night, Retract(target=gone.seq, reason=reason))
        intake.record(gone.night, Retract(target=1, reason=reason, by_import="undone"))
    for night, back in standing.items():
        if back:
            intake.record(back.night, Retract(target=back.seq, reason=reason))
            hand_over(intake, night, back.night, reason)
        intake.record(night, Retract(target=1, reason=reason, by_import="undone"))
    return Undone(len(standing), sum(map(bool, standing.values())))


def preview_undo(imported: ImportedNights, number: int) -> UndoPreview:
    standing, _ = _to_undo(imported, number)
    changes: list[str] = []
    pooled = False
    for night, back in standing.items():
        log = imported.log(night)
        changes += _consequences(log, imported.arrivals[back.night] if back else None)
        pooled = pooled or imported.is_paid_with_others(log)
    if pooled:
        changes.append(
            "Some payments made in Settle up may be for these nights. They stand, so some of that "
            "money may be owed back."
        )
    return UndoPreview(len(standing), sum(map(bool, standing.values())), changes)


def _to_undo(imported: ImportedNights, number: int) -> tuple[dict[int, Entry | None], list[Entry]]:
    """An import's standing nights, each with the one it replaced, and those since replaced."""
    nights = [night for night, arrival in imported.arrivals.items() if arrival.number == number]
    if not nights:
        raise NotFound(f"There is no import {number}.")
    standing, superseded = {}, []
    for night in nights:
        if not (gone := _withdrawal(imported.log(night))):
            standing[night] = _displaced(imported, night)
        elif _says(gone, "superseded"):
            superseded.append(gone)
    if not standing and not superseded:
        raise Impossible(f"Import {number} has been undone already.")
    return standing, superseded


def _displaced(imported: ImportedNights, night: int) -> Entry | None:
    """The withdrawal of the night that this one took the place of, if that can come back."""
    arrivals = imported.arrivals
    while (older := arrivals[night].origin.replaces) in arrivals and older and older < night:
        gone = _withdrawal(imported.log(night := older))
        if not (gone and _says(gone, "undone")):
            return gone if gone and _says(gone, "superseded") else None
    return None


def _consequences(log: NightLog, back_to: _Arrival | None) -> Iterator[str]:
    opened, added = log.state.opened, additions(log)
    date = opened.date
    if back_to:
        moved = f" {back_to.date} and" if back_to.date != date else ""
        kept = f", and keeps {added}" if str(added) else ""
        yield f"{date} goes back to{moved} the figures it had before{kept}."
        if back_to.origin.owed or not (opened.provenance and opened.provenance.owed):
            return
        yield f"{date} counts as paid up again, so its results are no longer owed."
    elif lost := str(replace(added, payments={})):
        yield f"{date} takes {lost} with it."
    money = log.club.book.house.money
    for paid in added.payments.values():
        payer, payee = (name or BOX_NAME.lower() for name in (paid.player, paid.to))
        yield f"For {date}, {payer} paid {payee} {money(paid.amount)}, which is then owed back."


def _withdrawal(log: NightLog) -> Entry | None:
    return withdrawal(log.entries(0))


def _says(gone: Entry, cause: str) -> bool:
    return bool(gone.event.get("by_import") == cause)
