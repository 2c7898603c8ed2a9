import time

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from api.access import viewer_key
from tests.browser.tablet.recorder import Recorder
from tests.ledger.money.club import nets, plan, played, record

MARKUP = "<img src=x onerror=alert(1)>"


def press(within, name):
    time.sleep(0.4)  # Any sooner, and it might be taken for half of a double tap.
    within.get_by_role("button", name=name, exact=True).click()


def test_a_night_is_squared_up_from_its_recap(page, site, ledger):
    night = played(ledger, Ann=3000, Bob=1000, Cy=-3900)
    page.goto(f"{site.url}/recap?id={night}")
    chat, payments = page.get_by_label("Recap"), page.locator(".payments li:not(.paid)")

    press(page, "By winnings")
    expect(payments).to_contain_text(["Cy pays Ann $29.25", "Cy pays Bob $9.75"])
    press(page, "Add a shared cost")
    page.get_by_label("Who paid").select_option("Cy")
    page.get_by_label("Amount").fill("lots")
    press(page, "Add")
    expect(page.get_by_role("alert")).to_contain_text("not an amount")
    page.get_by_label("Amount").fill("9")
    press(page, "Add")
    expect(payments.first).to_contain_text("$26.25")
    press(payments.first, "Paid")

    expect(payments).to_have_count(1)
    assert chat.input_value().count("pays") == 1
    assert plan(ledger) == {("Cy", "Bob"): 675}
    assert nets(ledger) == {"Ann": 2925, "Bob": 975, "Cy": -3900}


def test_part_payments_and_a_banker_on_the_settle_page(page, site, ledger):
    played(ledger, Ann=500, Bob=-500, Cy=300, Dee=-300)
    page.goto(f"{site.url}/settle")
    payments = page.locator(".payments li:not(.paid)")

    press(payments.first, "Part")
    page.get_by_label("Amount").fill("1.50")
    press(page, "Mark paid")
    expect(payments).to_contain_text(["Bob pays Ann $3.50", "Dee pays Cy $3"])
    press(page, "Undo")
    expect(payments.first).to_contain_text("Bob pays Ann $5")
    page.get_by_label("How to pay").select_option(label="Through Ann")
    expect(payments).to_have_count(3)
    press(page, "All paid")

    expect(page.get_by_role("heading", name="All square")).to_be_visible()
    assert plan(ledger) == {}


def test_a_double_tap_marks_one_payment(page, site, ledger):
    played(ledger, Ann=500, Bob=-500, Cy=300, Dee=-300)
    page.goto(f"{site.url}/settle")

    last = page.get_by_text("Dee pays Cy").bounding_box()

    # However slow it is, the second half finds no other payment under the finger.
    Recorder(page, None).double_tap(".payments button", "Paid", apart=0.8)

    expect(page.locator(".payments .paid")).to_contain_text("Bob pays Ann $5")
    assert page.get_by_text("Dee pays Cy").bounding_box() == last
    expect(page.locator(".payments li:not(.paid)")).to_contain_text(["Dee pays Cy $3"])
    assert len(plan(ledger)) == 1
    press(page, "Undo")
    expect(page.get_by_role("button", name="Paid", exact=True)).to_have_count(2)
    expect(page.locator(".payments .paid")).to_have_count(0)


def test_an_estimate_is_written_up_and_follows_a_merge(page, site, ledger):
    played(ledger, Ann=500, Bob=-500)
    page.goto(f"{site.url}/history")
    press(page, "Add a past night")
    page.get_by_label("Date").fill("2001-10-31")
    page.get_by_label("What is known").select_option("month")
    page.get_by_label("Name").fill("Annie")
    page.get_by_label("Net").fill("-$30")
    page.get_by_label("About").check()
    press(page, "Save")
    expect(page.get_by_role("heading", name="October 2001")).to_be_visible()

    page.goto(f"{site.url}/player?id=ann&merge=annie")
    press(page, "Merge")
    expect(page.locator(".facts")).to_contain_text("about −$25")
    press(page, "Un-merge Annie")

    expect(page.locator(".facts")).not_to_contain_text("about")
    assert nets(ledger) == {"Ann": 500, "Bob": -500, "Annie": -3000}


def test_a_past_night_takes_buy_ins_and_a_private_note(page, site, ledger):
    page.goto(f"{site.url}/history")
    press(page, "Add a past night")
    page.get_by_label("Date").fill("2001-09-18")
    page.get_by_label("Name").fill("Ann")
    page.get_by_label("Bought in").fill("10+10")
    page.get_by_label("Net").fill("+13")
    page.get_by_role("textbox", name="Note").fill("A rough start.")
    press(page, "Save")

    expect(page.locator(".remark")).to_have_text("A rough start. Private")
    [ann] = ledger.night(1).players
    assert (ann.buy_ins, ann.cash_out, ann.net) == ([1000, 1000], 3300, 1300)


def test_a_figure_in_the_report_leads_to_its_nights(page, site, ledger):
    for date, net in (("2026-01-09", 100), ("2026-02-06", 250), ("2026-02-13", 500)):
        played(ledger, date, Ann=net, Bob=-net)
    page.goto(f"{site.url}/report")

    page.locator(".months").get_by_role("link", name="+$7.50").click()

    expect(page.locator(".results")).to_contain_text(["Ann +$5", "Ann +$2.50"])
    expect(page.locator(".results")).to_have_count(2)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_is_accessible_fits_a_phone_and_keeps_text_as_text(
    new_page, site, ledger, scheme
):
    played(ledger, "2026-01-09", Ann=100, **{MARKUP: -100})
    night = played(ledger, Ann=500, **{MARKUP: -450})
    record(ledger, night, "note", text=MARKUP)
    page = new_page(viewport={"width": 390, "height": 800}, color_scheme=scheme)

    for path in ("history", f"recap?id={night}", "player?id=ann", "settle", "report?year=2026"):
        page.goto(f"{site.url}/{path}")
        expect(page.locator("main")).to_contain_text(MARKUP)
        assert page.locator("main img:not(.picture img)").count() == 0
        assert page.evaluate("() => document.documentElement.scrollWidth") <= 390, path
        assert Axe().run(page).generate_snapshot() == "", path


def test_a_viewer_reads_the_recap_and_is_offered_no_changes(new_page, site, ledger):
    night = played(ledger, Ann=500, Bob=-450)
    page = new_page(viewer_key())

    page.goto(f"{site.url}/recap?id={night}")

    expect(page.locator(".payments")).to_contain_text("Bob pays Ann $4.50")
    expect(page.get_by_role("button")).to_have_text(["Copy"])
