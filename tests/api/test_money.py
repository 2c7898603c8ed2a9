import csv
import io
import json
import re

import pytest
from openpyxl import load_workbook

from tests.ledger.money.club import played, record

FORMULA, MARKUP = "=1+1", '<b onclick="x">&'


@pytest.fixture
def year(ledger):
    played(ledger, "2026-01-09", **{FORMULA: 1250, MARKUP: -1000, "Zoë": -250})
    played(ledger, "2026-02-13", opening={"title": "@home"}, **{FORMULA: -5, "Zoë": 5})


@pytest.mark.usefixtures("year")
def test_the_html_file_stands_alone_and_its_links_land(client):
    html = client.get("/reports/2026/report.html").text

    assert not re.search(r"<script|<link|<img|@import|url\(", html)
    assert MARKUP not in html
    assert "&lt;b onclick" in html
    anchors = set(re.findall('href="#([^"]*)"', html))
    assert {"night-1", "night-2"} <= anchors <= set(re.findall(' id="([^"]*)"', html))


def test_the_chart_tells_apart_long_names_that_begin_alike(ledger, client):
    nets = {"Christopher Walker": 300, "Christopher Lee": -100, "Maximiliana Fox": -200}
    for date in ("2026-01-09", "2026-01-16"):
        played(ledger, date, **nets)

    labels = re.findall(r">([^<>]+) <tspan>", client.get("/reports/2026/report.html").text)

    assert labels == ["Christ…Wal", "Christ…Lee", "Maximilia…"]


@pytest.mark.usefixtures("year")
def test_csv_has_a_row_for_each_result_and_no_formula(client):
    text = client.get("/reports/2026/results.csv").content.decode("utf-8-sig")

    rows = [
        (r["date"], r["title"], r["player"], r["net"]) for r in csv.DictReader(io.StringIO(text))
    ]
    assert rows == [
        ("2026-01-09", "", "'=1+1", "12.50"),
        ("2026-01-09", "", "Zoë", "-2.50"),
        ("2026-01-09", "", MARKUP, "-10.00"),
        ("2026-02-13", "'@home", "Zoë", "0.05"),
        ("2026-02-13", "'@home", "'=1+1", "-0.05"),
    ]


@pytest.mark.usefixtures("year")
def test_a_workbook_holds_numbers_as_numbers_and_names_as_text(client):
    book = load_workbook(io.BytesIO(client.get("/reports/all/results.xlsx").content))

    assert book.sheetnames == ["Results", "Standings", "Months", "Books"]
    assert [cell.value for cell in book["Standings"][2][:5]] == [1, FORMULA, 12.45, 12.5, 0.05]
    assert not [c for sheet in book for row in sheet for c in row if c.data_type == "f"]


@pytest.mark.usefixtures("year")
@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_exported_results_import_back(pokerlog, ledger, tmp_path, ending):
    record(ledger, played(ledger, "2026-02-13", Ann=700, Bob=-600), "assign", how="evenly")
    guess = played(ledger, "2026-03-31", opening={"month": True})
    record(ledger, guess, "result", player="Ann", net=3000, estimate=True)
    file, other = tmp_path / f"results.{ending}", tmp_path / "other.db"

    assert pokerlog("report", "all", "-o", file).exit_code == 0
    imported = pokerlog("import", file, "--db", other)
    assert imported.exit_code == 0, imported.stderr

    report = json.loads(pokerlog("report", "all", "--json", "--db", other).stdout)
    assert report["nights"] == 3
    assert {p["name"]: (p["net"], p["estimate"]) for p in report["players"]} == {
        "Ann": (3650, True),
        FORMULA: (1245, False),
        "Zoë": (-245, False),
        "Bob": (-650, False),
        MARKUP: (-1000, False),
    }


@pytest.mark.parametrize("path", ["", "/report.html", "/results.csv", "/results.xlsx"])
def test_an_empty_year_is_reported_and_bad_dates_are_refused(client, path):
    assert client.get(f"/reports/1999{path}").status_code == 200
    assert client.get(f"/reports/all{path}?from=2026-02-30").status_code == 422
    assert client.get(f"/reports/all{path}?from=2026-03-01&to=2026-02-01").status_code == 422


def test_nights_in_which_nobody_won_still_make_a_page(client, ledger):
    for date in ("2026-01-09", "2026-01-16"):
        played(ledger, date, Ann=0, Bob=0)

    assert "The race" in client.get("/reports/2026/report.html").text


