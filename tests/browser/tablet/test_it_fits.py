"""With nine long names, every dock can be seen whole and hit, on a tablet and on a phone."""

import re

import pytest
from playwright.sync_api import expect

from api.pages import WEB
from tests.browser.tablet.docks import LONG_NAMES, docks
from tests.browser.tablet.recorder import Recorder

SIZES = [(1024, 768), (768, 1024), (390, 844), (390, 664)]

FAULTS = """() => {
  const top = document.querySelector("dialog[open]") ?? document.querySelector(".dock");
  const faults = [];
  const shown = [...top.querySelectorAll("button, a, h2, h3, .why p, .slots > *, .tabs .face")];
  for (const each of shown.filter((e) => e.checkVisibility())) {
    const say = (fault) => faults.push(`${fault}: ${each.ariaLabel ?? each.textContent}`);
    // On a phone the players at a showdown are a strip that is swiped sideways.
    const swiped = innerWidth < 660 && each.closest(".with-winners");
    if (swiped) each.scrollIntoView({ block: "nearest" });
    const { left, right, top, bottom, width, height } = each.getBoundingClientRect();
    const [x, y] = [left + width / 2, top + height / 2];
    const edges = [[x, top + 2], [x, bottom - 2], [left + 2, y], [right - 2, y]];
    if (!edges.every((spot) => each.contains(document.elementFromPoint(...spot)))) say("hidden");
    if (!each.matches("button, a")) continue;
    if (Math.min(width, height) < 39.99) say("small");
    if (each.scrollWidth > each.clientWidth + 1) say("spills");
  }
  for (const name of top.querySelectorAll(".name")) {
    if (name.scrollWidth > name.clientWidth) faults.push(`cut short: ${name.textContent}`);
  }
  const page = document.documentElement;
  if (page.scrollWidth > innerWidth) faults.push("the page is too wide");
  if (innerWidth > 660 && page.scrollHeight > innerHeight) faults.push("the page scrolls");
  return faults;
}"""


def test_every_dock_fits(page, site, ledger):
    table = Recorder.seating(page, site, *LONG_NAMES)
    found = {}
    for dock in docks(table, ledger, LONG_NAMES):
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            found[dock, width, height] = page.evaluate(FAULTS)
    assert {where: faults for where, faults in found.items() if faults} == {}


def test_the_bar_is_one_row_on_a_phone_and_more_shows_the_rest(new_page, site):
    page = new_page(viewport={"width": 320, "height": 664})
    page.goto(site.url)
    page.get_by_text("More", exact=True).tap()
    assert page.locator(".site").bounding_box()["height"] < 2 * 44
    links = page.locator(".site a:visible")
    expect(links).to_have_count(8)
    expect(links.last).to_have_text("Import")
    for link in links.all():
        expect(link).to_be_in_viewport(ratio=1)


def test_a_pull_cannot_reload_the_recorder(page, site):
    # Only the root's setting reaches the browser's own pull-to-refresh.
    Recorder.seating(page, site, "Ann", "Bob").expect("html").to_have_css(
        "overscroll-behavior-y", "none"
    )


@pytest.mark.usefixtures("on_the_front_page")
def test_a_browser_with_no_container_units_says_that_it_is_too_old(page, site):
    def without_the_units(route):
        styles = (WEB / route.request.url.split("/", 5)[5]).read_text()
        route.fulfill(body=re.sub(r"(?<=\d)cq[wh]", "unknown", styles), content_type="text/css")

    notice = "() => getComputedStyle(document.body, '::before').content"
    assert page.evaluate(notice) == "none"
    page.route("**/*.css", without_the_units)
    table = Recorder.seating(page, site, "Ann", "Bob")
    table.deal("Razz")
    assert "too old" in page.evaluate(notice)
    table.expect(".seat .card >> nth=0").to_have_css("width", "30px")
