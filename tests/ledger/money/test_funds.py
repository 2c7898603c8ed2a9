"""The kitty: funds that take from a night, carry over, pay out and appear in the books."""

import csv
import datetime as dt
import io
from random import Random

import pytest
from openpyxl import load_workbook

from api.reports.spreadsheets import as_csv, as_xlsx
from ledger import Ledger
from ledger.errors import Impossible, Irregular, Malformed
from tests.tournaments import Played

SHORT_OF_SEVEN = {"Ann": 7000, "Bob": 2500, "Cy": 2000, "Di": 1800}
EVEN = dict.fromkeys(("Bob", "Cy"), 3500)


def night_of(ledger, cash_outs, date=dt.date(2026, 3, 14), **details):
    """Everyone buys in for $35."""
    night = ledger.open_night(date, **details)
    for player in cash_outs:
        ledger.record(night, {"type": "buy_in", "player": player, "amount": 3500})
    for player, amount in cash_outs.items():
        ledger.record(night, {"type": "cash_out", "player": player, "amount": amount})
    return night


def put_in(ledger, night, amount=700, fund="Snacks", **more):
    return ledger.record(night, {"type": "fund_in", "fund": fund, "amount": amount, **more})


def pay_out(ledger, night, amount, fund="Snacks", **more):
    return ledger.record(night, {"type": "fund_out", "fund": fund, "amount": amount, **more})


def owed(ledger, night=None):
    return {each.name: each.amount for each in ledger.settle(night).balances if each.amount}


def nets(ledger, year=2026):
    report = ledger.report(year)
    assert report.reconciliation.remainder == 0
    assert ledger.verify().ok
    return {player.name: player.net for player in report.players}


def test_seven_dollars_held_back_of_140_balance_the_night_and_charge_nobody(ledger):
    night = night_of(ledger, SHORT_OF_SEVEN)
    assert ledger.night(night).unassigned == 700
    ledger.record(night, {"type": "assign", "player": "Bob"})
    ledger.record(night, {"type": "close"})

    held = put_in(ledger, night, keeper="Di")

    view = ledger.night(night)
    assert (view.unassigned, view.flags, held.flags) == (0, [], [])
    assert nets(ledger) == {"Ann": 3500, "Bob": -1000, "Cy": -1500, "Di": -1700}
    assert owed(ledger) == owed(ledger, night) == nets(ledger) | {"Di": -1000}
    assert "Snacks has $7, kept by Di." in ledger.settle().explanation
    assert "$7 was held back for Snacks, kept by Di." in ledger.recap(night)
    assert ledger.report(2026).reconciliation.to_funds == 700

    ledger.record(night, {"type": "retract", "target": held.entry.seq, "reason": "A miscount"})
    assert (ledger.funds(), nets(ledger)["Bob"]) == ([], -300)


def test_on_a_cash_night_it_stays_in_the_box_and_nobody_owes_anything(ledger):
    night = night_of(ledger, SHORT_OF_SEVEN, cash=True)
    put_in(ledger, night)
    assert (owed(ledger), ledger.funds()[0].text) == ({}, "Snacks has $7, kept by the cash box.")

    pay_out(ledger, night, 700, purpose="handover", player="Ann")
    assert owed(ledger) == {"Ann": 700, "The cash box": -700}
    assert ledger.funds()[0].text == "Snacks has $7, kept by Ann."


def test_a_jackpot_carries_over_and_its_absent_keeper_owes_the_winner(ledger):
    first = night_of(ledger, SHORT_OF_SEVEN, dt.date(2025, 12, 5), settled=True)
    put_in(ledger, first, fund="High hand", keeper="Ann")
    night = night_of(ledger, EVEN)

    pay_out(ledger, night, 500, fund="HIGH  hand", purpose="winnings", player="Cy")

    assert nets(ledger) == {"Cy": 500, "Bob": 0}
    assert owed(ledger) == owed(ledger, night) == {"Cy": 500, "Ann": -500}
    assert [player.name for player in ledger.nights()[0].players] == ["Cy", "Bob"]
    report = ledger.report(2026)
    (fund,) = report.funds
    assert (fund.brought_forward, fund.taken_in, fund.paid_out, fund.balance) == (700, 0, 500, 200)
    assert ledger.report(2025).funds[0].balance == 700
    book = load_workbook(io.BytesIO(as_xlsx(report, ledger.results(2026))))
    assert [row[3] for row in book["Funds"].values] == ["Balance", 7, 2, 2]
    assert sum(row[1] or 0 for row in list(book["Books"].values)[1:]) == 0


