"""Taps outlast a dropped connection, a stopped server, a lost answer and a reload."""

from api.access import viewer_key
from tests.browser.tablet.recorder import Recorder
from tests.support import night_with

PLAYERS = ("Ann", "Bob", "Cy")
ANSWERS_ARE_LOST = """() => {
  const real = fetch;
  window.fetch = async (...given) => { await real(...given); throw new TypeError("lost"); };
}"""


def recorded(ledger, night, since):
    entries = ledger.events(night, after=since)
    return [entry.event.data() for entry in entries if entry.origin == "recorded"]


def go_offline(table):
    table.page.context.set_offline(True)
    table.patient = False


def test_with_no_referee_money_and_results_wait_and_nothing_is_guessed(page, site, ledger):
    table = Recorder.seating(page, site, *PLAYERS)
    table.deal("Razz")
    since = ledger.last_seq(table.night)
    site.stop()
    table.patient = False
    table.cards("2h")
    table.prompts("Waiting for the referee")
    table.tap("Just say who won", "Bob", "$2…", "$2.50")
    table.deal("Five-card Draw", "Result")
    table.tap("Cy", "$3…", "$3")
    table.seat("Cy")
    table.tap("Rebuy $10", "Bank")
    table.expect(".alerts").to_contain_text("No connection · 5 taps waiting")
    table.expect("dialog .unanswered").to_have_text("Cy buys in for $10")
    table.expect(".pot strong").to_have_text("$0.15")
    table.expect(".held .card:not(.back)").to_have_count(0)
    site.start()
    table.settle()

    kinds = [event["type"] for event in recorded(ledger, table.night, since)]
    assert kinds == ["deal", "award", "start", "award", "buy_in"]
    hands = ledger.night(table.night).hands
    assert [(hand.dealer, hand.payouts) for hand in hands] == [
        ("Cy", {"Bob": 250}),
        ("Ann", {"Cy": 300}),
    ]
    table.expect(".alerts").to_be_empty()


def test_a_tap_is_shown_before_anything_has_answered_it(page, site):
    table = Recorder.seating(page, site, *PLAYERS)
    table.deal("Razz")
    page.evaluate("() => { window.fetch = () => new Promise(() => {}); }")
    table.patient = False
    table.cards("2h")
    table.expect('.seat:has([data-seat="Ann"]) .card:not(.back)').to_have_text("2♥\ufe0e")
    table.expect(".echo").to_have_text("2♥\ufe0e to Ann…")


def test_a_bet_shows_at_once_and_what_follows_from_it_waits_for_the_referee(page, site):
    table = Recorder.seating(page, site, *PLAYERS)
    table.deal("Razz")
    table.cards("2h 9c Kd")
    pot = page.locator(".pot strong").inner_text()
    page.evaluate("() => { window.fetch = () => new Promise(() => {}); }")
    table.patient = False
    price = page.locator(".lane.turn .priced b").first.inner_text()
    table.touch(".lane.turn .priced")
    shown = page.evaluate(
        "() => [...document.querySelectorAll('.tag.bet, .pot strong')].map((e) => e.textContent)"
    )
    assert sorted(shown) == sorted([price, pot])


def test_a_card_whose_answer_was_lost_is_not_drawn_twice_after_a_reload(page, site, ledger):
    table = Recorder.seating(page, site, *PLAYERS)
    table.deal("Razz")
    page.evaluate(ANSWERS_ARE_LOST)
    table.patient = False
    table.cards("2h")
    table.expect(".alerts").to_contain_text("1 tap waiting")
    page.route("**/events?seen=*", lambda route: None)
    page.add_init_script(
        """window.most = 0;
        new MutationObserver(() => {
          most = Math.max(most, document.querySelectorAll(".seats .card:not(.back)").length);
        }).observe(document, { childList: true, subtree: true });"""
    )
    page.reload()
    table.expect(".seats .card:not(.back)").to_have_count(1)
    assert page.evaluate("most") == 1


