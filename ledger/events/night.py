"""What happens in a night, outside its hands."""

import datetime as dt
import re
from typing import Annotated, Literal, TypeAlias

from pydantic import BeforeValidator, Field

from ledger.events.base import Event, Label, Number, Player, Text, Yes
from ledger.house import MOST_CENTS, Cents, SomeCents


def _written_out(value: object) -> object:
    # Left alone, pydantic reads a bare number as seconds since 1970.
    if isinstance(value, dt.date) or re.fullmatch(r"\d{4}-\d\d-\d\d", str(value)):
        return value
    raise ValueError("expected a date such as 2026-03-14")


Date = Annotated[dt.date, Field(ge=dt.date(1900, 1, 1)), BeforeValidator(_written_out)]


class Open(Event):
    """A night began. It belongs to this date however late it runs."""

    type: Literal["open"] = "open"
    date: Date
    title: Label | None = None
    partial: Yes = Field(False, description="Only some results are known, so nothing must balance.")
    hands_only: Yes = Field(False, description="Holds hands from elsewhere, and is in no report.")
    simulated: Yes = Field(False, description="Made up by the simulator.")


class Seat(Event):
    """A player sat down, came back or moved: to the left of `beside`, or else in the last seat."""

    type: Literal["seat"] = "seat"
    player: Player
    beside: Player | None = None


class SitOut(Event):
    """A player keeps their seat and chips, but is not dealt in until seated again."""

    type: Literal["sit_out"] = "sit_out"
    player: Player


class BuyIn(Event):
    """A player bought chips. The first buy-in also seats them."""

    type: Literal["buy_in"] = "buy_in"
    player: Player
    amount: SomeCents


class CashOut(Event):
    """A player handed in their chips and left the table."""

    type: Literal["cash_out"] = "cash_out"
    player: Player
    amount: Cents


class Result(Event):
    """A player's net for the night, where the buy-ins and the cash-out are not known."""

    type: Literal["result"] = "result"
    player: Player
    net: Annotated[int, Field(strict=True, ge=-MOST_CENTS, le=MOST_CENTS)]
    estimate: Yes = False


class Note(Event):
    """A remark on the night, or on one of its hands or players."""

    type: Literal["note"] = "note"
    text: Annotated[Text, Field(min_length=1)]
    hand: Number | None = None
    player: Player | None = None


class Star(Event):
    """A hand was marked as one to remember, or unmarked."""

    type: Literal["star"] = "star"
    hand: Number
    starred: Yes = True


class Close(Event):
    """The night ended. From here it takes only notes, stars, and corrections with a reason."""

    type: Literal["close"] = "close"


AnyNightEvent: TypeAlias = Open | Seat | SitOut | BuyIn | CashOut | Result | Note | Star | Close
