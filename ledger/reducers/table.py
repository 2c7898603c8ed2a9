"""The whole state of one hand."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ledger.cards import is_known
from ledger.events import Event
from ledger.events import hand as e
from ledger.events.hand import Declare, HandEvent, Start, Win
from ledger.history import Line
from ledger.reducers import cards, chips
from ledger.reducers.cards import Layout
from ledger.reducers.chips import Chips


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
        nets = dict.fromkeys(self.players, 0)
        for player, amount in chips.put_in.items():
            nets[player] = -amount
        for gains in (chips.payouts, chips.handed):
            for player, amount in gains.items():
                nets[player] = nets.get(player, 0) + amount
        unrecorded = chips.ending and sum(nets.values()) + chips.carry - chips.carried
        if unrecorded and (payers := self.live or self.players):
            each, odd = divmod(unrecorded, len(payers))
            for seat, player in enumerate(payers):
                nets[player] -= each + (seat < odd)
        return nets


Reducer = Callable[[Table, Any], Table]


def reduce_table(table: Table, event: HandEvent) -> Table:
    kind, last = type(event), table.last
    if type(last) is kind and is_double_tap(last, event):
        return table
    return _REDUCERS.get(kind, _nothing_moves)(table, event)


def is_double_tap(last: HandEvent, event: HandEvent) -> bool:
    if last.__dict__ != event.__dict__:
        return False
    # Two unknown cards in a row may well be two cards.
    return not isinstance(event, e.Deal | e.Roll) or all(map(is_known, event.cards))


def fold_table(history: Iterable[Line], *, cards: bool = True) -> Table:
    """A hand's state from its corrected history. Money alone is quicker without the `cards`."""
    table, passed = Table(), None
    for line in history:
        event = line.event
        if not cards and type(event) in _NO_MONEY:
            passed = event
        elif isinstance(event, HandEvent):
            # An event passed over still parts two like payments, which are then no double tap.
            table = reduce_table(_nothing_moves(table, passed) if passed else table, event)
            passed = None
    return table


_NO_MONEY = frozenset(
    {e.Deal, e.Roll, e.Show, e.Discard, e.Pass, e.Take, e.Check, e.Decline, e.Bid}
)


# The commonest events build their table by position, which is three times as quick as `_replace`.
def _nothing_moves(table: Table, event: Event) -> Table:
    return Table._make((event, *table[1:]))


def _chips(move: Callable[[Chips, Any], Chips]) -> Reducer:
    def reducer(table: Table, stake: e.Stake) -> Table:
        moved = move(table.chips, stake)
        if stake.all_in:
            moved = moved._replace(all_in=moved.all_in | {stake.player})
        return Table._make((stake, moved, *table[2:]))

    return reducer


def _cards(move: Callable[[Layout, Any], Layout]) -> Reducer:
    return lambda t, event: Table._make((event, t.chips, move(t.cards, event), *t[3:]))


def _fold(table: Table, fold: e.Fold) -> Table:
    player, live, folded = fold.player, list(table.live), table.folded
    if player in live:
        live.remove(player)
    if player not in folded:
        folded += (player,)
    return Table._make((fold, table.chips, table.cards, tuple(live), folded, *table[5:]))


def _start(table: Table, start: Start) -> Table:
    return table._replace(
        last=start,
        start=start,
        players=start.players,
        live=start.players,
        lays=start.lays,
        chips=table.chips._replace(carried=start.carried),
    )


def _sets(field: str, value: Callable[[Table, Any], Any]) -> Reducer:
    return lambda table, event: table._replace(last=event, **{field: value(table, event)})


_REDUCERS: dict[type[HandEvent], Reducer] = {
    Start: _start,
    e.Fold: _fold,
    e.Ante: _chips(chips.ante),
    e.Pay: _chips(chips.pay),
    **dict.fromkeys((e.Post, e.Bet, e.Raise, e.Call), _chips(chips.wager)),
    e.Deal: _cards(cards.deal),
    **dict.fromkeys((e.Roll, e.Show, e.Discard, e.Pass, e.Take), _cards(cards.handle)),
    e.Shuffle: _sets("cards", lambda t, _: cards.shuffle_in(t.cards, t.folded)),
    e.CountPot: _sets("chips", lambda t, count: t.chips._replace(counted=count.amount)),
    **dict.fromkeys((e.Award, e.Void), _sets("chips", lambda t, x: t.chips._replace(ending=x))),
    e.Switch: _sets("facts", lambda t, _: {}),
    e.Announce: _sets("facts", lambda t, said: {**t.facts, said.topic: said.value}),
    Declare: _sets("declares", lambda t, declare: {**t.declares, declare.player: declare}),
    e.Lay: _sets("lays", lambda t, lay: {**t.lays, lay.player: t.lays.get(lay.player, 0) + 1}),
    Win: _sets("wins", lambda t, win: (*t.wins, win)),
    e.AddRule: _sets("added_rules", lambda t, added: (*t.added_rules, added.rule)),
}
