"""The whole state of one hand."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from ledger.cards import is_known
from ledger.events.hand import (
    AddRule,
    Announce,
    Bid,
    CardEvent,
    Check,
    Deal,
    Declare,
    Decline,
    Discard,
    Fold,
    HandEvent,
    Lay,
    Pass,
    Roll,
    Show,
    Shuffle,
    Start,
    Switch,
    Take,
    Win,
)
from ledger.history import Line
from ledger.reducers.cards import Layout, reduce_cards, shuffle_in
from ledger.reducers.chips import Chips, reduce_chips


class Table(NamedTuple):
    last: HandEvent | None = None
    chips: Chips = Chips()
    cards: Layout = Layout()
    live: tuple[str, ...] = ()
    folded: tuple[str, ...] = ()
    """In the order they folded."""
    start: Start | None = None
    players: tuple[str, ...] = ()
    """Clockwise from the dealer's left."""
    declares: dict[str, Declare] = {}
    facts: dict[str, str] = {}
    lays: dict[str, int] = {}
    wins: tuple[Win, ...] = ()
    added_rules: tuple[str, ...] = ()
    """Rules that this hand's winner added for the rest of its series."""

    @property
    def nets(self) -> dict[str, int]:
        """What each player is up or down on the hand so far.

        Chips paid out that nobody was recorded putting in are charged evenly to those still in.
        """
        chips = self.chips
        put_in, payouts = chips.put_in, chips.payouts
        if chips.ending and (payers := self.live or self.players):
            unrecorded = sum(payouts.values()) + chips.carry - chips.carried - put_in.total()
            each, odd = divmod(unrecorded, len(payers))
            put_in.update({player: each + (seat < odd) for seat, player in enumerate(payers)})
        return {
            player: payouts.get(player, 0) + chips.handed.get(player, 0) - put_in[player]
            for player in dict.fromkeys([*self.players, *put_in, *payouts, *chips.handed])
        }


_table = partial(tuple.__new__, Table)
"""Builds a table several times quicker than `_replace`, for the step that every event takes."""


def reduce_table(table: Table, event: HandEvent) -> Table:
    if type(table.last) is type(event) and is_double_tap(table.last, event):
        return table
    if isinstance(event, CardEvent):
        return _table((event, table.chips, reduce_cards(table.cards, event), *table[3:]))
    table = _table((event, reduce_chips(table.chips, event), *table[2:]))
    change = _CHANGES.get(type(event))
    return change(table, event) if change else table


def is_double_tap(last: HandEvent | None, event: HandEvent) -> bool:
    if type(last) is not type(event) or last.__dict__ != event.__dict__:
        return False
    # Two unknown cards in a row may well be two cards.
    return not isinstance(event, Deal | Roll) or all(map(is_known, event.cards))


def fold_table(history: Iterable[Line], *, cards: bool = True) -> Table:
    """A hand's state from its corrected history. Money alone is quicker without the `cards`."""
    table, passed = Table(), None
    for line in history:
        event = line.event
        if not cards and type(event) in _NO_MONEY:
            passed = event
        elif isinstance(event, HandEvent):
            # An event passed over still parts two like payments, which are then no double tap.
            table = reduce_table(_table((passed, *table[1:])) if passed else table, event)
            passed = None
    return table


_NO_MONEY = frozenset({Deal, Roll, Show, Discard, Pass, Take, Check, Decline, Bid})


def _start(table: Table, start: Start) -> Table:
    chips = table.chips._replace(carried=start.carried)
    return table._replace(
        start=start, players=start.players, live=start.players, lays=start.lays, chips=chips
    )


def _fold(table: Table, fold: Fold) -> Table:
    if fold.player in table.folded:
        return table
    live = tuple([player for player in table.live if player != fold.player])
    return _table((*table[:3], live, (*table.folded, fold.player), *table[5:]))


_CHANGES: dict[type[HandEvent], Callable[[Table, Any], Table]] = {
    Start: _start,
    Fold: _fold,
    Switch: lambda t, e: t._replace(facts={}),
    Declare: lambda t, e: t._replace(declares={**t.declares, e.player: e}),
    Announce: lambda t, e: t._replace(facts={**t.facts, e.topic: e.value}),
    Lay: lambda t, e: t._replace(lays={**t.lays, e.player: t.lays.get(e.player, 0) + 1}),
    Win: lambda t, e: t._replace(wins=(*t.wins, e)),
    AddRule: lambda t, e: t._replace(added_rules=(*t.added_rules, e.rule)),
    Shuffle: lambda t, e: t._replace(cards=shuffle_in(t.cards, t.folded)),
}
