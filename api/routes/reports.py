"""The yearly report."""

from typing import Annotated

from litestar import get
from litestar.params import PathParameter

from api.requests import TheLedger
from ledger.money.report import Report

Year = Annotated[str, PathParameter(pattern="^([1-9][0-9]{3}|all)$", description="A year, or all.")]


@get("/reports/{year:str}", tags=["money"], sync_to_thread=True)
def get_report(ledger: TheLedger, year: Year) -> Report:
    """Everyone's net over the nights of a year in which everyone has cashed out."""
    return ledger.report(None if year == "all" else int(year))
