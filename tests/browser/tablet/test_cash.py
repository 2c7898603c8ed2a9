import pytest

from tests.browser.tablet.recorder import Recorder

PHONE = {"width": 390, "height": 844}


def cash_table(page, site, *players, buy_in=1000):
    night = site.ledger.open_night(cash=True)
    for player in players:
        site.ledger.record(night, {"type": "buy_in", "player": player, "amount": buy_in})
    return Recorder.at(page, site, night)


def how_paid(table, ledger):
    return [entry.cash for entry in ledger.night(table.night).entries]


def test_a_cash_table_lends_a_rebuy_is_paid_back_and_owes_nothing(page, site, ledger):
    table = cash_table(page, site, "Ann", "Bob")
    table.tap("Bank", "Ann", "Rebuy $10", "Bob", "On credit", "Rebuy $10")
    assert how_paid(table, ledger) == [True, True, True, False]
    table.expect("dialog .cash-box").to_contain_text("should hold $30")

    table.tap("Mend an entry")
    table.touch("button.entry")
    table.tap("It was paid in cash")
    table.expect("dialog .cash-box").to_contain_text("should hold $40")

    table.tap("Cash out Bob", "$0", "Cash out Ann")
    table.key("40")
    table.tap("Cash out", "Close the night")
    table.expect(".payments").to_have_text("Nobody owes anything.")
    page.goto(f"{site.url}/recap?id={table.night}")
    table.expect(".cash-box").to_contain_text("should hold $0")


def test_a_table_on_credit_sees_no_switch_until_it_turns_to_cash(page, site, ledger):
    table = Recorder.seating(page, site, "Ann", "Bob")
    table.tap("Bank", "Cash out Ann")
    table.expect(".paying, .cash-box").to_have_count(0)

    table.tap("Close", "Cash or credit", "Cash for the whole night, earlier entries too")
    table.tap("Cash out Ann", "On credit", "Count chips by colour", "5 more blue", "Cash out $5")
    assert how_paid(table, ledger) == [True, True, False]


def test_neither_escape_nor_a_stray_tap_throws_away_an_amount_or_a_count(page, site, ledger):
    def fumble():
        page.touchscreen.tap(3, 3)
        for _ in range(3):
            page.keyboard.press("Escape")

    table = Recorder.seating(page, site, "Ann", "Bob")
    table.tap("Bank", "Cash out Ann")
    table.key("7")
    fumble()
    table.tap("Cash out", "Cash out Bob", "Count chips by colour", "5 more blue")
    fumble()
    table.tap("Cash out $5")

    assert [seat.cash_out for seat in ledger.night(table.night).players] == [700, 500]


def test_the_bank_keeps_names_whole_on_a_phone(new_page, site):
    page = new_page(viewport=PHONE)
    table = cash_table(page, site, "Maximiliana", "Christopher", "Al", buy_in=2050)
    table.tap("Bank", "Cash out Al", "$0")

    lines = page.locator(".bank tbody th button").evaluate_all(
        """(names) => names.map((name) => {
          const text = document.createRange();
          text.selectNodeContents(name);
          return text.getClientRects().length;
        })"""
    )
    assert lines == [1, 1, 1]
    assert page.locator(".bank").evaluate("(e) => e.getBoundingClientRect().right") <= 390


@pytest.mark.usefixtures("on_the_front_page")
def test_cash_is_chosen_for_a_new_night_and_kept_for_the_next(page, site, ledger):
    page.get_by_role("button", name="New night").click()
    page.get_by_label("Add names").fill("Ann, Bob")
    page.get_by_label("Chips are bought").select_option("In cash")
    page.get_by_role("button", name="Start the night").click()
    page.wait_for_url("**/night?id=1")

    page.goto(site.url)
    page.get_by_role("button", name="Same as last time").click()
    page.get_by_role("button", name="Open it anyway").click()
    page.wait_for_url("**/night?id=2")

    for night in map(ledger.night, (1, 2)):
        assert (night.cash, [seat.cash for seat in night.players]) == (True, [1000, 1000])
