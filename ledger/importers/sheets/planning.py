"""What importing a file would do to the ledger, worked out without storing anything."""

import hashlib
from pathlib import PureWindowsPath
from typing import NamedTuple

from ledger.events.imports import MOST_MARKS, MOST_SITE_IDS, Provenance
from ledger.events.night import Open
from ledger.folds.roster import Roster
from ledger.importers.sheets.answers import Answers
from ledger.importers.sheets.batches import ImportedNights
from ledger.importers.sheets.matching import Fate, Matcher, digest, key_of
from ledger.importers.sheets.model import Download, Reading
from ledger.importers.sheets.names import LONGEST
from ledger.importers.sheets.online_games import OnlineGames
from ledger.importers.sheets.online_players import ClubNames
from ledger.importers.sheets.text import tidy
from ledger.intake.refereed import Refereed


class Staged(NamedTuple):
    """A night whose hands are stored, and which stands withdrawn until its money is."""

    night: int
    opened: Open
    withdrawal: int


class Sheet:
    """A file that has been read, and is yet to be stored."""

    def __init__(
        self,
        data: bytes,
        name: str,
        answers: Answers,
        reading: Reading,
        roster: Roster | None = None,
    ) -> None:
        self.reading, self.answers, self.roster = reading, answers, roster
        """The club that its players were named in, as it was before any of them joined."""
        file = tidy(PureWindowsPath(name).name)[-LONGEST:].strip() or "a sheet"
        content = hashlib.sha256(data).hexdigest()
        part = answers.model_dump_json(include={"player", "sheet", "column"})
        if answers.layout:  # Another table of the same file is another source.
            part += str(sorted(answers.layout.columns))
        self.source = Provenance(file=file, digest=digest(content, part), key=digest())
        self.request = f"import {content} {file} {answers.model_dump_json()}"
        self.number: int | None = None
        """The import's number, once some of it is stored."""
        self.staged: dict[int, Staged] = {}
        """By the night's place in the file."""
        self.stored_hands: dict[int, list[Refereed]] = {}


class ImportPlan(NamedTuple):
    steps: list[Fate]
    warnings: list[str]


def plan(sheet: Sheet, imported: ImportedNights) -> ImportPlan:
    answers, source, roster = sheet.answers, sheet.source, imported.roster
    if not sheet.roster:
        names = ClubNames(roster, imported.remembered, answers.who)
        names.give(sheet.reading)
        sheet.roster = roster
    online = OnlineGames(imported, answers, sheet.stored_hands)
    matcher = Matcher(imported.held, answers, source.file, source.digest)
    steps = matcher.plan(sheet.reading.nights, roster, online.match)
    warnings = online.warnings + matcher.warnings
    for step in steps:
        if not (held := step.match) or step.replaces:
            continue
        same = bool(held.origin) and held.written == step.nets
        if step.night.hands and not (held.origin and held.origin.hands):
            step.replaces = same
            if not same:
                warnings.append(f"The game is in the ledger as {held}, so its hands are left out.")
        if answers.owed and held.origin and not (held.origin.owed or step.night.hands_only):
            # A sheet that has grown by a night must not make its whole history owed again.
            step.replaces = same and len(steps) == 1
            warnings.append(
                "The night was imported as paid, and is now owed."
                if step.replaces
                else "Nights that were imported before as paid stay paid."
            )
    if any(step.replaces and _is_owed(sheet, step) != answers.owed for step in steps):
        kept = "paid stay paid" if answers.owed else "owed stay owed, until they are marked paid"
        warnings.append(f"Nights that were imported before as {kept}.")
    return ImportPlan(steps, list(dict.fromkeys(warnings)))


def _is_owed(sheet: Sheet, step: Fate) -> bool:
    held = step.match
    told = sheet.answers.owed and (not held or len(sheet.reading.nights) == 1)
    return told or bool(held and held.origin and held.origin.owed)


def opening(sheet: Sheet, step: Fate, number: int) -> Open:
    night, held = step.night, step.match
    download = night.download or Download((), (), ())
    last = len(download.hands) - 1
    marks = sorted(
        {download.hands[last * n // (MOST_MARKS - 1)] for n in range(MOST_MARKS)}
        if download.hands
        else ()
    )
    kept_title = held.night.title if held else None
    same_game = held and night.download and held.night.tournament == night.hands_only
    ids = [(key, line.player) for line in night.lines if line.site for key in line.site.ids]
    origin = Provenance(
        file=sheet.source.file,
        digest=sheet.source.digest,
        key=key_of(night),
        stints=download.stints,
        progress=download.progress,
        replaces=held.night.id if held else None,
        owed=_is_owed(sheet, step),
        hands=tuple(marks),
        times=download.times,
        site_ids={key: name for key, name in ids[:MOST_SITE_IDS] if len(key) <= LONGEST},
    )
    return Open(
        date=night.date,
        title=(kept_title or night.title) if same_game else (night.title or kept_title),
        partial=night.partial,
        hands_only=night.hands_only,
        tournament=night.hands_only,
        simulated=night.simulated,
        month=night.month,
        imported=str(number),
        provenance=origin,
    )
