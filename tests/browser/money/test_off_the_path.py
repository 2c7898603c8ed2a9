"""Lost answers, stale pages, recounts and restores, as a host meets them."""

import datetime as dt
import time

from playwright.sync_api import expect

from ledger.store.restoring import restore
from tests.browser.money.faults import frozen, in_turn, losing
from tests.browser.tablet.recorder import Recorder
from tests.ledger.money.club import in_club, nets, plan, played, record
from tests.support import night_with


def visit(page, site, path):
    page.goto(site.url + path)
    finger = Recorder(page, None)
    finger.patient = False
    return finger


def counted_out(page, site, ledger, **counts):
    night = night_with(ledger, *counts, buy_in=2000)
    for player, amount in counts.items():
        record(ledger, night, "cash_out", player=player, amount=amount)
    table = Recorder.at(page, site, night)
    table.tap("Bank")
    return table


def test_paid_is_one_payment_after_a_lost_answer_or_from_a_stale_recap(new_page, site, ledger):
    night = played(ledger, Bob=-575, Cy=1575, Dan=-1000)
    stale = visit(frozen(new_page()), site, f"/recap?id={night}")
    stale.expect(".payments li:not(.paid)").to_have_count(2)
    host = visit(losing(frozen(new_page()), in_turn("answer")), site, "/settle")

    host.tap("Paid")
    host.expect(".toast").to_contain_text("nothing will be recorded twice")
    host.tap("Paid")
    host.expect(".payments li:not(.paid)").to_have_count(1)
    stale.tap("All paid")

    stale.expect(".toast").to_contain_text("has changed")
    assert plan(ledger) == {("Dan", "Cy"): 1000}


def test_a_part_payment_typed_again_after_a_lost_answer_is_asked_about(new_page, site, ledger):
    played(ledger, Bob=-2000, Cy=2000)
    host = visit(losing(new_page(), in_turn("answer")), site, "/settle")

    def pay_two():
        host.tap("Part")
        host.page.get_by_label("Amount").fill("2")
        host.tap("Mark paid")

    pay_two()
    host.expect("[role=alert]").to_contain_text("nothing will be recorded twice")
    host.tap("Close")
    host.expect(".payments").to_contain_text("$18")
    pay_two()
    expect(host.page.get_by_text("Bob paid Cy $2. That was recorded at")).to_be_visible()
    assert plan(ledger) == {("Bob", "Cy"): 1800}
    host.tap("Record another")
    host.expect(".payments").to_contain_text("$16")


def test_a_night_is_not_closed_behind_a_clash(new_page, site, ledger):
    night = night_with(ledger, "Ann", "Bob")
    table = Recorder.at(new_page(), site, night)
    table.seat("Bob")
    table.page.context.set_offline(True)
    table.patient = False
    table.tap("Rebuy $10")
    record(ledger, night, "buy_in", player="Bob", amount=1000)
    for player in ("Ann", "Bob"):
        record(ledger, night, "cash_out", player=player, amount=1500)
    table.come_back().expect(".refused").to_contain_text("Choose to go on")
    assert table.page.locator(".toast").count() == 0

    table.tap("Bank")
    expect(table.page.get_by_role("button", name="Close the night")).to_be_disabled()
    table.tap("Choose which is right", "Keep only the ledger's", "Close the night")
    assert (ledger.night(night).closed, nets(ledger)) == (True, {"Ann": 500, "Bob": -500})


def test_a_page_asks_before_a_payment_beyond_the_debt_and_follows_others(page, site, ledger):
    played(ledger, Bob=-2000, Cy=2000)
    host = visit(page, site, "/settle")
    host.tap("Part")
    page.get_by_label("Amount").fill("1050")
    host.tap("Mark paid")
    expect(page.get_by_text("Bob owes only $20, and this payment is $1,050.")).to_be_visible()
    host.tap("Go back", "Close")
    assert plan(ledger) == {("Bob", "Cy"): 2000}

    in_club(ledger, "paid", player="Bob", to="Cy", amount=2000)
    expect(page.get_by_role("heading", name="All square")).to_be_visible()


