import re
from dataclasses import asdict
from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from api.access import viewer_key
from ledger.values.sentences import Faces, Name, parts_of, say
from replays.proof import prove
from tests.replays import arguments
from tests.replays.phh.hands import written
from tests.support import night_with, tap_in


@pytest.fixture
def open_hand(ledger, site, page):
    def opened(text):
        night = night_with(ledger, "Ann", "Bob", "Cy")
        page.goto(f"{site.url}/replay?night={night}&hand={tap_in(ledger, night, text)}")
        return night

    return opened


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def faces(page, player):
    cards = page.locator(".seat", has_text=player).locator(".card")
    return [card.get_attribute("aria-label") for card in cards.all()]


def undrawn(text):
    return re.sub(r"10(?=[♠♥♦♣])", "T", text).translate(str.maketrans("♠♥♦♣", "shdc", "\ufe0e"))


def barriers(page):
    return [each["id"] for each in Axe().run(page).response["violations"]]


def test_it_opens_on_the_verdict_and_every_step_has_a_link(ledger, page, open_hand):
    proof = prove(ledger.hand(open_hand(arguments.QUEENS), 1).hand)
    caption = page.locator(".caption")

    expect(page.locator(".headline")).to_have_text("Ann won $0.60 with three kings.")
    said = [undrawn(line) for line in page.locator(".proof li").all_text_contents()]
    assert said == [line for section in proof.sections for line in section.lines]
    expect(page.locator(".winning-hand .played", has_text="as K")).to_contain_text("4")
    assert barriers(page) == []

    button(page, "Street 2").tap()
    expect(caption).to_have_text("Street 2 · Ann got K♦\ufe0e")
    page.keyboard.press("ArrowRight")
    expect(caption).to_have_text("Street 2 · Bob got Q♠\ufe0e")
    button(page, "Back").tap()
    page.mouse.move(400, 300)
    page.mouse.down()
    page.mouse.move(480, 300)
    page.mouse.up()
    expect(caption).to_have_text("Street 1 · Ann called $0.25")
    step = page.get_by_role("slider").input_value()
    expect(page).to_have_url(re.compile(f"step={step}$"))
    page.reload()
    expect(page.locator('.action[aria-current="step"]')).to_have_text("Ann called $0.25")

    assert faces(page, "Ann") == ["unknown card", "unknown card", "queen of hearts"]
    button(page, "Hindsight").tap()
    assert faces(page, "Ann") == ["king of spades", "8 of hearts", "queen of hearts"]
    page.get_by_role("slider").fill("0")
    expect(caption).to_contain_text("Bob dealt Follow the Queens")
    assert barriers(page) == []


def test_inferred_missing_and_corrected_facts_look_different(ledger, page, open_hand):
    night = open_hand(arguments.WHEEL.replace("Bob got Jd; ", "").replace("paid", "paid to Cy"))
    seq = next(e.seq for e in ledger.events(night) if e.event.type == "declare")
    event = {"type": "declare", "player": "Ann", "way": "high"}
    ledger.record(night, {"type": "replace", "target": seq, "event": event, "reason": "One chip"})
    page.reload()

    button(page, "Actions").tap()
    rows = [
        page.locator(f"button.action.{kind}").first
        for kind in ("recorded", "inferred", "missing", "corrected")
    ]
    assert len({row.evaluate("row => getComputedStyle(row).borderLeftStyle") for row in rows}) == 4
    expect(rows[2]).to_contain_text("Bob got 1 unrecorded card")
    expect(rows[3]).to_contain_text("One chip")

    button(page, "Changes").tap()
    page.get_by_role("link", name="See it as first entered").tap()
    expect(page.get_by_text("as it stood earlier")).to_be_visible()
    expect(page.locator(".seat", has_text="Ann").locator(".tag")).to_have_text("both")


