"""Chips moving between the players and the pot in one hand."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ledger.events.hand import Ante, Award, Bounty, Call, Pay, Post, Void, Wager


class Chips(Struct, frozen=True, gc=False):
    put_in: dict[str, int] = {}
    """All that each player has put in the pot. A free call is among the `bets`, but not here."""
    bets: dict[int, dict[str, int]] = {}
    """Each player's total, street by street."""
    antes: dict[str, int] = {}
    dead: dict[str, int] = {}
    """Bids, purchases, penalties and dead blinds paid into the pot."""
    carried: int = 0
    handed: dict[str, int] = {}
    """What each player gained or lost in payments that bypassed the pot."""
    all_in: frozenset[str] = frozenset()
    counted: int | None = None
    ending: Award | Void | None = None

    @property
    def staked(self) -> dict[str, int]:
        """Each player's antes and bets."""
        return _less(self.put_in, self.dead) if self.dead else self.put_in

    @property
    def pot(self) -> int:
        """As counted, or else as recorded."""
        return self.carried + sum(self.put_in.values()) if self.counted is None else self.counted

    @property
    def final_pot(self) -> int:
        """As paid, once it has been: a hand recorded by its result has no other figure."""
        return sum(self.payouts.values()) + self.carry if self.ending else self.pot

    @property
    def payouts(self) -> dict[str, int]:
        """What each player took from the pot."""
        if isinstance(self.ending, Void):
            back = _less(self.put_in, self.antes if self.ending.keep_antes else {})
            return {player: amount for player, amount in back.items() if amount}
        return dict(self.ending.payouts or {}) if self.ending else {}

    @property
    def carry(self) -> int:
        """What was left on the table for a later hand."""
        if isinstance(self.ending, Void):
            return self.carried + (sum(self.antes.values()) if self.ending.keep_antes else 0)
        return self.ending.carry if self.ending else 0


def ante(chips: Chips, event: Ante) -> Chips:
    player, amount = event.player, event.amount
    put_in = _plus(chips.put_in, player, amount - chips.antes.get(player, 0))
    return replace(chips, put_in=put_in, antes={**chips.antes, player: amount})


def wager(chips: Chips, event: Wager) -> Chips:
    player, street, total = event.player, event.street or 0, event.amount
    totals = chips.bets.get(street, {})
    if total is None:
        total = max(totals.values(), default=0)
    if (more := total - totals.get(player, 0)) <= 0:
        return chips
    free = type(event) is Call and event.free
    put_in = chips.put_in if free else _plus(chips.put_in, player, more)
    return replace(chips, put_in=put_in, bets={**chips.bets, street: {**totals, player: total}})


def post(chips: Chips, event: Post) -> Chips:
    return wager(_dead(chips, event.player, event.dead) if event.dead else chips, event)


def pay(chips: Chips, event: Pay) -> Chips:
    player, amount = event.player, event.amount or 0
    if event.to is not None:
        return _hand_over(chips, player, event.to, amount)
    return _dead(chips, player, amount)


def bounty(chips: Chips, event: Bounty, dealt_in: Sequence[str]) -> Chips:
    for payer in event.players or dealt_in:
        chips = _hand_over(chips, payer, event.player, event.amount)
    return chips


def _hand_over(chips: Chips, payer: str, payee: str, amount: int) -> Chips:
    return replace(chips, handed=_plus(_plus(chips.handed, payer, -amount), payee, amount))


def _dead(chips: Chips, player: str, amount: int) -> Chips:
    return replace(
        chips, put_in=_plus(chips.put_in, player, amount), dead=_plus(chips.dead, player, amount)
    )


def borne_evenly(amount: int, players: Sequence[str], chip: int) -> dict[str, int]:
    """Each player's part of an amount, in whole chips as far as it goes."""
    each, odd = divmod(amount, chip * len(players))
    return {p: each * chip + min(max(odd - seat * chip, 0), chip) for seat, p in enumerate(players)}


def _less(totals: dict[str, int], parts: dict[str, int]) -> dict[str, int]:
    return totals | {player: totals[player] - part for player, part in parts.items()}


def _plus(totals: dict[str, int], player: str, amount: int) -> dict[str, int]:
    return {**totals, player: totals.get(player, 0) + amount}
