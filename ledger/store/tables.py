"""The schema. `events` is the truth; the derived tables can be thrown away and rebuilt."""

import datetime as dt
from typing import Any

from sqlalchemy import BigInteger, Index, Integer, Table, UniqueConstraint
from sqlalchemy.orm import registry
from sqlmodel import Field, SQLModel


class TableRow(SQLModel, registry=registry()):
    """Keeps these tables apart from those of any program that imports pokerlog."""


def _key() -> Any:
    return Field(primary_key=True, sa_column_kwargs={"autoincrement": False})


def _cents() -> Any:
    return Field(sa_type=BigInteger)


class EventRow(TableRow, table=True):
    __tablename__ = "events"
    __table_args__ = (UniqueConstraint("night", "seq", name="events_night_seq"),)

    position: int = Field(
        primary_key=True,
        sa_type=BigInteger().with_variant(Integer, "sqlite"),
        sa_column_kwargs={"autoincrement": False},
    )
    night: int
    seq: int
    hand: int
    at: str
    origin: str
    after: int | None
    format: int
    body: str
    hash: str


class ReceiptRow(TableRow, table=True):
    """The first answer to a request with an idempotency key."""

    __tablename__ = "receipts"

    key: str = _key()
    request: str
    answer: str


class PlayerKeyRow(TableRow, table=True):
    """The hash of a player's key or an invitation. It is neither in the log nor derived from it."""

    __tablename__ = "player_keys"

    id: str = _key()
    digest: str = Field(unique=True)
    player: str | None
    standing: str
    device: str
    made: str
    expires: str | None


class NightRow(TableRow, table=True):
    __tablename__ = "nights"

    night: int = _key()
    date: dt.date = Field(index=True)
    title: str | None
    closed: bool
    counts: bool
    partial: bool
    simulated: bool
    hands_only: bool
    month: bool
    imported: str | None = Field(index=True)
    unassigned: int = _cents()
    box: int = _cents()
    """What the cash box is owed for the night. It is negative while the box holds money."""
    tournament: bool
    """Its hands are played for chips, so their amounts are not money."""
    to_funds: int = _cents()


class ResultRow(TableRow, table=True):
    """Everyone who sat down, whether or not their money is known."""

    __tablename__ = "results"

    night: int = _key()
    player: str = Field(primary_key=True, index=True)
    buy_ins: int
    bought: int = _cents()
    cash_out: int | None = _cents()
    net: int | None = _cents()
    estimate: bool
    adjustment: int = _cents()
    owed: int = _cents()
    place: int | None
    """Where they finished, in a tournament whose prizes are paid."""
    from_funds: int = _cents()


class FundMoveRow(TableRow, table=True):
    """Money that went into or out of a fund, as it now stands."""

    __tablename__ = "fund_moves"

    night: int = _key()
    number: int = _key()
    body: str
    absent: bool
    """It names someone who did not sit down, and so has no row in `results` to be owed in."""


class NoteRow(TableRow, table=True):
    __tablename__ = "notes"

    night: int = _key()
    seq: int = _key()
    text: str
    """Empty for a player's private note, whose words are only in the log."""
    hand: int | None
    player: str | None
    shared: bool
    author: str | None


class StarRow(TableRow, table=True):
    __tablename__ = "stars"

    night: int = _key()
    hand: int = _key()


class HandRow(TableRow, table=True):
    """A hand that has been paid or voided."""

    __tablename__ = "hands"
    __table_args__ = (
        # Lets ten years of hands be counted from the index alone.
        Index("hands_by_game", "game", "depth", "uncounted", "void", "night", "showdown", "pot"),
        Index("hands_by_pot", "pot"),
    )

    night: int = _key()
    hand: int = _key()
    game: str
    pot: int = _cents()
    void: bool
    showdown: bool
    """Cards were shown, and someone who stayed in to the end took nothing."""
    first_seq: int
    last_seq: int
    depth: str
    uncounted: bool
    """Nobody counted the pot, so `pot` is 0 and the players' nets mean nothing."""


class HandResultRow(TableRow, table=True):
    __tablename__ = "hand_results"
    # Lets ten years of one player at one game be added up without a sort or a join.
    __table_args__ = (Index("hand_results_by_game", "game", "player", "night", "net"),)

    night: int = _key()
    hand: int = _key()
    player: str = _key()
    game: str
    took: int = _cents()
    net: int = _cents()
    won: bool


metadata = TableRow.metadata
_tables: dict[str, Table] = metadata.tables
events, receipts = _tables["events"], _tables["receipts"]
nights, results, stars = _tables["nights"], _tables["results"], _tables["stars"]
hands, hand_results = _tables["hands"], _tables["hand_results"]
notes, player_keys = _tables["notes"], _tables["player_keys"]
fund_moves = _tables["fund_moves"]
