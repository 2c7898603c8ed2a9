"""Replaying the hands of a PHH file."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from operator import attrgetter
from typing import Any, TypeVar

from ledger.errors import Impossible, Malformed, Refusal
from ledger.events.hand import SHOWDOWN, Award, Call, Fold, HandEvent
from ledger.rules.games.rulebook import Rulebook
from ledger.rules.referee.follow import Hand, follow
from ledger.values.checking import checked
from replays.phh.actions import Translation
from replays.phh.files import PhhFields, tables_in
from replays.phh.units import Units

A = TypeVar("A")
B = TypeVar("B")
_AT_A_TIME = 24
_PAID = Award(street=SHOWDOWN)


@dataclass
class Replayed:
    name: str
    """Its table's name in a .phhs."""
    played: Hand
    """Refereed and paid, with no reasons given. Most of a file's verdicts are never read."""
    units: Units
    written: PhhFields
    source: Mapping[str, Any]
    book: Rulebook

    @cached_property
    def hand(self) -> Hand:
        """With the reasons for its verdict."""
        return follow(self.played.recorded, self.book)

    @property
    def finishing_stacks(self) -> list[int | float | None]:
        """In the file's own units and seat order; None for a stack that it does not give."""
        stacks, own = self.played.start.stacks, self.units.own
        return [
            own(stacks[player] + net) if player in stacks else None
            for player, net in self.played.table.nets.items()
        ]

    def result(self) -> dict[str, object]:
        """The stacks, with the nets where one is unknown, and any pot that is in none of them."""
        stacks, table = self.finishing_stacks, self.played.table
        result: dict[str, object] = {"finishing_stacks": stacks}
        if None in stacks:
            result["nets"] = [self.units.own(net) for net in table.nets.values()]
        if not table.chips.ending:
            result["unpaid"] = self.units.own(table.chips.pot)
        return result


def read_phh(text: str) -> Iterator[Replayed]:
    """Referees and pays each hand of a .phh or a .phhs."""
    every = tables_in(text)
    # A few hands at a time through each stage, which keeps both in the processor's cache.
    while tables := dict(islice(every, _AT_A_TIME)):
        written = _each(partial(checked, PhhFields), tables)
        for name, told in _each(Translation, written).items():
            try:
                hand = _refereed(told)
            except Refusal as error:
                raise _in_hand(name, error) from None
            yield Replayed(name, hand, told.units, told.written, tables[name], told.book)


def _each(stage: Callable[[A], B], hands: Mapping[str, A]) -> dict[str, B]:
    done = {}
    for name, hand in hands.items():
        try:
            done[name] = stage(hand)
        except Refusal as error:
            raise _in_hand(name, error) from None
    return done


def _in_hand(name: str, error: Refusal) -> Malformed:
    return Malformed(f"Hand [{name[:40]}]: {error}" if name else str(error))


def _refereed(told: Translation) -> Hand:
    events = [told.start, *told.events]
    hand = _paid_if_decided(events, told)
    while mended := _with_silent_fold(hand, events):
        hand = _paid_if_decided(events := mended, told)
    chips = hand.table.chips
    for player, spent in chips.put_in.items() if chips.all_in else ():
        if spent > told.stacks.get(player, spent):
            raise Malformed(f"{player} put in more than their starting stack.")
    return hand


def _paid_if_decided(events: list[HandEvent], told: Translation) -> Hand:
    # Paying a hand that stops early would have the referee infer the rest of it.
    if told.seems_over:
        with suppress(Impossible):
            return follow([*events, _PAID], told.book, explain=False)
    hand = follow(events, told.book, explain=False)
    return follow([*events, _PAID], told.book, explain=False) if hand.verdict else hand


def _with_silent_fold(hand: Hand, events: list[HandEvent]) -> list[HandEvent] | None:
    """Adds the fold of a player who was passed over while owing, and never played again."""
    inferred = "inferred" in map(attrgetter("origin"), hand.moments)
    for place, moment in enumerate(hand.moments if inferred else ()):
        if moment.origin == "inferred" and isinstance(event := moment.event, Call):
            at = max(earlier.given or 0 for earlier in hand.moments[:place]) + 1
            fold = Fold(street=event.street, player=event.player)
            rest = [later for later in events[at:] if later != fold.but(street=SHOWDOWN)]
            if fold not in events and not any(event.player in later.named() for later in rest):
                return [*events[:at], fold, *rest]
    return None
