"""A night from the front page to who pays whom. The sums in the comments are worked by hand."""

import pytest
from playwright.sync_api import expect

from tests.browser.tablet.recorder import Recorder
from tests.support import flag_codes


@pytest.mark.usefixtures("on_the_front_page")
def test_a_whole_night_comes_out_right(runtime, page, site, ledger):
    page.get_by_role("button", name="New night").tap()
    page.get_by_label("Add names").fill("Ann, Bob, Cy")
    page.get_by_role("button", name="Start the night").tap()
    page.wait_for_url("**/night?id=1")
    table = Recorder(page, 1).settle()

    baseball(table)
    table.tap("Menu", "Add a player")
    page.get_by_label("Name").fill("Di")
    table.tap("Seat", "Between Ann and Bob", "$10")
    anaconda(table)
    secret_squirrel(table)
    regular_lay(table)

    night = ledger.night(1)
    assert [(hand.dealer, hand.payouts) for hand in night.hands] == [
        ("Cy", {"Ann": 105}),
        ("Ann", {"Di": 40, "Bob": 40}),
        ("Di", {"Cy": 70}),
        ("Bob", {}),
        ("Bob", {"Ann": 20}),
    ]
    flags = [flag_codes(ledger.hand(1, hand.hand).hand) for hand in night.hands]
    assert flags == [[]] * 5
    # Baseball, Anaconda, Secret Squirrel, then the lay's ante and its one challenge.
    stacks = {
        "Ann": 1000 + (105 - 30) - 5 - 5 + (20 - 5),
        "Di": 1000 + (40 - 25) - 30 - 5 - 20,
        "Bob": 1000 - 45 + (40 - 25) - 5 - 5 + 20,
        "Cy": 1000 - 30 - 25 + (70 - 30) - 5,
    }
    assert {seat.name: seat.stack for seat in night.players} == stacks

    table.tap("Bank", "Cash out Ann", "Count chips by colour")
    for colour, count in {"blue": 10, "red": 3}.items():
        page.get_by_label(f"{colour} chips").fill(str(count))
    table.tap("1 more white", "Cash out $10.80")
    for player, amount in {"Di": "9.6", "Bob": "9.8", "Cy": "9.30"}.items():
        table.tap(f"Cash out {player}")
        table.key(amount)
        table.tap("Cash out")
    table.expect(".balance").to_contain_text("$0.50 over")
    table.tap("Mend an entry")
    table.touch("button.entry")  # The latest, which is Cy's $9.30.
    table.tap("Change the amount")
    table.key("9.80")
    table.tap("OK")
    table.expect(".balance").to_contain_text("The bank balances")
    table.tap("Close the night")

    expect(page.locator(".payment")).to_have_count(3)
    assert set(page.locator(".payment").all_text_contents()) == {
        "Di pays Ann $0.40",
        "Bob pays Ann $0.20",
        "Cy pays Ann $0.20",
    }
    nets = {player.name: player.net for player in ledger.report().players}
    assert nets == {"Ann": 80, "Di": -40, "Bob": -20, "Cy": -20}


def baseball(table):
    """Antes 15, Bob's match 15, and 25 each."""
    table.deal("Baseball")
    table.cards("Kh 3c")
    table.act("Bob", "Match $0.15")
    table.cards("7d")
    table.act("Bob", "Bet $0.25")
    table.tap("Rest call")
    table.touch('.held [aria-label="king of hearts"]')
    table.cards("Qh")
    table.expect(".table").to_contain_text("$1.05")
    for street in ("Qd 5s 2c", "Qc 8h Jd", "Qs Tc 6h"):
        table.cards(street)
        table.tap("Rest check")
    table.tap("Rest check")
    table.show(Ann="9s 2d 5c", Bob="Kd 7c 2h", Cy="Ac 8d Kc")
    table.expect(".verdict").to_contain_text("five queens")
    table.tap("Pay the pot")


def bet_a_dime(table, player):
    table.act(player, "Bet …")
    table.key(".1")
    table.tap("Bet")


def anaconda(table):
    """Antes 20, then twice 10 each from three."""
    table.deal("Anaconda")
    table.cards("Ks 2d Jh 9c")
    bet_a_dime(table, "Di")
    table.act("Ann", "Fold")
    table.cards("Kh 3c")
    table.page.reload()
    table.settle().prompts("Cy: Roll a card")
    table.cards("Js")
    table.tap("Rest check")
    table.cards("Kd 4h 8c")
    table.tap("Rest check")
    table.cards("Kc 6s 8d")
    table.tap("Rest check")
    table.act("Cy", "High (1 chip)")
    table.act("Bob", "Low (0 chips)")
    table.act("Di", "High (1 chip)")
    bet_a_dime(table, "Di")
    table.tap("Rest call")
    table.show(Di="5d", Bob="Ah", Cy="7s")
    table.tap("Pay the pot")


def secret_squirrel(table):
    """Antes 20, and 25 each from two. The connection drops, and the recorder falls behind."""
    table.deal("Secret Squirrel")
    table.with_referee().go_offline()
    table.cards("5h Ac 8d Jc")
    table.act("Cy", "Bet $0.25")
    table.act("Ann", "Fold")
    table.act("Di", "Call $0.25")
    table.act("Bob", "Fold")
    table.expect(".alerts").to_contain_text("8 taps waiting")
    table.come_back().tap("Skip…", "Skip to the showdown", "Di", "Cy", "Enter their cards")
    table.tap("More…", "Name the winner", "Cy", "Name the winner")
    table.tap("$0…", "$0.70", "Pay the pot")


def regular_lay(table):
    """Antes 20. Ann earns a lay, Di pays Bob the size of the pot, and the table stops there."""
    table.deal("Regular Lay")
    table.act("Ann", "In")
    table.tap("Rest pass")
    table.act("Di", "In")
    table.act("Bob", "In")
    table.tap("Bob won")
    table.tap("Rest pass", "Rest pass", "Leave the pot for the next hand")
    table.tap("End…", "Stop now: most lays takes it", "Pay the pot")
