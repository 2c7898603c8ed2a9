"""The recorded events of a hand that the referee has not read yet."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from operator import attrgetter
from typing import Any

from msgspec import Struct

from ledger.events.hand import (
    SHOWDOWN,
    Award,
    CountPot,
    Deal,
    Done,
    Fold,
    HandEvent,
    Pay,
    Skip,
    Stayed,
    Turn,
    Void,
    Win,
)

_STREET = attrgetter("street")
_CHIPS_MOVE = (Turn, Pay)
_CLOSING = frozenset({Skip, Stayed, CountPot, Award, Void})


class UnreadEvent(Struct, eq=False, gc=False):
    """One recorded event, with what the steps look it up by."""

    index: int
    """Its place among the events that the referee was given, where the start is 0."""
    event: HandEvent
    street: int | None
    who: str | None
    maybe_repeat: "UnreadEvent | None" = None
    """The event recorded straight after, if by the same player: it may be a double tap."""


class UnreadEvents:
    """A queue in order of street. An event that names no street stays where it was recorded."""

    def __init__(self, events: Sequence[HandEvent], *, wins_end_it: bool = True) -> None:
        self._closing = _CLOSING | {Win} if wins_end_it else _CLOSING
        self._items: list[UnreadEvent] = []
        self.stand_ins: list[UnreadEvent] = []
        """Events that replace an automatic one. They are kept apart so that no step takes them."""
        self._added = 0
        self.kinds: set[type[HandEvent]] = set()
        """Every kind that was recorded, to save looking for one that was not."""
        self.dealt: set[str | None] = set()
        """Likewise everyone who was recorded being dealt a card."""
        self.head: UnreadEvent | None = None
        """The next to be read."""
        self.add(*events)

    def add(self, *events: HandEvent) -> None:
        items, closing, last = self._items, self._closing, None
        for index, event in enumerate(events, self._added + 1):
            fields = event.__dict__
            item = UnreadEvent(index, event, fields["street"], who := fields.get("player"))
            if (kind := type(event)) is Deal:
                self.dealt.add(who)
            elif kind in closing and item.street != SHOWDOWN:
                item.event, item.street = event.but(street=SHOWDOWN), SHOWDOWN
            (self.stand_ins if fields["instead_of"] else items).append(item)
            if last and last.who == who:
                last.maybe_repeat = item
            last = item
        self._added += len(events)
        self.kinds.update(map(type, events))
        streets: list[Any] = list(map(_STREET, items))
        if not all(streets) or streets != sorted(streets):
            furthest = accumulate([street or 0 for street in streets], max)
            order = {item: item.street or far for item, far in zip(items, furthest, strict=True)}
            items.sort(key=order.__getitem__)
        self.head = items[0] if items else None

    def remove(self, item: UnreadEvent) -> None:
        items = self._items
        (self.stand_ins if item in self.stand_ins else items).remove(item)
        self.head = items[0] if items else None

    def __iter__(self) -> Iterator[UnreadEvent]:
        return iter(self._items)

    def is_next(self, item: UnreadEvent) -> bool:
        """Whether nothing but the closing of a round comes before it."""
        return item is next((each for each in self._items if type(each.event) is not Done), None)

    def within(self, street: int) -> Iterator[UnreadEvent]:
        """The events that may belong to a street.

        Among those that name no street, a change from betting turns to anything else, or back,
        is taken as the street's end.
        """
        turns = None
        for item in self._items:
            if item.street is None:
                if turns not in (None, isinstance(item.event, Turn)):
                    return
                turns = isinstance(item.event, Turn)
            elif item.street > street:
                return
            yield item

    def find(self, street: int, wants: Callable[[HandEvent], bool]) -> UnreadEvent | None:
        """An event of this street, even if it was tapped late."""
        if (head := self.head) and (head.street or 0) <= street and wants(head.event):
            return head
        betting = False
        for item in self.within(street):
            event = item.event
            # After a bet or a payment, a fold belongs to the betting round, and an event with no
            # street belongs to the next street.
            if wants(event) and not (betting and (item.street is None or type(event) is Fold)):
                return item
            betting = betting or isinstance(event, _CHIPS_MOVE)
        return None

    def has_gone(self, player: str) -> bool:
        """Whether play went on far enough without this player that they must have folded."""
        dealt_round = gone = False
        for item in self._items:
            event = item.event
            if player in event.named() or _speaks_for_everyone(event):
                return False
            if event.type in ("deal", "roll"):
                dealt_round = dealt_round or (any(event.named()) and event.get("up", True))
            elif event.type in ("award", "win") or (dealt_round and isinstance(event, Turn)):
                gone = True
        return gone


def _speaks_for_everyone(event: HandEvent) -> bool:
    return isinstance(event, Done | Skip) or (isinstance(event, Turn) and event.around)