def test_one_tap_records_the_transfer_but_not_for_a_viewer(ledger, page, new_page, open_hand):
    night = open_hand(arguments.WRONGLY_PAID)
    viewer = new_page(viewer_key())
    viewer.goto(page.url)
    expect(viewer.locator(".wrongly-paid")).to_contain_text("Ann$1.10$0")
    expect(viewer.locator(".wrongly-paid button")).to_have_count(0)

    button(page, "Record it: Ann → Bob $1.10").tap()

    expect(button(page, "Changes")).to_be_visible()
    expect(page.locator(".wrongly-paid")).to_have_count(0)
    assert ledger.hand(night, 1).hand.table.chips.payouts == {"Bob": 110}


def test_what_if_under_another_rule_declare_and_card(page, open_hand):
    open_hand(arguments.WHEEL)
    outcome = page.locator(".result .headline")

    button(page, "What if").tap()
    page.get_by_role("combobox", name="Low", exact=True).select_option("ace-to-five")
    expect(outcome).to_contain_text("Ann $3 instead of $0")
    page.get_by_role("combobox", name="Ann declares").select_option("high")
    expect(outcome).to_have_text(
        "It would have paid Ann $1.50 instead of $0 and Bob $0 instead of $1.50."
    )
    button(page, "10 of spades").tap()
    button(page, "king of spades").tap()
    expect(outcome).to_have_text("It would have paid the same.")


def test_what_if_shows_two_cards_trading_places(page, open_hand):
    open_hand("""
        game: five-draw
        players: Ann, Bob
        showdown; Ann showed Kh Kd 9c 5s 3d; Bob showed Qh Qd 8c 6s 2d; paid
    """)
    button(page, "What if").tap()

    button(page, "king of hearts").tap()
    page.locator('[data-card="Qh"]').tap()

    expect(page.locator(".result .headline")).to_contain_text("It would have paid")
    firsts = page.locator(".swaps > :first-child .card").all()
    assert [each.get_attribute("aria-label") for each in firsts] == [
        "queen of hearts",
        "king of hearts",
    ]


def test_a_hand_is_starred_found_copied_and_pasted(site, page, open_hand):
    open_hand(arguments.QUEENS)
    button(page, "Star").tap()
    expect(button(page, "Star")).to_have_attribute("aria-pressed", "true")
    button(page, "Copy").tap()
    expect(page.get_by_text("PHH cannot tell this hand")).to_be_visible()
    text = page.get_by_label("The hand as text").input_value()

    page.goto(f"{site.url}/hands")
    page.get_by_label("Starred only").check()
    expect(page.locator(".found")).to_contain_text(["Follow the Queens"])
    assert barriers(page) == []
    page.get_by_role("combobox", name="Player").select_option(label="Cy")
    expect(page.get_by_text("No hand fits")).to_be_visible()

    button(page, "Paste a hand").tap()
    page.locator("textarea").fill(text + "Zed danced")
    button(page, "Replay").tap()
    expect(page.get_by_role("alert")).to_contain_text("Line ")
    page.locator("textarea").fill(text)
    page.wait_for_timeout(400)  # Any sooner would be a double tap.
    button(page, "Replay").tap()
    expect(page.locator(".headline")).to_have_text("Ann won $0.60 with three kings.")


