"""Taking in a night file: all of it or none, and once however often it comes."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from ledger.errors import Impossible, KeyReused, Malformed, NotFound, Refusal
from ledger.events.stamp import HOST
from ledger.intake.night_files import NightFile, SavedTap, WhichNight
from ledger.intake.rivals import Crossed
from ledger.intake.taps import destination
from ledger.rules.referee.prompts import Flag
from ledger.store import log
from ledger.store.database import Connection
from ledger.store.results import Records
from ledger.views.events import StoredEvent, stored_event
from ledger.writing.journal import Journal
from ledger.writing.recording import Recording

Decision = Literal["keep", "replace", "drop"]


@dataclass(frozen=True, slots=True)
class TapConflict:
    key: str
    """The tap's key, under which to answer."""
    why: str
    """What stands in its way, in a sentence."""
    events: list[dict[str, Any]]
    """What the tablet recorded."""
    rival: StoredEvent | None
    """What another device entered, if that may be the same thing."""
    choices: list[Decision]
    """`keep` stores the tap as well. `drop` leaves it out, with the taps that depend on it."""
    may_replace: bool = False
    """`replace` is an answer too: it takes the rival back, and stores the tap in its place."""


@dataclass
class Homecoming:
    night: int | None = None
    """The night's id, or null if it is new and was not stored."""
    date: dt.date | None = None
    """The date on which it was played."""
    done: bool = False
    """The ledger now has the file. Never so after a dry run, or while there is a conflict."""
    new: int = 0
    """How many taps the ledger lacked."""
    known: int = 0
    """How many taps it had already."""
    dropped: int = 0
    """How many taps were left out by choice."""
    flags: list[Flag] = field(default_factory=list)
    """What is irregular in the new taps."""
    conflicts: list[TapConflict] = field(default_factory=list)
    """What must be answered first. Answering these may bring others to light."""


class _Unstored(Refusal):
    """Leaves the transaction with nothing stored."""


def take_in(
    journal: Journal, file: NightFile, answers: Mapping[str, Decision], *, dry_run: bool = False
) -> Homecoming:
    if unknown := answers.keys() - {tap.key for tap in file.taps}:
        raise Malformed(f'This night file has no tap called "{min(unknown)[:64]}".')
    report, number = Homecoming(), None
    try:
        with journal.write() as intake, journal.open() as (_, connection):
            recording = Recording(intake, Records(connection, intake.club), HOST)
            number = _stored_night(recording, file.night)
            if not number and destination(file.taps[0].events) != "open":
                raise NotFound("This file adds to a night that is not in this ledger.")
            report.night = number
            _Unpacking(recording, connection, answers, report).take(file.taps)
            if dry_run or report.conflicts:
                raise _Unstored
    except _Unstored:
        return replace(report, night=number)
    return replace(report, done=True)


def _stored_night(recording: Recording, which: WhichNight) -> int | None:
    if which.event_id:
        return recording.opened_as(which.event_id)
    try:
        opening = recording.intake.night(which.id or 0).stored[0]
    except NotFound:
        return None
    return opening.night if opening.at == which.opened else None


@dataclass(frozen=True)
class _Unpacking:
    recording: Recording
    connection: Connection
    answers: Mapping[str, Decision]
    report: Homecoming

    def take(self, taps: list[SavedTap]) -> None:
        report, intake = self.report, self.recording.intake
        had = [*intake.club.entries, *(intake.night(report.night).stored if report.night else ())]
        stored = {entry.stamp.event_id for entry in had}
        dropped: set[str] = set()
        doubted: set[str] = set()
        for place, tap in enumerate(taps, 1):
            if stored.issuperset(tap.ids):
                report.known += 1
            elif tap.needs & dropped or self._is_dropped(tap):
                dropped.update(tap.ids)
                report.dropped += 1
            elif tap.needs & doubted:
                doubted.update(tap.ids)
            else:
                try:
                    report.flags += self._store(tap)
                    report.new += 1
                except Crossed as crossed:
                    doubted.update(tap.ids)
                    self._ask(tap, crossed, stored_event(crossed.rival))
                except (Malformed, Impossible, NotFound, KeyReused) as error:
                    if isinstance(error, Malformed) or destination(tap.events) == "open":
                        raise Malformed(f"Tap {place} of this night file: {error}") from None
                    if not doubted:  # Otherwise it may only lack a tap that is still in doubt.
                        self._ask(tap, error, None)
                    break  # Part of it may have been taken in, so nothing later can be judged.
        if report.night:
            report.date = intake.night(report.night).state_by_id.opened.date

    def _store(self, tap: SavedTap) -> list[Flag]:
        answer = self.answers.get(tap.key)
        try:
            return self._record(tap, None if answer == "keep" else tap.seen)
        except Crossed as crossed:
            if answer != "replace" or not crossed.may_replace:
                raise
            undo = {
                "type": "retract",
                "target": crossed.rival.seq,
                "reason": "Entered on two devices",
            }
        self.recording.in_night(self.report.night or 0, [undo], None)
        return self._record(tap, None)

    def _record(self, tap: SavedTap, seen: int | None) -> list[Flag]:
        match destination(tap.events):
            case "open":
                self.report.night, flags = self.recording.open_night(tap.events[0], tap.events[1:])
                return flags
            case "night":
                done = self.recording.in_night(self.report.night or 0, tap.events, seen)
            case "club":
                # A payment is not weighed against the totals, which do not yet hold this night.
                done = self.recording.entering.in_club(tap.events, seen)
        return [flag for each in done for flag in each.flags]

    def _is_dropped(self, tap: SavedTap) -> bool:
        """The choice is remembered, so that the same file does not ask again."""
        answer, receipt = self.answers.get(tap.key), f"dropped tap {tap.ids[0]}"
        if answer == "drop" and destination(tap.events) == "open":
            raise Malformed("A night's opening cannot be dropped.")
        earlier = log.first_answer(self.connection, receipt, receipt)
        if answer == "drop" and not earlier:
            log.keep_answer(self.connection, receipt, receipt, "drop")
        return (answer or earlier) == "drop"

    def _ask(self, tap: SavedTap, error: Refusal, rival: StoredEvent | None) -> None:
        choices: list[Decision] = ["keep", "drop"] if rival else ["drop"]
        twins = isinstance(error, Crossed) and error.may_replace
        conflict = TapConflict(tap.key, str(error), tap.events, rival, choices, twins)
        self.report.conflicts.append(conflict)
