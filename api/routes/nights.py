"""Nights."""

from typing import TypedDict

from litestar import Response, get, post
from pydantic import BaseModel, ConfigDict, Field

from api.filters import Since, Until, Whose, dates
from api.requests import At, Body, Id, IdempotencyKey, Limit, Offset, Page, TheLedger, page
from ledger.app import opening
from ledger.checking import checked
from ledger.events.base import Label, Yes
from ledger.events.night import Date
from ledger.money.results import NightResults
from ledger.night_view import NightView


class NewNight(BaseModel):
    model_config = ConfigDict(extra="forbid")

    date: Date | None = Field(None, description="Today, in the host's time zone, if left out.")
    title: Label | None = None
    partial: Yes = Field(False, description="Only some players' results are known.")
    month: Yes = Field(False, description="Totals for the date's whole month, not one night.")
    hands_only: Yes = Field(False, description="Holds hands from elsewhere, and is in no report.")
    simulated: Yes = False


class Opened(TypedDict):
    id: int


@post("/nights", opt={"body": NewNight}, tags=["nights"], sync_to_thread=True)
def open_night(ledger: TheLedger, sent: Body, key: IdempotencyKey = None) -> Response[Opened]:
    """Opens a night."""
    event = opening(dict(checked(NewNight, sent.body)))
    answer = sent.once(ledger, key, lambda desk: Opened(id=desk.open_night(event)))
    return Response(answer, headers={"Location": f"/api/v1/nights/{answer['id']}", "ETag": '"1"'})


@get("/nights", tags=["nights"], sync_to_thread=True)
def list_nights(
    ledger: TheLedger,
    offset: Offset = 0,
    limit: Limit = 100,
    since: Since = None,
    until: Until = None,
    player: Whose = None,
) -> Page[NightResults]:
    """Nights with their results, notes and starred hands, the latest first."""
    first, last = dates(since, until)
    return page(
        lambda most: ledger.nights(offset, most, since=first, until=last, player=player), limit
    )


@get("/nights/{night:int}", tags=["nights"], sync_to_thread=True)
def get_night(ledger: TheLedger, night: Id, at: At = None) -> Response[NightView]:
    """A night's seats, bank, hands and notes. The ETag is its last `seq`."""
    view = ledger.night(night, at)
    return Response(view, headers={"ETag": f'"{view.seq}"'})
