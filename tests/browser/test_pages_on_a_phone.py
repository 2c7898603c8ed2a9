"""On a phone, what a page is for is in sight, nothing is split, and only the host can write."""

import datetime as dt

import pytest
from playwright.sync_api import expect

from api.access import viewer_key
from tests.replays import arguments
from tests.support import night_with, tap_in

PHONE = {"width": 390, "height": 844}
LONG = "Maximiliana Featherstonehaugh"

IN_SIGHT = """(element) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const shows = (y) => element.contains(document.elementFromPoint((left + right) / 2, y));
  return shows(top + 2) && shows(bottom - 2);
}"""
SPLIT_OVER_LINES = r"""() => {
  const [texts, split] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), []];
  while (texts.nextNode()) {
    for (const word of texts.currentNode.data.matchAll(/[−+-]\$[\d.,]*\d|[a-z]{3,}/gi)) {
      const range = new Range();
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) split.push(word[0]);
    }
  }
  return split;
}"""
OFFERED = """(all) => all
  .filter((each) => each.checkVisibility() && !each.matches(".action, .streets *, .tile *"))
  .map((each) => each.ariaLabel ?? (each.textContent || each.type))"""

# Each page, something that it draws late, and every button on it that stores nothing.
FOR_VIEWERS = {
    "/history": (".results", []),
    "/hands": (".found", ["Paste a hand"]),
    "/settle": (".payments", []),
    "/recap?id=1": (".picture img", ["Copy"]),
    f"/player?id={LONG}": (".diary", []),
    "/seasons": (".empty", []),
    "/report": (".standings", ["Any dates", "Save or print"]),
    "/club": (".member", []),
    "/import": (".empty", []),
    "/night?id=1": (".payment", ["Menu", "Steps", "Hands", "Bank", "Settle up"]),
    "/replay?night=1&hand=1": (
        ".seat",
        ["What if", "Copy", "Hindsight", "Back", "Next", "Verdict", "Actions"],
    ),
}


@pytest.fixture(autouse=True)
def _a_night(ledger):
    night = night_with(ledger, "Ann", "Bob", "Cy", LONG, date=dt.date(2020, 3, 14))
    tap_in(ledger, night, arguments.QUEENS)
    for player, amount in {"Ann": 2005, "Bob": 1000, "Cy": 900, LONG: 95}.items():
        ledger.record(night, {"type": "cash_out", "player": player, "amount": amount})
    ledger.record(night, {"type": "close"})


def in_sight(locator):
    expect(locator).to_be_visible()
    return locator.evaluate(IN_SIGHT)


def test_the_answer_and_the_controls_are_in_sight_together(site, new_page):
    # What is left of the screen with the browser's bars showing.
    page = new_page(viewport=PHONE | {"height": 664})
    page.goto(f"{site.url}/who-wins?game=texas-holdem")
    for slot in (".slot", ".slot.more"):
        assert page.locator(slot).first.bounding_box()["width"] >= 44
    for card in ("Ah", "7c", "2d", "9s", "4c", "As", "Ad", "Ks", "Kd"):
        assert in_sight(page.locator('.slot[aria-current="true"]')), card
        assert in_sight(page.locator(f'[data-card="{card}"]')), card
        page.locator(f'[data-card="{card}"]').tap()
    expect(page.locator(".headline")).to_have_text("Player 1 won $10 with three aces.")
    assert in_sight(page.locator(".headline"))
    page.get_by_role("button", name="king of diamonds").first.press("Enter")
    assert in_sight(page.locator('[data-card="2s"]'))

    page.goto(f"{site.url}/replay?night=1&hand=1")
    assert in_sight(page.locator(".headline"))
    assert in_sight(page.get_by_role("button", name="Next"))
    assert page.locator(".streets").evaluate("(all) => all.scrollWidth <= all.clientWidth")
    page.get_by_role("button", name="What if").tap()
    last_rule = page.get_by_role("checkbox").last
    last_rule.press("Space")
    expect(page.locator(".what-if .proof").first).to_be_attached()
    assert in_sight(page.locator(".what-if .headline"))
    assert in_sight(last_rule)


def test_pages_fit_and_offer_a_viewer_nothing_that_writes(site, new_page):
    page = new_page(viewer_key(), viewport=PHONE)
    for path, (drawn, reading) in FOR_VIEWERS.items():
        page.goto(site.url + path)
        expect(page.locator(drawn).first).to_be_visible()
        buttons = page.locator("main :is(button, [type=file])")
        assert buttons.evaluate_all(OFFERED) == reading, path
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], path
        assert page.evaluate(SPLIT_OVER_LINES) == [], path


def test_a_sign_stays_with_its_amount_however_narrow_the_line(site, page):
    for path, loss in {"/history": "−$9.05", "/settle": "−$1", "/report": "−$9.05"}.items():
        page.goto(site.url + path)
        expect(page.locator("main")).to_contain_text(loss)
        page.locator("main").evaluate("(main) => { main.style.width = 0; }")
        assert [word for word in page.evaluate(SPLIT_OVER_LINES) if "$" in word] == [], path
