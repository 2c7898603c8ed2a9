"""One player's wins and losses, night by night."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from ledger.money.results import NightResults


@dataclass(frozen=True, slots=True)
class Outing:
    night: int
    date: dt.date
    buy_ins: int
    bought: int
    cash_out: int | None
    net: int
    estimate: bool
    running_total: int


@dataclass(frozen=True, slots=True)
class PlayerHistory:
    id: str
    name: str
    net: int
    history: list[Outing]


def player_history(player_id: str, name: str, nights: Sequence[NightResults]) -> PlayerHistory:
    outings, total = [], 0
    for night in nights:
        for own in night.players:
            if night.counts and own.id == player_id and own.net is not None:
                total += own.net
                money = (own.buy_ins, own.bought, own.cash_out, own.net, own.estimate)
                outings.append(Outing(night.id, night.date, *money, total))
    return PlayerHistory(player_id, name, total, outings)