def test_a_past_night_is_stored_whole_and_once_and_owes_nothing(page, site, ledger):
    host = visit(losing(page, in_turn("request", "answer")), site, "/history")
    host.tap("Add a past night", "Another player")
    page.get_by_label("Date").fill("2022-05-06")
    page.get_by_label("What is known").select_option("whole")
    for at, (name, net) in enumerate([("Ann", "5"), ("Bob", "-5")]):
        page.get_by_label("Name").nth(at).fill(name)
        page.get_by_label("Net").nth(at).fill(net)
    for _ in range(3):
        time.sleep(0.4)  # Any sooner, and it would be half of a double tap.
        host.tap("Save")

    page.wait_for_url("**/recap?id=1")
    assert (len(ledger.nights()), nets(ledger), plan(ledger)) == (1, {"Ann": 500, "Bob": -500}, {})


def test_same_as_last_time_and_back_and_again_asks_first(page, site, ledger):
    played(ledger, "2020-01-03", Ann=0, Bob=0)
    host = visit(page, site, "/")
    host.touch("button.start")
    page.wait_for_url("**/night?id=2")
    page.go_back()
    expect(page.get_by_text("Carry on")).to_be_visible()
    host.touch("button.start")

    host.expect("dialog").to_contain_text("is still open, with Ann and Bob")
    assert len(ledger.nights()) == 2


def test_a_new_night_keeps_every_name_and_questions_its_date(page, site, ledger):
    names = [f"Example player number {n}" for n in range(8)]
    host = visit(page, site, "/")
    host.touch("button.start")
    page.get_by_label("Add names").press_sequentially(", ".join(names))
    host.touch("a", "Change the house rules")
    page.wait_for_url("**/club")
    page.go_back()
    host.touch("button.start")
    page.get_by_label("Date").fill(f"{dt.date.max.year - 1}-03-14")
    host.tap("Start the night")
    expect(page.get_by_text("has not come yet")).to_be_visible()
    host.tap("Open it anyway")

    page.wait_for_url("**/night?id=1")
    assert [seat.name for seat in ledger.night(1).players] == names


def test_a_missed_buy_in_keeps_the_cash_out(page, site, ledger):
    table = counted_out(page, site, ledger, Ann=4000, Bob=500, Cy=3500)
    table.tap("Bob", "Rebuy $20", "The $20 was bought earlier, and missed")
    table.expect(".balance").to_contain_text("The bank balances")
    bob = ledger.night(table.night).players[1]
    assert (bob.buy_ins, bob.cash_out, bob.net) == ([2000, 2000], 500, -3500)


def test_a_second_count_is_a_recount_or_more_chips(page, site, ledger):
    table = counted_out(page, site, ledger, Ann=4000, Bob=500)
    table.tap("Ann", "Cash out", "A recount: the $40 was wrong")
    table.key("35")
    table.tap("Cash out")
    assert nets(ledger) == {"Ann": 1500, "Bob": -1500}

    table.tap("Close")
    table.touch(".undo")
    assert nets(ledger) == {"Ann": 2000, "Bob": -1500}
    table.tap("Bank", "Bob", "Cash out", "Back at the table: these are more chips")
    table.key("1")
    table.tap("Cash out")
    table.expect(".alerts").to_contain_text("Bob had already cashed out")


def test_whoever_bears_a_difference_is_named_and_does_not_bear_a_later_slip(page, site, ledger):
    table = counted_out(page, site, ledger, Ann=1900, Bob=2000)
    table.tap("Say who bears the difference", "Bob")
    table.expect(".balance").to_have_text("The bank is $1 over: Bob +$1.")
    table.tap("Mend an entry")
    table.touch("button.entry")
    table.tap("Change the amount")
    table.key("155")
    table.tap("OK")

    table.expect(".balance").to_contain_text("$134 short")
    assert ledger.night(table.night).players[1].adjustment == 0


def test_a_late_bob_is_not_charged_to_the_seated_bob(page, site, ledger):
    table = Recorder.seating(page, site, "Ann", "Bob")
    table.tap("Menu", "Add a player")
    page.get_by_label("Name").fill("bob")
    table.tap("Seat", "It is someone else")
    page.get_by_label("Name").fill("Bob B")
    table.tap("Seat", "Between Bob and Ann", "$10")
    assert [seat.buy_ins for seat in ledger.night(table.night).players] == [[1000]] * 3


def test_chips_are_counted_at_their_present_values(page, site, ledger):
    table = Recorder.seating(page, site, "Ann", "Bob")
    in_club(ledger, "set_house", changes={"chips": {"white": 50}, "currency": "£"})
    table.expect(".table").to_contain_text("£")
    table.seat("Ann")
    table.tap("Cash out", "Count chips by colour", "20 more white", "Cash out £10")
    assert ledger.night(table.night).players[0].cash_out == 1000


