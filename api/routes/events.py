"""The log itself: a night's events, and the club's."""

from typing import Annotated, NotRequired, TypedDict, cast

from litestar import Response, get, post
from litestar.datastructures import ResponseHeader
from litestar.params import HeaderParameter, QueryParameter
from pydantic import Field

from api.requests import Body, Id, IdempotencyKey, Limit, Offset, Page, TheLedger, page
from ledger.errors import Stale
from ledger.events import InClub, InNight, parse_event
from ledger.history import CLUB, Entry, Origin
from ledger.intake.desk import Desk, Recorded

IfMatch = Annotated[
    str | None,
    HeaderParameter(name="If-Match", description="The night's last `seq`, as in its ETag."),
]
Strict = Annotated[
    bool, QueryParameter(description="Refuse irregular play instead of flagging it.")
]
_ETAG = [ResponseHeader("ETag", documentation_only=True, description="The night's last `seq`.")]


class StoredEvent(TypedDict):
    """An event's own fields stand beside these."""

    seq: int
    type: str
    at: str
    origin: Origin
    after: NotRequired[int]


class Taken(StoredEvent):
    flags: list[dict[str, str]]
    last_seq: int


@post(
    "/nights/{night:int}/events",
    opt={"body": Annotated[InNight, Field(discriminator="type")]},
    response_headers=_ETAG,
    tags=["events"],
    sync_to_thread=True,
)
def record_event(
    ledger: TheLedger,
    sent: Body,
    night: Id,
    key: IdempotencyKey = None,
    if_match: IfMatch = None,
    strict: Strict = False,
) -> Response[Taken]:
    """Stores one event, durably. Irregular play is stored too, and comes back with flags."""

    def write(desk: Desk) -> Taken:
        last = desk.night(night).seq
        tags = {tag.strip().removeprefix("W/").strip('"') for tag in (if_match or "*").split(",")}
        if not tags & {"*", str(last)}:
            raise Stale(f"Night {night} has moved on to event {last}. Read it again first.")
        return _taken(desk.record(night, parse_event(sent.body), strict=strict))

    answer = sent.once(ledger, key, write)
    return Response(answer, headers={"ETag": f'"{answer["last_seq"]}"'})


@get("/nights/{night:int}/events", response_headers=_ETAG, tags=["events"], sync_to_thread=True)
def list_events(
    ledger: TheLedger, night: Id, after: Offset = 0, limit: Limit = 1000
) -> Response[Page[StoredEvent]]:
    """A night's events as stored, in order, with corrections and automatic events among them."""
    last = ledger.last_seq(night)
    events = page(lambda most: [stored(e) for e in ledger.events(night, after, most)], limit)
    return Response(events, headers={"ETag": f'"{last}"'})


@post(
    "/club/events",
    opt={"body": Annotated[InClub, Field(discriminator="type")]},
    tags=["events"],
    sync_to_thread=True,
)
def record_club_event(ledger: TheLedger, sent: Body, key: IdempotencyKey = None) -> Taken:
    """Stores a change to the club: its players, payments, house rules or games."""
    return sent.once(ledger, key, lambda desk: _taken(desk.record_for_club(parse_event(sent.body))))


@get("/club/events", tags=["events"], sync_to_thread=True)
def list_club_events(
    ledger: TheLedger, after: Offset = 0, limit: Limit = 1000
) -> Page[StoredEvent]:
    """The club's events, in order."""
    return page(lambda most: [stored(e) for e in ledger.events(CLUB, after, most)], limit)


def stored(entry: Entry) -> StoredEvent:
    anchor = {"after": entry.after} if entry.after else {}
    envelope = {"at": entry.at, "origin": entry.origin, **anchor}
    return cast(StoredEvent, {"seq": entry.seq, **entry.event.data(), **envelope})


def _taken(recorded: Recorded) -> Taken:
    flags = [{"code": flag.code, "text": flag.text} for flag in recorded.flags]
    return cast(Taken, {**stored(recorded.entry), "flags": flags, "last_seq": recorded.last_seq})