def test_the_csv_shows_what_funds_took_and_paid_and_is_read_back(ledger, tmp_path):
    night = night_of(ledger, SHORT_OF_SEVEN)
    put_in(ledger, night, keeper="Ann")
    pay_out(ledger, night, 500, purpose="winnings", player="Cy")

    sheet = as_csv(ledger.results(2026))

    rows = list(csv.DictReader(io.StringIO(sheet.decode("utf-8-sig"))))
    assert {row["player"]: row["from_funds"] for row in rows if row["from_funds"]} == {"Cy": "5.00"}
    assert [row["night_to_funds"] for row in rows] == ["2.00", "", "", ""]
    with Ledger(tmp_path / "other.db") as other:
        other.import_sheet(sheet, "results.csv", {})
        assert nets(other) == {"Ann": 3500, "Bob": -1000, "Cy": -1000, "Di": -1700}


def test_what_is_given_and_spent_changes_what_is_owed_and_not_what_was_won(ledger):
    night = night_of(ledger, EVEN | {"Ann": 3500})
    put_in(ledger, night, 1000, players=["Ann", "Bob", "Cy"], keeper="Ann")
    pay_out(ledger, night, 400, player="Bob", reason="crisps")
    pay_out(ledger, night, 100)

    assert owed(ledger) == {"Ann": 1000 - 334 - 400, "Bob": 400 - 333, "Cy": -333}
    assert set(nets(ledger).values()) == {0}
    assert ledger.funds()[0].text == "Snacks has $5, kept by Ann."


def test_a_fund_adds_to_a_tournaments_prizes_and_another_takes_from_them(ledger):
    put_in(ledger, night_of(ledger, SHORT_OF_SEVEN, settled=True), fund="Final", keeper="Di")
    played = Played(ledger, "Ann Bob", percents=[100])
    played.fund_out(fund="Final", amount=700, purpose="prizes")
    played.fund_in(fund="Snacks", amount=200, keeper="Bob")
    with pytest.raises(Impossible, match=r"only \$45"):
        played.fund_in(fund="Snacks", amount=5000)
    played.out("Bob")
    played.prizes()

    assert (played.nets, played.night.flags) == ({"Ann": 2500, "Bob": -2000}, [])
    assert owed(ledger) == {"Ann": 2500, "Bob": -1800, "Di": -700}
    assert [fund.text for fund in ledger.funds()] == [
        "Final is empty.",
        "Snacks has $2, kept by Bob.",
    ]
    assert sum(nets(ledger).values()) == -200


def test_paying_out_more_than_is_there_is_flagged_and_so_is_taking_back_what_was_spent(ledger):
    night = night_of(ledger, SHORT_OF_SEVEN)
    held = put_in(ledger, night, keeper="Ann")
    later = night_of(ledger, EVEN, dt.date(2026, 3, 21))
    with pytest.raises(Irregular, match=r"Snacks has paid out \$1 more than Ann held"):
        ledger.record(later, {"type": "fund_out", "fund": "snacks", "amount": 800}, strict=True)
    assert pay_out(ledger, later, 700).flags == []

    undone = ledger.record(night, {"type": "retract", "target": held.entry.seq})
    assert [flag.code for flag in undone.flags] == ["overdrawn"]


@pytest.mark.parametrize(
    ("move", "refusal", "said"),
    [
        ({"fund": "\u200b"}, Malformed, "can be seen"),
        ({"purpose": "winnings"}, Malformed, "who won it"),
        ({"purpose": "winnings", "player": "Ann"}, Impossible, "no money in this night"),
        ({"purpose": "handover"}, Impossible, "already holds"),
        ({"keeper": "Zed"}, Impossible, "Zed"),
    ],
)
def test_what_cannot_be_is_refused(ledger, move, refusal, said):
    night_of(ledger, SHORT_OF_SEVEN)
    with pytest.raises(refusal, match=said):
        pay_out(ledger, night_of(ledger, EVEN), 100, **move)
    assert ledger.funds() == []


def test_whatever_happens_each_pocket_ends_with_its_net_and_what_it_keeps(ledger):
    random, names = Random(3), list(SHORT_OF_SEVEN)
    night_of(ledger, dict.fromkeys(names, 3500))
    for week in range(1, 9):
        seated, held = random.sample(names, 3), random.randrange(1, 900)
        outs = dict(zip(seated, (5000, 3500 - held, 2000), strict=True))
        night = night_of(ledger, outs, dt.date(2026, 4, week))
        keeper, other = random.sample(names, 2)
        put_in(ledger, night, held, keeper=keeper)
        pay_out(ledger, night, random.randrange(1, 99), purpose="winnings", player=seated[2])
        pay_out(ledger, night, 7, purpose="handover", keeper=keeper, player=other)
    ledger.record_for_club({"type": "merge", "player": "Di", "to": "Cy"})

    kept = {keeper.name: keeper.amount for keeper in ledger.funds()[0].keepers}
    assert owed(ledger) == {name: net + kept.get(name, 0) for name, net in nets(ledger).items()}
    assert sum(owed(ledger).values()) == 0