def test_undo_takes_back_only_this_devices_taps_and_not_from_a_closed_night(page, site, ledger):
    table = Recorder.seating(page, site, "Ann", "Bob")
    table.seat("Ann")
    table.tap("Rebuy $10")
    record(ledger, table.night, "buy_in", player="Bob", amount=500, device="another")
    table.expect('[data-seat="Bob"]').to_contain_text("$15")
    table.touch(".undo")
    assert [seat.buy_ins for seat in ledger.night(table.night).players] == [[1000], [1000, 500]]

    table.seat("Ann")
    table.tap("Cash out", "$0")
    page.context.set_offline(True)
    table.patient = False
    table.touch(".undo")
    record(ledger, table.night, "cash_out", player="Bob", amount=2500)
    record(ledger, table.night, "close")
    page.context.set_offline(False)
    table.expect(".alerts").to_contain_text("the night has been closed")
    assert nets(ledger) == {"Ann": -1000, "Bob": 1000}


def test_after_a_restore_remove_deletes_nothing_else(page, site, ledger, tmp_path):
    night = night_with(ledger, "Ann", "Bob")
    backup = ledger.database.backups.take().file
    record(ledger, night, "buy_in", player="Ann", amount=500)
    table = Recorder.at(frozen(page), site, night)
    table.tap("Bank", "Mend an entry")
    table.touch("button.entry")
    restore(tmp_path / "ledger.db", backup)
    record(ledger, night, "buy_in", player="Bob", amount=700)

    with page.expect_event("load"):
        table.patient = False
        table.tap("Remove")
    table.expect(".alerts").to_contain_text("restored from a backup")
    table.expect('[data-seat="Bob"]').to_contain_text("$17")
    assert ledger.night(night).bank == 2700


def test_waiting_taps_are_sent_from_any_page_or_said_to_wait(page, site, ledger):
    fate = ["request"]
    table = Recorder.seating(losing(page, lambda: fate[0]), site, "Ann", "Bob")
    table.patient = False
    table.seat("Ann")
    table.tap("Rebuy $10")
    page.goto(f"{site.url}/settle")
    table.expect(".notices").to_contain_text("1 tap waiting")
    heading = page.get_by_role("heading", name="Settle up", level=1)
    place = heading.bounding_box()

    fate[0] = ""
    table.expect(".notices").to_be_empty()
    assert ledger.night(table.night).bank == 3000
    assert heading.bounding_box() == place


def test_a_page_is_drawn_while_waiting_taps_get_no_answer(page, site):
    table = Recorder.seating(losing(page, lambda: "request"), site, "Ann", "Bob")
    table.patient = False
    table.seat("Ann")
    table.tap("Rebuy $10")
    page.route("**/events?limit=1", lambda _: None)
    page.goto(f"{site.url}/settle")
    table.expect("h1").to_have_text("Settle up")


def test_a_nights_title_can_be_taken_away(page, site, ledger):
    night = ledger.open_night(dt.date(2026, 3, 14), title="Pi night")
    host = visit(page, site, f"/recap?id={night}")
    host.tap("Change")
    page.get_by_label("Title").fill("")
    host.tap("Save")
    host.expect("main header").not_to_contain_text("Pi night")
    assert ledger.night(night).title is None


def test_a_paid_night_is_withdrawn_only_after_a_warning_and_comes_back(page, site, ledger):
    night = played(ledger, Bob=-575, Cy=575)
    in_club(ledger, "paid", player="Bob", to="Cy", amount=575, night=night)
    host = visit(page, site, f"/recap?id={night}")
    host.tap("Withdraw this night")
    page.get_by_label("Why").fill("A test")
    host.tap("Withdraw")
    expect(page.get_by_text("Bob is owed $5.75 and Cy owes $5.75")).to_be_visible()
    host.tap("Withdraw it anyway")
    expect(page.get_by_text("Withdrawn", exact=True)).to_be_visible()

    page.goto(f"{site.url}/history")
    page.get_by_text("Withdrawn nights").click()
    page.get_by_role("link", name="2026").click()
    page.wait_for_url("**/recap*")
    host.tap("Bring this night back")
    expect(page.get_by_role("button", name="Withdraw this night")).to_be_visible()
    assert (nets(ledger), plan(ledger)) == ({"Cy": 575, "Bob": -575}, {})
