"""What play changed is read off the cards, shown, and open to correction."""

from playwright.sync_api import expect

from tests.browser.replay.test_pages import barriers, button


def enter(site, page, game, cards):
    page.goto(f"{site.url}/who-wins?game={game}")
    expect(page.locator(".contender")).to_have_count(2)
    for card in cards.split():
        page.locator(f'[data-card="{card}"]').tap()
    return page.locator(".headline")


def test_the_wild_rank_is_read_from_the_cards_and_can_be_set(site, page):
    # The last queen is Player 2's second up card, and Player 1's third is a four.
    headline = enter(site, page, "follow-the-queens", "Ks 8h Tc Qh Kd 4d 2c  4h Qd 6c 9c Qs 7h 3s")
    ranks = page.get_by_role("group", name="Ranks that play made wild")

    expect(headline).to_have_text("Player 1 won $10 with three kings.")
    expect(button(ranks, "4")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".verdict")).to_contain_text("a four followed the last queen")
    button(ranks, "9").tap()
    expect(headline).to_have_text("Player 2 won $10 with a seven-high straight.")
    assert barriers(page) == []
    page.reload()
    expect(headline).to_have_text("Player 2 won $10 with a seven-high straight.")
    button(ranks, "From the cards").tap()
    expect(headline).to_have_text("Player 1 won $10 with three kings.")


def test_a_deuce_up_turns_harvey_dent_low(site, page):
    headline = enter(site, page, "harvey-dent", "Kh Kd 9c Ks 8d Jc 4s  Ah 3d 4c 6h 7s Td 2c")

    expect(headline).to_have_text("Player 2 won $10 with six-four low.")
    button(page, "High").tap()
    expect(headline).to_have_text("Player 1 won $10 with three kings.")


def test_a_suit_that_the_cards_cannot_tell_is_asked_for(site, page):
    headline = enter(site, page, "wacky-aiden", "As 3d 9c Kh Kd Jc 4s  Ah 3c 4c 6h 7s Td 2d")

    expect(headline).to_have_text("It depends on what play changed.")
    button(page, "Hearts").tap()
    expect(headline).to_contain_text("Player 2 won $5")


def test_a_player_with_no_cards_left_wins(site, page):
    headline = enter(site, page, "ding-a-ling", "Ah Ad Kc Ks 2d")

    button(page, "No cards left").last.tap()

    expect(headline).to_have_text("Player 2 won $10.")


def test_jokers_are_on_the_grid_only_when_a_twist_puts_them_in_the_deck(site, page):
    headline = enter(site, page, "five-draw", "9c 9d 4h 2s")
    jokers = page.locator('[data-card^="X"]')
    expect(jokers).to_have_count(0)

    button(page, "Rules").tap()
    page.get_by_text("Twists", exact=True).tap()
    page.get_by_role("button", name="jokers wild").tap()
    expect(jokers).to_have_count(2)
    page.keyboard.press("Escape")
    for card in ("Xr", "Ac", "Ad", "Kc", "Kd", "3s"):
        page.locator(f'[data-card="{card}"]').tap()

    expect(headline).to_have_text("Player 1 won $10 with three nines.")


def test_two_boards_are_drawn_one_above_the_other(site, page):
    cards = "Ah 7c 2d 9s 4c  Kh 8d 3s Jc 5h  As Ad  Ks Kd"
    headline = enter(site, page, "double-board-holdem", cards)

    expect(headline).to_contain_text("Player 2 won $5 with three kings")
    tops = [card.bounding_box()["y"] for card in page.locator(".shaped .card").all()]
    assert tops == [tops[0]] * 5 + [tops[5]] * 5
    assert tops[0] < tops[5]


def test_a_wild_that_play_gave_to_one_player_is_tapped_under_their_cards(site, page, ledger):
    recipe = {"name": "Wild Shop", "streets": ["down 5, bet", "may ante, make 2", "bet"]}
    ledger.record_for_club({"type": "add_game", "id": "wild-shop", "recipe": recipe})
    headline = enter(site, page, "wild-shop", "9c 9d 2h 5s 7c  Kc Kd 2s 4h 8d")

    expect(headline).to_have_text("It depends on what play changed.")
    button(page, "None").tap()
    expect(headline).to_have_text("Player 2 won $10 with a pair of kings.")
    page.get_by_role("group", name="Made wild for them").first.get_by_text("2").tap()
    expect(headline).to_have_text("Player 1 won $10 with three nines.")
