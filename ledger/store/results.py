"""Reading nights and results from the derived tables."""

import datetime as dt
from itertools import groupby

from sqlalchemy import ColumnElement, Connection, select

from ledger.money.results import NightResults, PlayerResult
from ledger.reducers.roster import Roster
from ledger.store.tables import nights, results


def night_results(
    connection: Connection,
    roster: Roster,
    since: dt.date = dt.date.min,
    until: dt.date = dt.date.max,
    newest: tuple[int, int] | None = None,
) -> list[NightResults]:
    """Nights in date order. `newest` is an offset and a limit, counted back from the latest."""
    chosen: ColumnElement[bool] = nights.c.date.between(since, until)
    if newest:
        latest = (
            select(nights.c.night)
            .where(chosen)
            .order_by(nights.c.date.desc(), nights.c.night.desc())
        )
        chosen = nights.c.night.in_(
            connection.scalars(latest.offset(newest[0]).limit(newest[1])).all()
        )
    query = (
        select(*nights.c[:7], nights.c.unassigned, *results.c[1:7])
        .outerjoin(results, results.c.night == nights.c.night)
        .where(chosen)
        .order_by(nights.c.date, nights.c.night, results.c.player)
    )
    width, found = 8, []
    for night, rows in groupby(connection.execute(query).all(), key=lambda row: row[:width]):
        players = [
            PlayerResult(r[width], roster.name(r[width]), *r[width + 1 :]) for r in rows if r[width]
        ]
        found.append(NightResults(*(*night, players)))
    return found