def test_taps_that_the_first_release_left_waiting_arrive_once(page, site, ledger, client):
    night = night_with(ledger, *PLAYERS, buy_in=1000)
    rebuy = {"type": "buy_in", "player": "Ann", "amount": 500}
    client.post(f"/nights/{night}/events", json=rebuy, headers={"Idempotency-Key": "a" * 32})
    taps = [
        {"key": "a" * 32, "event": rebuy, "tried": True},
        {"key": "b" * 32, "event": rebuy | {"player": "Bob"}, "tried": True},
        {"key": "c" * 32, "event": {"type": "retract"}, "undoes": "b" * 32},
        {"key": "d" * 32, "event": rebuy | {"player": "Cy"}},
    ]
    name = f"pokerlog.outbox.{night}.{ledger.events(night)[0].at}"
    page.goto(f"{site.url}/web/favicon.svg")
    page.evaluate(
        "([name, taps]) => localStorage.setItem(name, JSON.stringify(taps))", [name, taps]
    )
    Recorder.at(page, site, night).expect(".alerts").to_be_empty()
    buy_ins = [seat.buy_ins for seat in ledger.night(night).players]
    assert buy_ins == [[1000, 500], [1000], [1000, 500]]


def test_losing_the_connection_moves_no_button(page, site):
    table = Recorder.seating(page, site, *PLAYERS)
    table.deal("Five-card Draw")
    before = page.locator(".close-round").bounding_box()
    go_offline(table)
    table.seat("Ann")
    table.tap("Rebuy $10")
    table.expect(".alerts").to_contain_text("1 tap waiting")
    assert page.locator(".close-round").bounding_box() == before


def test_a_tap_whose_answer_is_lost_is_stored_once_even_across_a_reload(page, site, ledger):
    table = Recorder.seating(page, site, *PLAYERS)
    page.evaluate(ANSWERS_ARE_LOST)
    table.patient = False
    for player, waiting in (("Ann", "1 tap waiting"), ("Bob", "2 taps waiting")):
        table.seat(player)
        table.tap("Rebuy $10")
        # The alert moves the top seats down, so the next tap is aimed once it is up.
        table.expect(".alerts").to_contain_text(waiting)
    assert ledger.night(table.night).bank == 4000
    page.reload()
    table.settle()
    assert [len(seat.buy_ins) for seat in ledger.night(table.night).players] == [2, 2, 1]


def test_a_tap_that_is_refused_later_stays_on_show_until_dismissed(page, site, ledger):
    table = Recorder.seating(page, site, *PLAYERS)
    go_offline(table)
    table.seat("Ann")
    table.tap("Rebuy $10")
    for player in PLAYERS:
        ledger.record(table.night, {"type": "cash_out", "player": player, "amount": 1000})
    ledger.record(table.night, {"type": "close"})
    table.come_back()
    page.reload()
    table.settle().touch(".refused")
    table.expect("dialog").to_contain_text("Ann buys in for $10")
    table.expect("dialog").to_contain_text("is closed")
    table.tap("Dismiss")
    table.expect(".alerts").to_be_empty()


def test_a_reload_keeps_half_a_flop(page, site, ledger):
    table = Recorder.seating(page, site, *PLAYERS)
    table.deal(ledger.rulebook.game("texas-holdem").name)
    table.tap("Rest check")
    table.cards("2h 9c")
    page.reload()
    table.settle().cards("Kd")
    board = ledger.hand(table.night, 1).hand.table.cards.at("board")
    assert [slot.face for slot in board] == ["2h", "9c", "Kd"]


def test_a_viewer_never_downloads_the_referee(runtime, new_page, site, ledger):
    night, page, asked = night_with(ledger, *PLAYERS), new_page(viewer_key()), []
    page.context.on("request", lambda request: asked.append(request.url))
    watcher = Recorder.at(page, site, night)
    ledger.record(night, {"type": "start", "game": "razz"})
    watcher.expect(".bar").to_contain_text("Razz")
    page.context.set_offline(True)
    watcher.expect(".alerts").to_contain_text("No connection")
    assert [url for url in asked if "/referee/" in url or "/log?" in url] == []


def test_a_viewer_follows_live_with_no_controls_and_no_down_cards(page, new_page, site, ledger):
    table = Recorder.seating(page, site, *PLAYERS)
    watcher = Recorder.at(new_page(viewer_key()), site, table.night)
    table.deal("Razz")
    ledger.record(table.night, {"type": "deal", "player": "Ann", "cards": ["As"], "up": False})
    table.cards("2h")
    for device in (watcher, table):
        device.expect('.table [aria-label="2 of hearts"]').to_be_visible()
        device.expect('.table [aria-label="ace of spades"]').to_have_count(0)
    watcher.expect(".dock button, .table button, .undo").to_have_count(0)
