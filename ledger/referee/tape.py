"""The recorded events of a hand that the referee has not dealt with yet."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ledger.events.base import untag
from ledger.events.hand import (
    SHOWDOWN,
    Award,
    CardEvent,
    CountPot,
    Done,
    Fold,
    HandEvent,
    Pay,
    Skip,
    Turn,
    Void,
    Win,
)

_CHIPS_MOVE = (Turn, Pay)
_CLOSING = (Skip, CountPot, Award, Void)


@dataclass(slots=True, eq=False)
class Tap:
    index: int
    """Its place among the events that the referee was given, where the start is 0."""
    event: HandEvent


class Tape:
    """In order of street. An event that names none stays put, and goes where it is wanted."""

    def __init__(self, events: Sequence[HandEvent], *, wins_end_it: bool = True) -> None:
        self._taps: list[Tap] = []
        self._added = 0
        self._wins_end_it = wins_end_it
        self.last_tag = 0
        self.kinds: set[type[HandEvent]] = set()
        """Every kind that was recorded, to save looking for one that was not."""
        self.head: Tap | None = None
        order, furthest = {}, 0
        for event in events:
            tap = self.add(event)
            order[tap] = street = tap.event.street or furthest
            furthest = street if street > furthest else furthest
        self._taps.sort(key=order.__getitem__)
        self.head = self._taps[0] if self._taps else None

    def add(self, event: HandEvent) -> Tap:
        self.kinds.add(kind := type(event))
        if isinstance(event, CardEvent):
            for card in event.cards:
                if "#" in card:
                    self.last_tag = max(self.last_tag, untag(card)[1] or 0)
        elif kind in _CLOSING or (kind is Win and self._wins_end_it):
            event = event if event.street == SHOWDOWN else event.but(street=SHOWDOWN)
        self._added += 1
        self._taps.append(tap := Tap(self._added, event))
        self.head = self._taps[0]
        return tap

    def remove(self, tap: Tap) -> None:
        self._taps.remove(tap)
        self.head = self._taps[0] if self._taps else None

    def __iter__(self) -> Iterator[Tap]:
        return iter(self._taps)

    def after(self, tap: Tap) -> Tap | None:
        """The event recorded straight after this one."""
        for later in self._taps[:4]:
            if later.index == tap.index + 1:
                return later
        return None

    def within(self, street: int) -> Iterator[Tap]:
        """The events of a street, and the first run of turns, or of the rest, that name none."""
        turns = None
        for tap in self._taps:
            if tap.event.street is None:
                if turns not in (None, isinstance(tap.event, Turn)):
                    return
                turns = isinstance(tap.event, Turn)
            elif tap.event.street > street:
                return
            yield tap

    def find(self, street: int, wants: Callable[[HandEvent], bool]) -> Tap | None:
        """An event of this street, even if it was tapped late."""
        if (head := self.head) and (head.event.street or 0) <= street and wants(head.event):
            return head
        betting = False
        for tap in self.within(street):
            event = tap.event
            # Once chips have moved, a fold is part of the betting, and a card the next street's.
            if wants(event) and not (betting and (event.street is None or type(event) is Fold)):
                return tap
            betting = betting or isinstance(event, _CHIPS_MOVE)
        return None

    def has_gone(self, player: str) -> bool:
        """Whether play went on far enough without this player that they must have folded."""
        dealt_round = gone = False
        for tap in self._taps:
            event = tap.event
            if player in event.named() or _speaks_for_everyone(event):
                return False
            if event.type in ("deal", "roll"):
                dealt_round = dealt_round or (any(event.named()) and getattr(event, "up", True))
            elif event.type in ("award", "win") or (dealt_round and isinstance(event, Turn)):
                gone = True
        return gone


def _speaks_for_everyone(event: HandEvent) -> bool:
    return isinstance(event, Done | Skip) or (isinstance(event, Turn) and event.around)
