"""Narrowing the money routes to some dates, or to one player."""

import datetime as dt
from typing import Annotated

from litestar.params import QueryParameter

from ledger.errors import Malformed

_DATE = "^[0-9]{4}-[0-9]{2}-[0-9]{2}$"

Since = Annotated[
    str | None, QueryParameter(name="from", pattern=_DATE, description="The first day.")
]
Until = Annotated[str | None, QueryParameter(name="to", pattern=_DATE, description="The last day.")]
Whose = Annotated[str | None, QueryParameter(description="A player's id or name.")]


def dates(*written: str | None) -> list[dt.date | None]:
    try:
        return [dt.date.fromisoformat(each) if each else None for each in written]
    except ValueError as error:
        raise Malformed(f"That is not a date: {error}.") from None