def test_a_phh_file_is_imported_and_its_names_stay_text(site, page):
    name = "<img src=x onerror=alert(1)>"
    text = written("p3 f | p1 f", players=["Ann", name, "Cy"], currency="'GBP'")
    page.goto(f"{site.url}/hands")
    expect(page.get_by_text("Hands appear here")).to_be_visible()
    expect(page.get_by_label("Starred only")).to_be_hidden()

    file = {"name": "one.phh", "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_role("link", name="See them").tap()
    expect(page.get_by_label("Night 1 only")).to_be_checked()
    page.locator(".found", has_text="Imported").tap()

    expect(page.locator(".headline")).to_have_text(f"{name} won £10.")
    button(page, "Copy").tap()
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save as PHH").tap()
    assert name in saved.value.path().read_text()

    page.goto(f"{site.url}/hands?night=1")
    page.get_by_role("link", name="Withdraw these hands").press("Enter")
    button(page, "Withdraw this night").press("Enter")
    page.get_by_label("Why").fill("Not ours")
    page.keyboard.press("Enter")
    expect(button(page, "Bring this night back")).to_be_visible()
    page.goto(f"{site.url}/hands")
    expect(page.get_by_text("Hands appear here")).to_be_visible()


@pytest.mark.parametrize(
    ("game", "board", "as_read"),
    [("elevator", "2c 3c 4c 5c 6c 7c 8c", "2538647"), ("iron-cross", "2c 3c 4c 5c 6c", "24653")],
)
def test_who_wins_lays_a_board_out_in_its_shape(site, page, game, board, as_read):
    page.goto(f"{site.url}/who-wins?game={game}")
    expect(button(page, "Board, middle, blank")).to_have_text("middle")
    assert barriers(page) == []
    for card in board.split():
        page.locator(f'[data-card="{card}"]').tap()

    boxes = {c.text_content()[0]: c.bounding_box() for c in page.locator(".shaped .card").all()}
    assert "".join(sorted(boxes, key=lambda r: (boxes[r]["y"], boxes[r]["x"]))) == as_read


def test_the_proof_draws_cards_but_not_ranks_or_names(site, page):
    text = arguments.QUEENS.replace("Ann", "As").replace("Bob", '"Bob (Kd)"').replace("Ks", "Ah")
    page.goto(f"{site.url}/replay#{urlencode({'text': text})}")
    expect(page.locator(".proof .face").first).to_be_visible()

    said = " ".join(page.locator(".proof li").all_text_contents()).replace("\ufe0e", "")
    assert "As got 4♦." in said
    assert "Bob (Kd) got 9♣. Play made 9s wild." in said
    assert "Wild: 4s." in said


@pytest.mark.usefixtures("on_the_front_page")
def test_only_the_cards_of_a_sentence_are_drawn(page):
    sentence = say("{} passed {} to {}", Name("As"), Faces("As Td 7? ??"), Name("7s Kd"))
    drawn, plainly = page.evaluate(
        """async (parts) => {
          const source = document.querySelector("script[type=module]").src;
          const { told, toldPlainly } = await import(new URL("../common/telling.js", source));
          return [told(parts).flatMap((each) => each.textContent ?? []), toldPlainly(parts)];
        }""",
        list(map(asdict, parts_of(sentence))),
    )
    assert " ".join(drawn).replace("\ufe0e", "") == "A♠ 10♦ 7?"
    assert plainly.replace("\ufe0e", "") == "As passed A♠ 10♦ 7? ?? to 7s Kd"


def test_the_board_is_clear_of_the_seats_and_an_uncalled_bet_is_no_win(site, page):
    text = """
    game: texas-holdem
    players: Ann, Bob, Cy
    street 1
    Ann bet $0.50; Bob called $0.10 all-in; Cy folded
    street 2
    board got 2c 7d 9h
    street 3
    board got Js
    street 4
    board got 3d
    showdown
    Ann showed 4c 5h; Bob showed Ac Ad
    """
    page.goto(f"{site.url}/replay#{urlencode({'text': text})}")

    expect(page.locator(".seat.wins strong")).to_have_text(["Bob"])
    expect(page.locator(".seat", has_text="Ann")).to_contain_text("$0.40 back")
    expect(page.locator(".middle .pot strong")).to_have_text("$0.35")  # Three antes, and 10c each.
    page.set_viewport_size({"width": 1024, "height": 700})
    board, seats = (page.locator(each).bounding_box() for each in (".place", ".seats"))
    assert board["y"] + board["height"] <= seats["y"]


def test_a_hand_of_a_night_in_play_leads_back_to_the_table(page, site, open_hand):
    night = open_hand(arguments.QUEENS)
    page.get_by_role("link", name="Back to the table").click()
    expect(page).to_have_url(f"{site.url}/night?id={night}")
