"""Results as CSV and XLSX, a row for each player each night. `pokerlog import` reads them back."""

import csv
import datetime as dt
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Any, TypeAlias

from ledger.money.report import Report
from ledger.views.results import NightResults

Row: TypeAlias = Sequence[str | int | Decimal | dt.date | None]

COLUMNS = (
    *("night", "date", "title", "player", "buy_ins", "bought", "cash_out", "adjustment", "net"),
    *("estimate", "partial", "month", "simulated", "from_funds", "night_to_funds"),
)
_LIKE_A_FORMULA = re.compile(r"'*[=+\-@]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def as_csv(nights: Iterable[NightResults]) -> bytes:
    """With a byte order mark, without which Excel misreads accents."""
    text = io.StringIO()
    for row in _results(nights):
        csv.writer(text).writerow(
            f"'{cell}" if isinstance(cell, str) and _LIKE_A_FORMULA.match(cell) else cell
            for cell in row
        )
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(report: Report, nights: Iterable[NightResults]) -> bytes:
    from openpyxl import Workbook

    from api.reports.workbook_file import saved

    book = Workbook()
    book.remove(book.worksheets[0])
    _add(book, "Results", _results(nights))
    _add(book, "Standings", _standings(report))
    _add(book, "Months", _months(report))
    _add(book, "Books", _books(report))
    if report.funds:
        _add(book, "Funds", _funds(report))
    return saved(book)


def _results(nights: Iterable[NightResults]) -> Iterator[Row]:
    yield COLUMNS
    for night in nights:
        for row, p in enumerate(night.players):
            amounts = (p.bought or None, p.cash_out, (p.adjustment + p.from_funds) or None, p.net)
            marks = (p.estimate, night.partial, night.month, night.simulated)
            who = (night.id, night.date, night.title, p.name, p.buy_ins)
            # The night's own figure is on one row only, so that its column can be added up.
            funds = (p.from_funds or None, None if row else night.to_funds or None)
            yield (*who, *map(_units, amounts), *map(_yes, marks), *map(_units, funds))


def _standings(report: Report) -> Iterator[Row]:
    money = ("Net", "Gross wins", "Gross losses", "Year before")
    yield ("Place", "Player", *money, "Nights", "Estimate")
    for p in report.players:
        amounts = (p.net, p.won, p.lost, p.last_year.net if p.last_year else None)
        yield (p.place, p.name, *map(_units, amounts), p.nights, _yes(p.estimate))


def _months(report: Report) -> Iterator[Row]:
    yield ("Month", "Nights", *(player.name for player in report.players), "Estimated for")
    for month in report.months:
        nets = (_units(month.nets.get(player.id)) for player in report.players)
        rough = ", ".join(p.name for p in report.players if p.id in month.estimated)
        yield (f"{month.date:%Y-%m}", len(month.nights), *nets, rough or None)


def _books(report: Report) -> Iterator[Row]:
    books = report.reconciliation
    yield ("What", "Amount", "Night", "Date")
    yield ("Gross wins", _units(books.won))
    yield ("Gross losses", _units(-books.lost))
    yield from ((item.text, _units(item.amount), item.night, item.date) for item in books.items)
    if books.to_funds:
        yield ("To funds, less what they paid as winnings and prizes", _units(books.to_funds))
    yield ("Left over", _units(books.remainder))
    yield (f"{report.title}, seal {report.seal}",)


def _funds(report: Report) -> Iterator[Row]:
    yield ("Fund", "What", "Amount", "Balance", "Night", "Date")
    for fund in report.funds:
        balance = fund.brought_forward
        yield (fund.name, "Brought forward", None, _units(balance))
        for move in fund.moves:
            balance += move.change
            yield (
                fund.name,
                move.text,
                _units(move.change),
                _units(balance),
                move.night,
                move.date,
            )
        yield (fund.name, fund.text, None, _units(fund.balance))


def _add(book: Any, title: str, rows: Iterable[Row]) -> None:
    from openpyxl.cell import Cell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    sheet, table = book.create_sheet(title), list(rows)
    sheet.freeze_panes = "A2"
    for n in range(len(table[0])):
        widest = max(len(str(row[n] or "")) for row in table if n < len(row))
        sheet.column_dimensions[get_column_letter(n + 1)].width = min(widest, 60) + 4

    def cell(value: Any, heading: bool) -> Any:
        made = Cell(sheet, 1, 1, _NOT_IN_XML.sub("", value) if isinstance(value, str) else value)
        if isinstance(value, str):
            made.data_type = "s"  # Otherwise a name such as =1+1 is stored as a formula.
        elif isinstance(value, Decimal):
            made.number_format = "#,##0.00"
        if heading:
            made.font = Font(bold=True)
        return made

    for n, row in enumerate(table):
        sheet.append([cell(value, n == 0) for value in row])


def _units(cents: int | None) -> Decimal | None:
    return None if cents is None else Decimal(cents).scaleb(-2)


def _yes(mark: bool) -> str | None:
    return "yes" if mark else None
