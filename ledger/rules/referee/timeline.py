"""What has been applied so far in a hand: each event, with the table after it and any flags."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct, field

from ledger.events.base import untag
from ledger.events.hand import Automatic, CardEvent, HandEvent, Wager
from ledger.folds.history import Origin
from ledger.folds.table import Table, is_double_tap, reduce_table
from ledger.rules.referee.card_tags import CardTags
from ledger.rules.referee.deck_check import DeckCheck
from ledger.rules.referee.prompts import Flag
from ledger.rules.referee.unread import UnreadEvent


class Moment(Struct, frozen=True, gc=False):
    event: HandEvent
    origin: Origin
    given: int | None
    """For a recorded event, its place among those that the referee was given."""
    table: Table
    flags: tuple[Flag, ...] = ()


class Timeline(Struct, eq=False, kw_only=True):
    hand: int | None
    """Its number in the night, if it has one."""
    tags: CardTags
    table: Table
    moments: list[Moment]
    deck_check: DeckCheck = field(default_factory=DeckCheck)

    def add_repeat(self, item: UnreadEvent, first: HandEvent) -> None:
        """Shows a double tap, which leaves the table as it was."""
        flag = Flag("double_tap", "The same thing was entered twice. It counts once.")
        self.moments.append(Moment(first, "recorded", item.index, self.table, (flag,)))

    def add_automatic(
        self,
        kind: type[HandEvent],
        street: int,
        origin: Origin,
        flags: tuple[Flag, ...],
        fields: dict[str, Any],
    ) -> HandEvent:
        event = _automatic(kind, self.hand, street, **fields)
        self.table = reduce_table(self.table, event)
        self.moments.append(Moment(event, origin, None, self.table, flags))
        return event

    def absolute(self, event: HandEvent, street: int, defaults: Mapping[str, Any]) -> HandEvent:
        """Fills in what the recorder left to the referee, so that the event stands by itself."""
        given, changes = event.__dict__, {}
        for name in defaults:
            if given[name] is None and defaults[name] is not None:
                changes[name] = defaults[name]
        if given["street"] is None:
            changes["street"] = street
        if self.hand and given["hand"] is None:
            changes["hand"] = self.hand
        if "cards" in given:
            for card in given["cards"]:
                if "#" not in card:
                    changes["cards"] = self.tags.tagged(event, self.table)
                    break
        elif "amount" in given and given["amount"] is None and isinstance(event, Wager):
            totals = self.table.chips.bets.get(event.street or street, {})
            changes.setdefault("amount", max(totals.values(), default=0))
        return event.but(**changes) if changes else event


def which_automatic(event: HandEvent, earlier: Sequence[Moment]) -> Automatic:
    """Names an automatic event in a way that outlasts mending the rest of its hand."""

    def likeness(each: HandEvent) -> tuple[str, str | None, str | None]:
        meant = each.instead_of or each
        return meant.type, meant.get("player"), meant.get("to")

    kind, player, to = like = likeness(event)
    after = sum(m.event.street == event.street and likeness(m.event) == like for m in earlier)
    return Automatic(type=kind, player=player, to=to, after=after)


@lru_cache(maxsize=1024)
def _automatic(kind: type[HandEvent], hand: int | None, street: int, **fields: Any) -> HandEvent:
    """Cached, because a hand is refereed from its antes again for every new event."""
    return kind.unchecked(hand=hand, street=street, **fields)


def repeats(again: HandEvent, first: HandEvent) -> bool:
    """Whether an event is the one before it over again, leaving aside what the referee fills in."""
    if type(again) is not type(first) or again.street not in (None, first.street):
        return False
    same = {name: first.get(name) for name, value in vars(again).items() if value is None}
    cards = first.get("cards", ())
    if isinstance(again, CardEvent) and again.cards == tuple(untag(card)[0] for card in cards):
        same["cards"] = cards
    return is_double_tap(first, again.but(**same))
