"""A tablet and three phones, from scanning the code to a confirmed payment."""

import os
from pathlib import Path

import httpx
from playwright.sync_api import expect

from tests.browser.devices import TABLET
from tests.browser.tablet.recorder import Recorder
from tests.support import KEY, night_with

PHONE = {"width": 390, "height": 844}
MAX = "Maximiliana Featherstonehaugh"


def look(page, name):
    """Set SHOTS to a folder to keep pictures of the pages."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
    if folder := os.environ.get("SHOTS"):
        page.screenshot(path=Path(folder) / f"phones-{name}.png")


def finger(page, night):
    """Only the table says when its taps are in."""
    tapping = Recorder(page, night)
    tapping.patient = False
    return tapping


def test_a_night_across_a_tablet_and_three_phones(site, page, new_page, ledger):
    tablet = Recorder.seating(page, site, "Ann", "Bob", MAX)
    tablet.tap("Menu", "Everyone's phone")
    link = page.locator(".qr").get_attribute("data-link")
    phones = []
    for name in ("Ann", "Bob", MAX):
        phone = finger(new_page(key=None, viewport=PHONE), tablet.night)
        phone.page.goto(link)
        expect(phone.page.get_by_role("heading")).to_have_text("Who are you?")
        look(phone.page, "join")
        phone.tap(name)
        mark = phone.page.locator(".mark").text_content()
        expect(page.get_by_role("group", name=name)).to_contain_text(f"showing {mark}")
        look(page, "code")
        tablet.act(name, "Let in")
        expect(phone.page.get_by_role("heading", level=1)).to_have_text(name)
        phones.append(phone)
    ann, bob, maxi = phones
    tablet.tap("Close")

    bob.tap("Ask for a rebuy", "Ask the host")
    expect(bob.page.get_by_role("status")).to_contain_text("Waiting for the host")
    tablet.tap("No: Bob asks for $10")
    expect(bob.page.get_by_role("status")).to_contain_text("did not take")
    bob.tap("Ask for a rebuy", "Ask the host")
    expect(page.locator(".request")).to_be_visible()
    look(page, "request")
    tablet.double_tap("button", "Bob asks for $10: OK")
    expect(bob.page.locator(".figure")).to_contain_text("$20")

    # Ann makes her own move, and then records the rest of the hand.
    tablet.deal("Dr Pepper", "Bets")
    expect(ann.page.locator(".glance")).to_contain_text("Your turn")
    expect(maxi.page.locator(".glance")).to_contain_text("Wild")
    look(ann.page, "tonight")
    ann.touch("a", "Make my move")
    ann.page.wait_for_url("**/night?*")
    ann.settle().patient = True
    look(ann.page, "own-turn")
    ann.tap("Fold")
    expect(ann.page.locator(".dock button")).to_have_count(0)
    tablet.tap("Menu", "Everyone's phone")
    page.get_by_label("Any player may record any part of a hand").check()
    tablet.tap("Close")
    expect(ann.page.locator(".dock button").first).to_be_visible()
    look(ann.page, "recording")
    ann.tap("More or less…", "Just say who won", "Bob", "Pay $0.15")
    expect(page.locator(".seat.winner")).to_contain_text("Bob")
    assert {e.stamp.by for e in ledger.events(1) if e.event.type in ("fold", "award")} == {"Ann"}

    # Her declare stays in her fist until Bob has made his.
    ledger.record(1, {"type": "start", "game": "pass-the-trash", "depth": "showdown"})
    ledger.record(1, {"type": "stayed", "players": ["Ann", "Bob"]})
    ann.act("Ann", "Low (0 chips)")
    ann.expect(".seat .tag.loud").to_have_text(["Low"])
    tablet.expect(".seat .tag.loud").to_have_text(["Declared"])
    tablet.tap("Mend")
    tablet.expect(".steps").to_contain_text("Ann has declared")
    tablet.tap("Close")
    tablet.act("Bob", "High (1 chip)")
    tablet.expect(".seat .tag.loud").to_have_text(["Low", "High"])
    tablet.expect(".payout small").to_contain_text(["for"] * 2)
    ledger.record(1, {"type": "void"})

    ann.patient = False
    ann.tap("My page")
    ann.page.wait_for_url("**/me")
    for phone, count in ((ann, "17.50"), (bob, "12.50"), (maxi, "10")):
        phone.tap("Offer my count")
        phone.page.get_by_label("My chips come to").fill(count)
        phone.tap("Tell the host")
        expect(page.locator(".request")).to_contain_text(f"counts ${count}")
        tablet.touch(".request .primary")
    expect(ann.page.locator(".figure")).to_contain_text("+$7.50")

    ann.touch(".foot a", "Money")
    ann.tap("Add a way")
    ann.page.get_by_label("Name or link").fill("ann-example")
    ann.tap("Save")
    bob.touch(".foot a[href='#money']")
    expect(bob.page.get_by_role("heading", name="You owe")).to_have_text("You owe Ann $7.50")
    assert "amount=7.50" in bob.page.get_by_role("link", name="Pay with Venmo").get_attribute(
        "href"
    )
    look(bob.page, "owing")
    bob.tap("I paid part")
    bob.page.get_by_label("Amount").fill("5")
    bob.tap("Save")
    bob.expect("main").to_contain_text("That leaves $2.50 to pay.")
    bob.expect(".foot .badge").to_have_count(0)
    bob.tap("I have not paid yet", "I paid")
    expect(ann.page.locator(".my-turn")).to_contain_text("Bob says they paid you $7.50")
    look(ann.page, "confirming")
    assert len(ledger.settle().payments) == 1
    ann.tap("It arrived")
    expect(bob.page.get_by_role("heading", name="All square")).to_be_visible()
    assert ledger.settle().payments == []

    maxi.touch(".foot a", "Diary")
    maxi.touch(".night button")
    maxi.page.get_by_role("textbox").fill("I bluffed <b>all</b> night.")
    maxi.tap("Save")
    expect(maxi.page.locator(".remark")).to_have_text("I bluffed <b>all</b> night. Private")
    look(maxi.page, "diary")
    maxi.touch(".foot a", "Results")
    expect(maxi.page.get_by_role("row", name="Dr Pepper")).to_be_visible()
    look(maxi.page, "results")
    maxi.touch(".lines a")
    maxi.page.wait_for_url("**/replay?*")
    maxi.tap("My cards")
    maxi.cards("Qs Jd")
    look(maxi.page, "my-cards")
    maxi.tap("Save")
    expect(maxi.page.locator(".pane")).to_contain_text("says they held")
    page.goto(f"{site.url}/recap?id=1")
    expect(page.get_by_role("heading", name="Notes")).to_be_visible()
    expect(page.locator("main")).not_to_contain_text("bluffed")

    page.goto(f"{site.url}/club")
    tablet.patient = False
    tablet.act("Bob", "Take back")
    tablet.tap("Sign out")
    expect(page.get_by_role("group", name="Bob")).to_have_count(0)
    expect(bob.page.get_by_role("heading", level=1)).to_have_text("Sign in")

    ann.page.context.set_offline(True)
    expect(ann.page.get_by_role("alert")).to_contain_text("out of reach")
    ann.touch(".foot a", "Diary")
    expect(ann.page.get_by_text("cannot be reached")).to_be_visible()
    ann.page.context.set_offline(False)
    expect(ann.page.locator(".foot [aria-current]")).to_have_text("Diary")
    expect(ann.page.get_by_text("out of reach")).to_be_hidden()


def test_the_hosts_own_phone_straddles_as_a_player_and_adds_its_cards(site, new_page, ledger):
    night = night_with(ledger, "Ann", "Bob", "Cy")
    house = {"blinds": [5, 10]}
    ledger.record(night, {"type": "start", "game": "texas-holdem", "dealer": "Cy", "house": house})
    host = {"Authorization": f"Bearer {KEY}"}
    keys = f"http://127.0.0.1:{site.port}/api/v1/players/Cy/keys"
    key = httpx.post(keys, json={}, headers=host, trust_env=False).json()["key"]
    cy = Recorder.at(new_page(key=key, viewport=PHONE), site, night)
    cy.tap("Menu", "Cy straddles $0.20")
    assert [e.stamp.by for e in ledger.events(night) if e.event.get("blind")] == ["Cy"]

    ledger.record(night, {"type": "stayed", "players": ["Ann", "Cy"]})
    expect(cy.page.locator('[data-card="Kc"]')).to_be_in_viewport()
    ledger.record(night, {"type": "award", "winners": ["Ann"]})
    cy.prompts("Between hands")
    cy.tap("↶Undo")
    expect(cy.page.get_by_text("nothing to take back")).to_be_visible()

    cy.patient = False
    cy.page.goto(f"{site.url}/me?key={KEY}")
    cy.page.get_by_role("link", name="add my cards").click()
    expect(cy.page.get_by_role("button", name="My cards")).to_be_visible()
    cy.page.goto(f"{site.url}/history")
    expect(cy.page.get_by_role("button", name="Add a past night")).to_be_visible()
    expect(cy.page.locator('nav.site > a[href="/me"]')).to_be_attached()


def test_a_tableful_of_counts_leaves_room_for_trouble(site, page, ledger):
    counts = {MAX: 1500, "Ann": 500, "Bob": 1000, "Cy": 250, "Di": 1750}
    tablet = Recorder.seating(page, site, *counts)
    for player, amount in counts.items():
        ledger.record(1, {"type": "ask", "player": player, "wants": "cash_out", "amount": amount})
    more = page.get_by_role("button", name="4 more from the phones")
    for name, size in {"phone": PHONE, "tablet": TABLET}.items():
        page.set_viewport_size(size)
        expect(more).to_be_in_viewport(ratio=1)
        look(page, f"counts-{name}")

    page.context.set_offline(True)
    tablet.patient = False
    tablet.touch(".request .primary")
    expect(page.get_by_role("button", name="1 tap waiting")).to_be_in_viewport(ratio=1)
    tablet.come_back().tap("3 more from the phones")
    look(page, "counts-listed")
    tablet.double_tap("button", "Ann counts $5: OK")
    tablet.settle().tap("No: Bob counts $10", "Di counts $17.50: OK", "Cy counts $2.50: OK")
    expect(page.locator("dialog, .request")).to_have_count(0)
    taken = [e.event.amount for e in ledger.events(1) if e.event.type == "cash_out"]
    assert taken == [1500, 500, 1750, 250]
