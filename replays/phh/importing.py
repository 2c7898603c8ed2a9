"""Storing a PHH file's hands, in nights of their own that are in no report."""

import datetime as dt
import hashlib
import json
from collections.abc import Sequence
from functools import partial
from pathlib import PurePath
from typing import TYPE_CHECKING

from ledger.errors import Malformed, Refusal
from ledger.events.hand import HandEvent, Start, Void
from ledger.events.night import Close, Note, Seat
from ledger.rules.referee.follow import Hand, follow
from replays.phh.files import tables_in
from replays.phh.replaying import Replayed, read_phh

if TYPE_CHECKING:
    from ledger.app import Ledger
    from ledger.intake.intake import Intake

MOST_IN_AN_IMPORT = 3000
MOST_IN_A_NIGHT = 100
_MOST_PLAYERS_A_NIGHT = 150
_MARK = " Fingerprint "


def import_phh(ledger: "Ledger", text: str, name: str) -> list[int]:
    """Stores every hand not stored before, or on any fault none. Returns the new nights' ids."""
    from ledger.store.hand_search import notes_on_imported_hands

    if sum(1 for _ in tables_in(text)) > MOST_IN_AN_IMPORT:
        raise Malformed(
            f"At most {MOST_IN_AN_IMPORT:,} hands are imported at once. Split the file."
        )
    hands = list(read_phh(text))
    name = "".join(filter(str.isprintable, PurePath(name).name))[:60] or "a PHH file"
    with ledger.journal.open(write=True) as (intake, connection):
        known = {note.rpartition(_MARK)[2] for note in notes_on_imported_hands(connection)}
        by_date: dict[dt.date | None, list[Replayed]] = {}
        for hand in hands:
            if (mark := _fingerprint(hand)) not in known:
                known.add(mark)
                by_date.setdefault(hand.written.date, []).append(hand)
        return [
            _store(intake, name, date, batch)
            for date, of_a_day in by_date.items()
            for batch in _batches(of_a_day)
        ]


def _fingerprint(replayed: Replayed) -> str:
    text = json.dumps(replayed.source, sort_keys=True, default=str)
    return hashlib.sha256(text.encode()).hexdigest()[:16] + "."


def _batches(hands: Sequence[Replayed]) -> list[list[Replayed]]:
    batches: list[list[Replayed]] = []
    seated: set[str] = set()
    for replayed in hands:
        if (
            not batches
            or len(batches[-1]) == MOST_IN_A_NIGHT
            or len(seated) > _MOST_PLAYERS_A_NIGHT
        ):
            batches.append([])
            seated = set()
        batches[-1].append(replayed)
        seated.update(replayed.played.start.players)
    return batches


def _store(intake: "Intake", name: str, date: dt.date | None, hands: Sequence[Replayed]) -> int:
    from ledger.app import opening

    night = intake.open_night(
        opening({"date": date, "title": f"Hands from {name}", "hands_only": True})
    )
    for player in dict.fromkeys(p for replayed in hands for p in replayed.played.start.players):
        intake.record(night, Seat(player=player))
    notes = []
    for replayed in hands:
        where = name + (
            f", hand [{replayed.name[:40]!a}]".replace("'", "") if replayed.name else ""
        )
        # Every rule is spelt out, so that none of the club's own applies to a casino's hand.
        rules = replayed.played.house.model_dump(exclude={"chips"})
        start = replayed.played.start.but(house=rules)
        try:
            stored = intake.record_hand(night, start, partial(_again, replayed.played, intake))
        except Refusal as error:
            raise Malformed(f"In {where}: {error}") from None
        scale = replayed.units.scale
        scaled = "" if scale == 100 else f" Its amounts are multiplied by {scale / 100:g}."
        text = f"From {where}.{scaled}{_MARK}{_fingerprint(replayed)}"
        notes.append(Note(text=text, hand=stored.start.hand, shared=True))
    for event in (*notes, Close()):
        intake.record(night, event)
    return night


def _again(hand: Hand, intake: "Intake", start: Start) -> Hand:
    """The same hand under its stored start, where the players have the club's spellings."""
    book = intake.club.book
    if book.recipe_for(start) != hand.recipe:
        raise Malformed(f"This club has its own {hand.start.game}, which is not the casino's.")
    names = dict(zip(hand.start.players, start.players, strict=True))
    events: list[HandEvent] = [
        event.renamed(names.__getitem__).but(hand=start.hand) for event in hand.recorded[1:]
    ]
    if hand.status != "paid":
        events.append(Void(hand=start.hand, reason="The file does not say who won."))
    return follow([start, *events], book, explain=False)