def test_a_crowd_of_guests_stays_in_the_standings_and_out_of_the_months(client, ledger):
    played(ledger, "2026-01-09", Ann=1700, **{f"Guest {n}": -100 for n in range(17)})
    played(ledger, "2026-02-09", Ann=0)

    standings, rest = client.get("/reports/2026/report.html").text.split("Month by month")

    assert "Guest 16" in standings
    assert "Guest" not in rest.split("Best nights")[0]


def test_the_report_in_the_terminal(pokerlog, ledger):
    played(ledger, Ann=1250, Bob=-1200)
    played(ledger, "2026-06-01", Ann=1, Bob=-1)

    lines = pokerlog("report", 2026, "--to", "2026-05-31").stdout.splitlines()

    assert lines[0] == "1 Jan 2026 to 31 May 2026: 1 night"
    assert lines[3].split() == ["Ann", "1", "$12.50", "$0", "+$12.50"]
    assert "$12.50 won - $12 lost - $0.50 unassigned = $0" in lines


def test_settling_from_the_command_line(pokerlog, ledger, client):
    def payments():
        found = json.loads(pokerlog("settle", "--json").stdout)["payments"]
        assert found == client.get("/settlement").json()["payments"]
        return [(payment["from"], payment["to"], payment["amount"]) for payment in found]

    played(ledger, Ann=1500, Bob=-1000, Cy=-500)
    assert payments() == [("Bob", "Ann", 1000), ("Cy", "Ann", 500)]

    pokerlog("paid", "bob", "ann", "2.50")
    seq = json.loads(pokerlog("paid", "Cy", "Ann", "--json").stdout)["paid"][0]["seq"]
    assert payments() == [("Bob", "Ann", 750)]
    assert "no payment from Cy to Ann" in pokerlog("paid", "Cy", "Ann").stderr

    pokerlog("paid", "--undo", seq)
    assert "Cy pays Ann $5" in pokerlog("settle", "--explain").stdout
    pokerlog("paid", "--all")
    assert payments() == []


@pytest.mark.parametrize("marking", [["--all"], ["Bob", "Ann"]])
def test_a_night_paid_with_all_the_others_is_not_marked_again(pokerlog, ledger, client, marking):
    night = played(ledger, Ann=1000, Bob=-1000)
    played(ledger, Bob=1000, Cy=-1000)
    assert "Cy paid Ann $10" in pokerlog("paid", "--all").stdout

    again = pokerlog("paid", *marking, "--night", night)

    assert (again.exit_code, "Night 1 may be paid already" in again.stderr) == (1, True)
    assert client.get("/settlement").json()["payments"] == []
    assert client.get(f"/nights/{night}/settlement").json()["pooled"]


def test_an_amount_given_for_a_pooled_night_is_marked_with_a_warning(pokerlog, ledger):
    night = played(ledger, Ann=1000, Bob=-1000)
    pokerlog("paid", "Bob", "Ann", "4")

    rest = pokerlog("paid", "Bob", "Ann", "6", "--night", night, "--json")

    assert [made["amount"] for made in json.loads(rest.stdout)["paid"]] == [600]
    assert "Night 1 may be paid already" in rest.stderr
    assert ledger.settle().payments == []


def test_nights_are_marked_paid_one_by_one(pokerlog, ledger):
    for night in (played(ledger, Ann=1000, Bob=-1000), played(ledger, Ann=300, Bob=-300)):
        assert pokerlog("paid", "--all", "--night", night).stderr == ""

    assert ledger.settle().payments == []


def test_a_payment_goes_by_the_name_typed_and_not_by_an_id_like_it(pokerlog, ledger):
    played(ledger, Zoë=-500, Zoe=-500, Ann=1000)

    assert "Zoe paid Ann $5" in pokerlog("paid", "zoe", "ann").stdout


def test_a_night_cannot_be_opened_as_imported_and_so_as_paid(client):
    refusal = client.post("/nights", json={"imported": "1"})

    assert (refusal.status_code, "imported" in refusal.json()["detail"]) == (422, True)


def test_players_from_the_command_line(pokerlog, ledger):
    played(ledger, "2026-03-07", Annie=500, Bob=-500)
    played(ledger, Ann=200, Bob=-200)

    pokerlog("players", "merge", "Annie", "Ann")
    pokerlog("players", "fresh", "Ann", "--from", "2026-03-10")

    assert pokerlog("history", "Ann").stdout.splitlines()[:3] == [
        "Ann: +$7 over 2 nights",
        "Since 10 Mar 2026: +$2",
        "Won $5 or more in 1 of the last 2",
    ]
    pokerlog("players", "unmerge", "Annie")
    listed = json.loads(pokerlog("players", "--json").stdout)
    assert [(p["name"], p["net"]) for p in listed] == [("Ann", 200), ("Annie", 500), ("Bob", -700)]
