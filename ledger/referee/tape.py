"""The recorded events of a hand that the referee has not dealt with yet."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ledger.events.base import untag
from ledger.events.hand import (
    SHOWDOWN,
    Award,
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
_CLOSING = frozenset({Skip, CountPot, Award, Void})


@dataclass(slots=True, eq=False)
class Tap:
    index: int
    """Its place among the events that the referee was given, where the start is 0."""
    event: HandEvent
    street: int | None
    who: str | None
    echo: "Tap | None" = None
    """The event recorded straight after, if it is of the same kind and by the same player."""


class Tape:
    """In order of street. An event that names none stays put, and goes where it is wanted."""

    def __init__(
        self, events: Sequence[HandEvent], last_tag: int = 0, *, wins_end_it: bool = True
    ) -> None:
        self._taps: list[Tap] = []
        self._added = 0
        self._closing = _CLOSING | {Win} if wins_end_it else _CLOSING
        self.last_tag = last_tag
        self.makers: dict[type[HandEvent], set[str | None]] = defaultdict(set)
        """Who made each kind of event, to save looking for one that was never recorded."""
        self.head: Tap | None = None
        self.add(*events)

    def add(self, *events: HandEvent) -> None:
        taps, last, furthest = self._taps, None, 0
        placed = {}  # The street of each tap that came late or names none.
        for index, event in enumerate(events, self._added + 1):
            kind, fields = type(event), event.__dict__
            street, who = fields["street"], fields.get("player")
            if "cards" in fields:
                if "#" in "".join(fields["cards"]):
                    tags = [untag(card)[1] or 0 for card in fields["cards"]]
                    self.last_tag = max(self.last_tag, *tags)
            elif kind in self._closing and street != SHOWDOWN:
                event = event.but(street=(street := SHOWDOWN))
            tap = Tap(index, event, street, who)
            if last and last.who == who and type(last.event) is kind:
                last.echo = tap
            if street and street > furthest:
                furthest = street
            elif street != furthest:
                placed[tap] = street or furthest
            self.makers[kind].add(who)
            taps.append(last := tap)
        self._added += len(events)
        if placed:
            taps.sort(key=lambda tap: placed.get(tap, tap.street or 0))
        self.head = taps[0] if taps else None

    def remove(self, tap: Tap) -> None:
        taps = self._taps
        taps.remove(tap)
        self.head = taps[0] if taps else None

    def __iter__(self) -> Iterator[Tap]:
        return iter(self._taps)

    def within(self, street: int) -> Iterator[Tap]:
        """The events of a street, and the first run of turns, or of the rest, that name none."""
        turns = None
        for tap in self._taps:
            if tap.street is None:
                if turns not in (None, isinstance(tap.event, Turn)):
                    return
                turns = isinstance(tap.event, Turn)
            elif tap.street > street:
                return
            yield tap

    def find(self, street: int, wants: Callable[[HandEvent], bool]) -> Tap | None:
        """An event of this street, even if it was tapped late."""
        if (head := self.head) and (head.street or 0) <= street and wants(head.event):
            return head
        betting = False
        for tap in self.within(street):
            event = tap.event
            # Once chips have moved, a fold is part of the betting, and a card the next street's.
            if wants(event) and not (betting and (tap.street is None or type(event) is Fold)):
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
                dealt_round = dealt_round or (any(event.named()) and event.get("up", True))
            elif event.type in ("award", "win") or (dealt_round and isinstance(event, Turn)):
                gone = True
        return gone


def _speaks_for_everyone(event: HandEvent) -> bool:
    return isinstance(event, Done | Skip) or (isinstance(event, Turn) and event.around)
