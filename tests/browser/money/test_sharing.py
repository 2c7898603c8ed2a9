"""What leaves pokerlog for the group's chat: pictures, pay links and a hand as one file."""

import re
import struct

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.ledger.money.club import played, record
from tests.replays import arguments
from tests.support import night_with, tap_in

LONG = "Maximiliana Featherstonehaugh-Cholmondeley the Third </script><b>"
# Notes where each text was drawn, and stands in for the share sheet that plain http lacks.
WATCH = """
window.drawn = [];
const fillText = CanvasRenderingContext2D.prototype.fillText;
CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
  const size = this.measureText(text);
  if (text && this.canvas.width === 1080 && this.getTransform().isIdentity)
    drawn.push([text, x - size.actualBoundingBoxLeft, x + size.actualBoundingBoxRight,
      y - size.actualBoundingBoxAscent, y + size.actualBoundingBoxDescent]);
  fillText.call(this, text, x, y);
};
navigator.canShare = () => true;
navigator.share = async ({ files, text }) => { window.shared = text ?? files[0].name; };
"""


def saved(page, name):
    with page.expect_download() as download:
        page.get_by_role("link", name=name).first.click()
    return download.value


def assert_nothing_collides(page):
    drawn = page.evaluate("drawn")
    assert drawn
    for at, (text, left, right, top, foot) in enumerate(drawn):
        assert 24 < left < right < 1056, text
        for other, left2, right2, top2, foot2 in drawn[:at]:
            assert right <= left2 or right2 <= left or foot <= top2 or foot2 <= top, (text, other)


def test_a_night_goes_to_the_chat_as_a_picture_and_a_text_with_pay_links(page, site, ledger):
    others = {f"{LONG} {n}": -100 * n for n in range(1, 10)}
    night = played(ledger, Ann=4500, **others)
    page.add_init_script(WATCH)
    page.goto(f"{site.url}/player?id=ann")
    page.get_by_role("button", name="Add a way").click()
    page.get_by_label("Name or link").fill("https://venmo.com/u/ann-example")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".pay-handle")).to_have_text("Venmo ann-example")

    page.goto(f"{site.url}/recap?id={night}")
    link = "https://venmo.com/ann-example?txn=pay&amount=1.00"
    expect(page.get_by_role("link", name="Pay with Venmo").first).to_have_attribute("href", link)
    png = saved(page, "Save picture").path().read_bytes()
    assert (png[1:4], struct.unpack(">I", png[16:20])) == (b"PNG", (1080,))
    assert_nothing_collides(page)
    drawn = {text for text, *_ in page.evaluate("drawn")}
    assert {"Ann", "+$45", "−$9"} <= drawn
    assert {text[-1] for text in drawn if text.startswith("Maxi")} == set("123456789")
    assert page.locator("table.nets").evaluate("(t) => t.offsetWidth <= t.parentNode.clientWidth")
    page.get_by_role("button", name="Share picture").click()
    assert page.evaluate("shared") == "poker-2026-03-14.png"
    page.get_by_role("button", name="Share text").click()
    assert link in page.evaluate("shared")


def test_a_saved_hand_replays_with_no_server(page, site, ledger, tmp_path):
    night = night_with(ledger, "Ann", "Bob", "Cy")
    hand = tap_in(ledger, night, arguments.QUEENS)
    record(ledger, night, "note", hand=hand, text="I was bluffing")
    ledger.record_for_club({"type": "rename", "player": "Ann", "name": LONG})
    page.goto(f"{site.url}/replay?night={night}&hand={hand}")
    page.get_by_role("button", name="Copy", exact=True).click()
    saved(page, "Save the replay").save_as(file := tmp_path / "hand.html")
    assert "bluffing" not in file.read_text("utf-8")

    page.goto("about:blank")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(file.as_uri())
    expect(page.locator(".seat")).to_have_count(2)
    expect(page.locator(".seat.wins")).to_have_count(0)
    page.keyboard.press("End")
    expect(page.locator(".seat.wins")).to_contain_text(LONG)
    assert asked == [file.as_uri()]


def test_a_year_on_a_phone_from_its_report_to_its_pictures_and_a_season(new_page, site, ledger):
    names = ["Ann", *(f"{LONG} {n}" for n in range(9))]
    for month in range(1, 13):
        nets = [(n - month) % 10 * 30_000 - 135_000 for n in range(10)]
        played(ledger, f"2026-{month:02}-06", buy_in=200_000, **dict(zip(names, nets, strict=True)))
    page = new_page(viewport={"width": 390, "height": 844})
    page.add_init_script(WATCH)
    page.goto(f"{site.url}/report")
    expect(page.locator(".chart .line text")).to_have_count(10)
    boxes = page.locator(".chart text").evaluate_all(
        "all => all.map((t) => t.getBoundingClientRect())"
    )
    assert all(0 <= box["left"] < box["right"] <= 390 for box in boxes)
    expect(page.locator(".months").first).to_be_hidden()
    page.get_by_text("Month by month").click()
    expect(page.locator(".months").first).to_be_visible()
    page.emulate_media(media="print")
    expect(page.locator(".sum")).to_be_visible()
    page.emulate_media(media="screen")

    page.get_by_role("link", name="In pictures").click()
    expect(page.locator(".picture img")).to_have_attribute("alt", re.compile("equally good"))
    assert_nothing_collides(page)
    page.get_by_label("Whose pictures").select_option("ann")
    expect(page.locator(".picture img")).to_have_count(3)

    page.goto(f"{site.url}/seasons")
    page.get_by_role("button", name="New season").click()
    page.get_by_label("Name", exact=True).fill("Winter")
    page.get_by_label("First day").fill("2026-12-01")
    page.get_by_label("Table by").select_option("points")
    page.get_by_label("Points for each place").fill("25, 18")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("tbody td:last-child")).to_have_text(["25", "18", *["0"] * 8])
    assert Axe().run(page).generate_snapshot() == ""
