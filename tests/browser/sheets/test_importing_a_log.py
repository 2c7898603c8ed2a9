from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.sheets.test_import_page import press
from tests.replays.pokernow.logs import log, nets, walks


def test_a_log_is_asked_about_imported_as_owed_and_replayed(page, site, ledger):
    page.goto(f"{site.url}/import")
    file = {"name": "log.csv", "mimeType": "text/csv", "buffer": log(walks(3, small="ace99"))}
    page.locator("input[type=file]").set_input_files(file)
    press(page, "Dollars")
    expect(page.get_by_text("3 hands")).to_be_visible()

    page.get_by_label("Still owed", exact=False).last.check()
    for nickname in ("ace99", "Bob"):
        page.get_by_label(f"{nickname} is").fill("Zed")
    press(page, "Show the results with these names")
    expect(page.get_by_role("alert")).to_contain_text("not one person")
    page.get_by_label("Bob is").fill("Bob")
    page.get_by_label("ace99 is").fill("<b>Ann</b>")
    press(page, "Show the results with these names")
    expect(page.get_by_role("row", name="<b>Ann</b> New")).to_contain_text("−$3")
    assert Axe().run(page).violations_count == 0
    press(page, "Import 1 night")
    page.get_by_role("link", name="See the hands").press("Enter")

    expect(page.locator("main a[href^='/replay']")).to_have_count(3)
    assert nets(ledger) == {"<b>Ann</b>": -3, "Bob": 3, "Cy": 0}
    assert [payment["amount"] for payment in ledger.settle().payments] == [300]
