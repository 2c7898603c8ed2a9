"""What a night came to."""

import datetime as dt
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class PlayerResult:
    id: str
    name: str
    buy_ins: int
    bought: int
    cash_out: int | None
    net: int | None
    estimate: bool


@dataclass(frozen=True, slots=True)
class NightResults:
    id: int
    date: dt.date
    title: str | None
    closed: bool
    counts: bool
    """Whether it is in the reports yet."""
    partial: bool
    simulated: bool
    unassigned: int
    """What the bank is over, or if negative, short."""
    players: list[PlayerResult]
