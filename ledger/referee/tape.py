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
)


@dataclass(slots=True, eq=False)
class Tap:
    index: int
    """Its place among the events that the referee was given."""
    event: HandEvent


class Tape:
    """In order of street. Events that name no street come last, and go where they are wanted."""

    def __init__(self, events: Sequence[HandEvent], first_index: int = 0) -> None:
        self._taps: list[Tap] = []
        self._next_index = first_index
        self.last_tag = 0
        for event in events:
            self.add(event)
        self._taps.sort(key=lambda t: SHOWDOWN + 1 if t.event.street is None else t.event.street)

    def add(self, event: HandEvent) -> None:
        if isinstance(event, CardEvent):
            self.last_tag = max(self.last_tag, *(untag(card)[1] or 0 for card in event.cards))
        elif isinstance(event, Skip | CountPot | Award | Void) and event.street != SHOWDOWN:
            event = event.but(street=SHOWDOWN)
        self._taps.append(Tap(self._next_index, event))
        self._next_index += 1

    def remove(self, tap: Tap) -> None:
        self._taps.remove(tap)

    def __iter__(self) -> Iterator[Tap]:
        return iter(self._taps)

    @property
    def head(self) -> Tap | None:
        return self._taps[0] if self._taps else None

    def after(self, tap: Tap) -> Tap | None:
        """The event recorded straight after this one."""
        return next((later for later in self._taps[:4] if later.index == tap.index + 1), None)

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
        betting = False
        for tap in self.within(street):
            event = tap.event
            # Once chips have moved, a fold is part of the betting, and a card the next street's.
            if wants(event) and not (betting and (event.street is None or type(event) is Fold)):
                return tap
            betting = betting or isinstance(event, Turn | Pay)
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
