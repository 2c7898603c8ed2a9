import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.ledger.sheets.samples import BY_PLAYER, EARLY, FINAL, LOG
from tests.ledger.sheets.saving import WAYS, data, rows_of


@pytest.fixture
def choose(page, site):
    page.goto(f"{site.url}/import")

    def files(**sheets):
        given = [{"name": n, "mimeType": "text/csv", "buffer": data(s)} for n, s in sheets.items()]
        page.locator("input[type=file]").set_input_files(given)

    return files


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_a_workbook_is_previewed_imported_and_undone(page, ledger, choose):
    choose(season=WAYS["a workbook"](rows_of(BY_PLAYER.replace("Cy", "<b>Bobby</b>"))))
    expect(page.get_by_text("3 nights, 4 players")).to_be_visible()
    expect(page.get_by_role("row", name="<b>Bobby</b> New")).to_contain_text("−$1,200.25")
    assert Axe().run(page).violations_count == 0
    assert ledger.report().nights == 0

    press(page, "Import 3 nights")
    expect(page.get_by_text("Imported 3 nights from season")).to_be_visible()
    assert ledger.report().nights == 3

    press(page, "Undo season")
    press(page, "Undo the import")
    expect(page.get_by_text("Undone or replaced")).to_be_visible()
    assert ledger.report().nights == 0


def test_several_files_are_taken_in_turn_with_their_questions(page, ledger, choose):
    choose(a=FINAL, b=EARLY, c=LOG)
    press(page, "Cents")
    press(page, "Import 1 night")
    press(page, "Cents")
    expect(page.get_by_text("Nothing new to import")).to_be_visible()
    press(page, "Skip this file")
    page.get_by_label("Player", exact=True).fill("Bobby")
    press(page, "Carry on")
    press(page, "Import 3 nights")

    expect(page.get_by_role("link", name="Merge")).to_have_attribute(
        "href", "/player?id=bob&merge=bobby"
    )
    assert {p.name: p.net for p in ledger.report().players} == {
        "Ann": -750,
        "Bob": 750,
        "Bobby": -97250,
    }


def test_a_refused_file_is_read_once_its_columns_are_named(page, choose):
    choose(bare="2025-01-16,Ann,-20\n2025-01-16,Bob,20")
    expect(page.get_by_role("alert")).to_contain_text("No results were found")
    for role, letter in (("Player", "B"), ("Net", "C")):
        page.get_by_label(f"{role} column").fill(letter)
    press(page, "Read it again")
    expect(page.get_by_text("1 night, 2 players")).to_be_visible()
