"""Chips moving between the players and the pot in one hand."""

from collections import Counter
from typing import NamedTuple

from ledger.events.hand import Ante, Award, Call, CountPot, HandEvent, Pay, Stake, Void, Wager

_ENDINGS = (Award, Void)


class Chips(NamedTuple):
    carried: int = 0
    antes: dict[str, int] = {}
    bets: dict[int, dict[str, int]] = {}
    """Each player's total, street by street."""
    excused: dict[str, int] = {}
    """The part of their bets that a free call spared them."""
    dead: dict[str, int] = {}
    """Bids, purchases and penalties paid into the pot."""
    handed: dict[str, int] = {}
    """What each player gained or lost in payments that bypassed the pot."""
    all_in: frozenset[str] = frozenset()
    counted: int | None = None
    ending: Award | Void | None = None

    @property
    def staked(self) -> Counter[str]:
        """Each player's antes and bets."""
        staked = dict(self.antes)
        for totals in self.bets.values():
            for player, total in totals.items():
                staked[player] = staked.get(player, 0) + total
        for player, spared in self.excused.items():
            staked[player] -= spared
        return Counter(staked)

    @property
    def put_in(self) -> Counter[str]:
        put_in = self.staked
        put_in.update(self.dead)
        return put_in

    @property
    def pot(self) -> int:
        """As counted, or else as recorded."""
        if self.counted is not None:
            return self.counted
        paid = (self.antes, self.dead, *self.bets.values())
        return (
            self.carried + sum([sum(each.values()) for each in paid]) - sum(self.excused.values())
        )

    @property
    def final_pot(self) -> int:
        """As paid, once it has been: a hand recorded by its result has no other figure."""
        return sum(self.payouts.values()) + self.carry if self.ending else self.pot

    @property
    def payouts(self) -> dict[str, int]:
        """What each player took from the pot."""
        if isinstance(self.ending, Void):
            back = self.put_in
            back.subtract(self.antes if self.ending.keep_antes else {})
            return dict(+back)
        return dict(self.ending.payouts or {}) if self.ending else {}

    @property
    def carry(self) -> int:
        """What was left on the table for a later hand."""
        if isinstance(self.ending, Void):
            return self.carried + (sum(self.antes.values()) if self.ending.keep_antes else 0)
        return self.ending.carry if self.ending else 0


def reduce_chips(chips: Chips, event: HandEvent) -> Chips:
    if isinstance(event, Stake):
        if event.all_in:
            chips = chips._replace(all_in=chips.all_in | {event.player})
        if isinstance(event, Wager):
            return _wager(chips, event)
        if isinstance(event, Ante):
            return Chips(chips.carried, {**chips.antes, event.player: event.amount}, *chips[2:])
        if isinstance(event, Pay):
            return _pay(chips, event.player, event.amount or 0, event.to)
    elif isinstance(event, CountPot):
        return chips._replace(counted=event.amount)
    elif isinstance(event, _ENDINGS):
        return chips._replace(ending=event)
    return chips


def _wager(chips: Chips, wager: Wager) -> Chips:
    street = wager.street or 0
    totals = chips.bets.get(street, {})
    before = totals.get(wager.player, 0)
    total = max(totals.values(), default=0) if wager.amount is None else wager.amount
    if total <= before:
        return chips
    if isinstance(wager, Call) and wager.free:
        chips = chips._replace(excused=_plus(chips.excused, wager.player, total - before))
    bets = {**chips.bets, street: {**totals, wager.player: total}}
    return Chips(chips.carried, chips.antes, bets, *chips[3:])


def _pay(chips: Chips, player: str, amount: int, to: str | None) -> Chips:
    if to is None:
        return chips._replace(dead=_plus(chips.dead, player, amount))
    return chips._replace(handed=_plus(_plus(chips.handed, player, -amount), to, amount))


def _plus(totals: dict[str, int], player: str, amount: int) -> dict[str, int]:
    return {**totals, player: totals.get(player, 0) + amount}
