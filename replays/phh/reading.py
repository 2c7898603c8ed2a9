"""Replaying the hands of a PHH file."""

import datetime as dt
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

from ledger.checking import checked
from ledger.errors import Impossible, Malformed, Refusal
from ledger.events.hand import SHOWDOWN, Award, Call, Fold, HandEvent
from ledger.games.rulebook import Rulebook
from ledger.referee.follow import Hand, follow
from replays.phh.actions import Translation
from replays.phh.files import Written, tables_in
from replays.phh.units import Units

_PAID = Award(street=SHOWDOWN)


@dataclass(frozen=True, slots=True)
class Replayed:
    name: str
    """Its table's name in a .phhs."""
    hand: Hand
    units: Units
    date: dt.date | None
    source: Mapping[str, Any]

    @property
    def finishing_stacks(self) -> list[int | float | None]:
        """In the file's own units and seat order; None for a stack that it does not give."""
        stacks = self.hand.start.stacks
        return [
            self.units.own(stacks[player] + net) if player in stacks else None
            for player, net in self.hand.table.nets.items()
        ]

    def result(self) -> dict[str, object]:
        """The stacks, with the nets where one is unknown, and any pot that is in none of them."""
        stacks, table = self.finishing_stacks, self.hand.table
        result: dict[str, object] = {"finishing_stacks": stacks}
        if None in stacks:
            result["nets"] = [self.units.own(net) for net in table.nets.values()]
        if not table.chips.ending:
            result["unpaid"] = self.units.own(table.chips.pot)
        return result


@cache
def built_in() -> Rulebook:
    """PHH's games are as the format defines them, whatever a club has made of their names."""
    return Rulebook()


def read_phh(text: str) -> Iterator[Replayed]:
    """Referees and pays each hand of a .phh or a .phhs."""
    for name, table in tables_in(text):
        try:
            written = checked(Written, table)
            told = Translation(written)
            hand = _refereed(told)
        except Refusal as error:
            raise Malformed(f"Hand [{name[:40]}]: {error}" if name else str(error)) from None
        yield Replayed(name, hand, told.units, written.date, table)


def _refereed(told: Translation) -> Hand:
    events = [told.start, *told.events]
    hand = _paid_if_decided(events, told.seems_over)
    while mended := _with_silent_fold(hand, events):
        hand = _paid_if_decided(events := mended, told.seems_over)
    chips = hand.table.chips
    for player in chips.all_in:
        if chips.put_in.get(player, 0) > told.stacks[player]:
            raise Malformed(f"{player} put in more than their starting stack.")
    return hand


def _paid_if_decided(events: list[HandEvent], seems_over: bool) -> Hand:
    # Paying a hand that stops early would have the referee infer the rest of it.
    if seems_over:
        with suppress(Impossible):
            return follow([*events, _PAID], built_in())
    hand = follow(events, built_in())
    return follow([*events, _PAID], built_in()) if hand.verdict else hand


def _with_silent_fold(hand: Hand, events: list[HandEvent]) -> list[HandEvent] | None:
    """Adds the fold of a player who was passed over while owing, and never played again."""
    at = 0
    for event, origin, given, _, _ in hand.moments:
        if given is not None:
            at = max(at, given + 1)
        elif origin == "inferred" and isinstance(event, Call):
            fold = Fold(street=event.street, player=event.player)
            rest = [later for later in events[at:] if later != fold.but(street=SHOWDOWN)]
            if fold not in events and not any(event.player in later.named() for later in rest):
                return [*events[:at], fold, *rest]
    return None
