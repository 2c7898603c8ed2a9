"""Ordinary ways of writing a sheet: its headings, dates, names and kind of file."""

import io
import json
import zipfile
from collections import Counter
from pathlib import Path

import pytest

from ledger.errors import Malformed
from ledger.importers.sheets.answers import Question
from ledger.importers.sheets.names import lookalikes
from tests.ledger.importers.sheets.saving import as_xlsx, nights, read, rows_of
from tests.ledger.importers.sheets.two_nights import FIRST, SECOND, TWO_NIGHTS


def test_the_shared_sheets_do_as_expected(shared):
    folder = shared / "cases" / "sheets"
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        sheet, answers = (
            (folder / name).read_bytes(),
            {"player": "Me"} if "flags" in expected else {},
        )
        try:
            found = nights(sheet, **answers)
        except Malformed:
            assert expected.get("refuse") or expected.get("or_refuse"), name
            with pytest.raises(Malformed):
                read(sheet, player="Me")
            continue
        nets, attended = Counter(), Counter()
        for _, own in found:
            nets.update(own)
            attended.update(own.keys())
        assert (len(found), nets) == (expected["nights"], expected["nets"]), name
        assert attended == expected.get("attended", attended), name


def test_cash_is_a_cash_out_beside_a_buy_and_otherwise_a_name():
    assert nights("date,buy,cash\n2025-01-09,20,35", player="Ann")[0][1] == {"Ann": 1500}
    table = "Date,Buy-in,Ann,Cash\n2025-01-09,20,5,-5\n2025-01-16,20,-7,7"
    assert nights(table)[1][1] == {"Ann": -700, "Cash": 700}


@pytest.mark.parametrize(
    "form", ["@2030", "@203015", "@_2030", "@T203000", "@-2030", "@ 20:30", "@-2", "@_2", "@ (2)"]
)
def test_dates_may_be_run_together(form):
    one, two = form.replace("@", "20250109"), form.replace("@", "20250116")
    assert nights(f"date,Ann,Bob,Cy\n{one},15,-20,5\n{two},-20,20,") == TWO_NIGHTS
    assert nights(f"Name,{one},{two}\nAnn,15,-20\nBob,-20,20\nCy,5,") == TWO_NIGHTS


@pytest.mark.parametrize(
    "sheet",
    [
        "Ann,Bob,Cy\n15,-20,5\n-20,20,",
        "Game,Ann,Bob,Cy\n1,15,-20,5\n2,-20,20,\nTotal,-5,0,5",
        "#,Ann,Bob,Cy,Total\n1,15,-20,5,0\n2,-20,20,,0",
        ",Ann,Bob,Cy\n0,15,-20,5\n1,-20,20,",
        ",Ann,Bob,Cy\nWeek 1,15,-20,5\nWeek 2,-20,20,\n,-5,0,5",
        "Partie,Ann,Bob,Cy\n1,15,-20,5\n2,-20,20,",
        "Player,Game 1,Game 2,Net,Games\nAnn,15,-20,-5,2\nBob,-20,20,0,2\nCy,5,,5,1",
        "Name,1,2\nAnn,15,-20\nBob,-20,20\nCy,5,\nTotal,0,0",
        ",Week 1,Week 2,Average\nAnn,15,-20,-2.5\nBob,-20,20,0\nCy,5,,5",
    ],
)
def test_a_grid_with_no_dates_asks_for_one(sheet):
    with pytest.raises(Question, match="should its 2 nights be filed"):
        read(sheet)
    assert nights(sheet, date="2025-01-09") == [("2025-01-09", FIRST), ("2025-01-09", SECOND)]


def test_a_date_given_for_the_year_does_not_bring_in_a_summary_tab():
    book = as_xlsx(
        Nights=rows_of("Date,Ann,Bob,Cy\n9 Jan,15,-20,5\n16 Jan,-20,20,"),
        Standings=rows_of("Player,Net\nCy,5\nAnn,-5"),
    )
    assert nights(book, date="2025-01-09") == TWO_NIGHTS


def test_an_emoji_may_be_saved_as_its_two_halves():
    sheet = "Date,\ud83d\udc22 Zoë,Bob\n2025-01-09,5,-5".encode("utf-8", "surrogatepass")
    assert nights(sheet)[0][1] == {"🐢 Zoë": 500, "Bob": -500}
    assert read(sheet).warnings == []


@pytest.mark.parametrize("text", ['{\n "games": []}', '[{"net": 5}]', '[["a", 1]]', "{}", "[]"])
def test_json_is_refused_by_name(text):
    with pytest.raises(Malformed, match="JSON, which is not read"):
        read(text)


def test_swapped_letters_are_lookalikes():
    found = lookalikes(["Pryia", "Dvae", "wOen", "Dana"], ["Priya", "Dave", "Owen"])
    assert found == [("Pryia", "Priya"), ("Dvae", "Dave"), ("wOen", "Owen")]


def test_names_that_differ_by_their_numbers_are_not_lookalikes():
    assert lookalikes(["Player 2", "Player 12", "Player 21"], ["Player 1"]) == []
    assert lookalikes(["Dave2"], ["Dave"]) == [("Dave2", "Dave")]


def as_ods(rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Poker">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def ods_row(*cells, times=1):
    return (
        f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'
    )


def ods_cell(value, times=1):
    kind = f'"string" office:string-value="{value}"'
    if isinstance(value, float):
        kind = f'"float" office:value="{value}"'
    elif value.startswith("2025"):
        kind = f'"date" office:date-value="{value}"'
    return f'<table:table-cell table:number-columns-repeated="{times}" office:value-type={kind}/>'


def test_an_ods_workbook_is_read():
    rows = [["Date", "Ann", "Bob"], ["2025-01-09", 1.25, -1.25]]
    book = as_ods("".join(ods_row(*map(ods_cell, row)) for row in rows))
    assert nights(book) == [("2025-01-09", {"Ann": 125, "Bob": -125})]


def test_a_formula_that_failed_in_an_ods_workbook_is_not_taken_for_a_blank():
    failed = (
        '<table:table-cell table:formula="of:=#REF!" office:value-type="string" '
        'office:string-value="" calcext:value-type="error"><text:p>#REF!</text:p>'
        "</table:table-cell>"
    )
    head = ods_row(*map(ods_cell, ["Date", "Ann", "Bob", "Cy"]))
    night = ods_row(ods_cell("2025-01-09"), failed, ods_cell(-1.25), ods_cell(1.0))
    with pytest.raises(Malformed, match='"#REF!" is not an amount'):
        read(as_ods(head + night))


def test_a_small_file_that_fills_a_vast_tab_is_refused():
    with pytest.raises(Malformed, match=r"too large|limit"):
        read(as_ods(ods_row(ods_cell(1.0, 16_000), times=1_000_000)))


def test_an_xls_workbook_is_read_but_for_its_hidden_tab():
    book = (Path(__file__).parent / "two-nights.xls").read_bytes()
    assert nights(book) == TWO_NIGHTS
    assert 'Tab "Old": hidden.' in read(book).skipped
