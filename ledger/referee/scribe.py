"""The referee's notebook: each event as applied, with the table after it and any flags."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, cast

from ledger.cards import DECK, UNKNOWN, Card, is_known
from ledger.events.base import untag
from ledger.events.hand import CardEvent, Deal, HandEvent, Start, Wager
from ledger.history import Origin
from ledger.reducers.cards import locate, source
from ledger.reducers.table import Table, is_double_tap, reduce_table
from ledger.referee.prompts import Flag
from ledger.referee.tape import Tap, Tape


class Moment(NamedTuple):
    event: HandEvent
    origin: Origin
    given: int | None
    """For a recorded event, its place among those that the referee was given."""
    table: Table
    flags: tuple[Flag, ...] = ()


_moment = partial(tuple.__new__, Moment)  # Twice as quick as `Moment(...)`.


class Scribe:
    def __init__(self, start: Start, tape: Tape) -> None:
        self.start, self.tape = start, tape
        self.street = 0
        self.deck: Sequence[Card] = ()
        """Set where every card is accounted for, which it is not in a free-form hand."""
        self.table = reduce_table(Table(), start)
        self.moments = [Moment(start, "recorded", 0, self.table)]

    def note(
        self, tap: Tap, flags: Iterable[Flag] = (), defaults: Mapping[str, Any] = {}
    ) -> HandEvent:
        """Applies a recorded event, first filling in whatever it leaves to the referee."""
        self.tape.remove(tap)
        event = self._write(self._absolute(tap.event, defaults), "recorded", tap.index, flags)
        while (again := self.tape.after(tap)) and _repeats(again.event, event):
            self.tape.remove(again)
            flag = Flag("double_tap", "The same thing was entered twice. It counts once.")
            self._write(event, "recorded", again.index, [flag])
            tap = again
        return event

    def note_automatic(
        self, kind: type[HandEvent], origin: Origin, flags: Iterable[Flag], fields: dict[str, Any]
    ) -> HandEvent:
        event = kind.unchecked(hand=self.start.hand, street=self.street, **fields)
        return self._write(event, origin, None, flags)

    def _write(
        self, event: HandEvent, origin: Origin, given: int | None, flags: Iterable[Flag]
    ) -> HandEvent:
        before, self.table = self.table, reduce_table(self.table, event)
        if given is not None and isinstance(event, CardEvent):
            flags = (*flags, *self._card_faults(event, before))
        self.moments.append(_moment((event, origin, given, self.table, tuple(flags))))
        return event

    def _absolute(self, event: HandEvent, defaults: Mapping[str, Any]) -> HandEvent:
        given, changes = event.__dict__, {}
        for name, value in defaults.items():
            if given[name] is None and value is not None:
                changes[name] = value
        if given["street"] is None:
            changes["street"] = self.street
        if given["hand"] is None and self.start.hand:
            changes["hand"] = self.start.hand
        if "cards" in given:
            if "".join(given["cards"]).count("#") < len(given["cards"]):
                changes["cards"] = self._tagged(cast(CardEvent, event))
        elif given.get("amount", 0) is None and isinstance(event, Wager):
            totals = self.table.chips.bets.get(event.street or self.street, {})
            changes.setdefault("amount", max(totals.values(), default=0))
        return event.but(**changes) if changes else event

    def _tagged(self, event: CardEvent) -> tuple[str, ...]:
        """Gives a card a tag when it is first seen, and names it by that tag from then on."""
        dealt_up = False
        if isinstance(event, Deal):
            held: list[tuple[int, ...]] = [()] * len(event.cards)
            dealt_up = event.up
        else:
            slots = self.table.cards.spots.get(source(event), ())
            held = [() if i is None else slots[i].tags for i in locate(slots, event)]
        cards = []
        for card, tags in zip(event.cards, held, strict=True):
            if "#" not in card and (card != UNKNOWN or dealt_up):
                self.tape.last_tag += not tags
                card = f"{card}#{tags[0] if tags else self.tape.last_tag}"
            cards.append(card)
        return tuple(cards)

    def _card_faults(self, event: CardEvent, before: Table) -> list[Flag]:
        faces = [slot.face for slot in self.table.cards.everywhere()]
        flags = []
        if not isinstance(event, Deal) and len(faces) > before.cards.out and self.deck:
            spot = source(event)
            holder = spot.player or f"The {spot.place}"
            held = " ".join(slot.face for slot in before.cards.spots.get(spot, ())) or "nothing"
            flags.append(
                Flag("extra_card", f"{holder} had no such card to {event.type}: only {held}.")
            )
        for face in {card[:2]: None for card in event.cards}:
            if not is_known(face):
                if face != UNKNOWN and sum(other[0] == face[0] for other in faces) > 4:
                    flags.append(
                        Flag("duplicate_card", f"There are more than four {face[0]}s out.")
                    )
            elif faces.count(face) > 1:
                flags.append(Flag("duplicate_card", f"{face} is on the table twice."))
            elif 0 < len(self.deck) < len(DECK) and face not in self.deck:
                flags.append(Flag("extra_card", f"{face} is not in this game's deck."))
        return flags


def _repeats(again: HandEvent, first: HandEvent) -> bool:
    """Whether an event is the one before it over again, leaving aside what the referee fills in."""
    if again.type != first.type or again.who != first.who:
        return False
    same = {name: getattr(first, name) for name, value in again if value is None}
    cards = getattr(first, "cards", ())
    if isinstance(again, CardEvent) and again.cards == tuple(untag(card)[0] for card in cards):
        same["cards"] = cards
    return is_double_tap(first, again.but(**same))
