"""Seats and the bank through one night. Counted chips decide the money, never the hands."""

import datetime as dt
from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from ledger.events import Event
from ledger.events.night import BuyIn, CashOut, Close, Note, Open, Result, Seat, SitOut, Star
from ledger.history import Line


class Account(NamedTuple):
    """One player's money in one night."""

    buy_ins: tuple[int, ...] = ()
    cash_out: int | None = None
    holding_chips: bool = False
    stated: Result | None = None

    @property
    def net(self) -> int | None:
        """None until it is known."""
        if self.stated:
            return self.stated.net
        if self.holding_chips or self.cash_out is None:
            return None
        return self.cash_out - sum(self.buy_ins)


class Night(NamedTuple):
    opened: Open = Open.model_construct(date=dt.date.min)
    seats: tuple[str, ...] = ()
    """Clockwise, including those who have left."""
    away: frozenset[str] = frozenset()
    """Sitting out or cashed out."""
    accounts: dict[str, Account] = {}
    notes: tuple[Note, ...] = ()
    stars: frozenset[int] = frozenset()
    closed: bool = False

    @property
    def withdrawn(self) -> bool:
        """Its opening was retracted, so it is in no list and no report."""
        return self.opened.date == dt.date.min

    @property
    def sitting_in(self) -> tuple[str, ...]:
        return tuple(player for player in self.seats if player not in self.away)

    @property
    def nets(self) -> dict[str, int]:
        nets = ((player, account.net) for player, account in self.accounts.items())
        return {player: net for player, net in nets if net is not None}

    @property
    def yet_to_cash_out(self) -> list[str]:
        return [player for player, account in self.accounts.items() if account.net is None]

    @property
    def counts(self) -> bool:
        """Whether the night is in the reports: everyone has cashed out, or nobody else will."""
        return bool(self.nets) and (not self.yet_to_cash_out or self.closed)

    @property
    def unassigned(self) -> int:
        """What the bank is over (or, if negative, short) once the night counts."""
        return -sum(self.nets.values()) if self.counts and not self.opened.partial else 0


def reduce_night(night: Night, event: Event) -> Night:
    match event:
        case Open():
            return night._replace(opened=event)
        case Seat():
            return _seat(night, event.player, event.beside)
        case SitOut():
            return night._replace(away=night.away | {event.player})
        case BuyIn() | CashOut() | Result():
            return _bank(night, event)
        case Note():
            return night._replace(notes=(*night.notes, event))
        case Star(hand=hand, starred=starred):
            return night._replace(stars=night.stars | {hand} if starred else night.stars - {hand})
        case Close():
            return night._replace(closed=True)
    return night


def fold_night(history: Iterable[Line]) -> Night:
    return reduce(reduce_night, (line.event for line in history), Night())


def _seat(night: Night, player: str, beside: str | None = None) -> Night:
    seats = list(night.seats)
    if beside in seats and beside != player:
        seats = [seated for seated in seats if seated != player]
        seats.insert(seats.index(beside) + 1, player)
    elif player not in seats:
        seats.append(player)
    return night._replace(seats=tuple(seats), away=night.away - {player})


def _bank(night: Night, event: BuyIn | CashOut | Result) -> Night:
    account = night.accounts.get(event.player, Account())
    night = _seat(night, event.player)
    if isinstance(event, BuyIn):
        account = account._replace(buy_ins=(*account.buy_ins, event.amount), holding_chips=True)
    else:
        night = night._replace(away=night.away | {event.player})
        if isinstance(event, CashOut):
            total = (account.cash_out or 0) + event.amount
            account = account._replace(cash_out=total, holding_chips=False)
        else:
            account = account._replace(stated=event)
    return night._replace(accounts={**night.accounts, event.player: account})
