import datetime as dt
import json
import random
from collections import Counter

import pytest
from sqlalchemy import text

from ledger.errors import Malformed
from tests.ledger.money.club import nets, played, record
from tests.support import night_with


def test_the_totals_equal_a_separate_fold_of_the_raw_log(ledger):
    chance = random.Random(6)
    for _ in range(30):
        night = ledger.open_night(dt.date(2025, 1, 1) + dt.timedelta(chance.randrange(730)))
        players = chance.sample(["Ann", "Bob", "Cy", "Dee", "Eli"], 3)
        for player in [*players, *chance.choices(players, k=2)]:
            bought = record(ledger, night, "buy_in", player=player, amount=chance.randint(1, 2000))
        if chance.random() < 0.4:
            record(ledger, night, "retract", target=bought.entry.seq)
        for player in players[chance.random() < 0.2 :]:
            record(ledger, night, "cash_out", player=player, amount=chance.randint(0, 3000))
    with ledger.database.transaction() as connection:
        rows = connection.execute(text("SELECT night, seq, body FROM events WHERE night > 0")).all()
    log = {(night, seq): json.loads(body) for night, seq, body in rows}
    gone = {(night, e["target"]) for (night, _), e in log.items() if e["type"] == "retract"}

    for year in (2025, 2026, None):
        net, won, finished = Counter(), Counter(), 0
        for night in range(1, 31):
            events = [e for key, e in log.items() if key[0] == night and key not in gone]
            own = Counter()
            for e in (e for e in events if "amount" in e):
                own[e["player"]] += e["amount"] if e["type"] == "cash_out" else -e["amount"]
            out = {e["player"] for e in events if e["type"] == "cash_out"}
            if out == set(own) and log[night, 1]["date"].startswith(str(year or "")):
                finished += 1
                net.update(own)
                won.update(+own)

        report = ledger.report(year)

        assert report.nights == finished > 5
        assert {p.id: (p.net, p.won, p.lost) for p in report.players} == {
            player: (net[player], won[player], won[player] - net[player]) for player in net
        }
        assert {p: sum(m.nets.get(p, 0) for m in report.months) for p in net} == dict(net)
        assert report.reconciliation.unassigned == -net.total()
        assert report.reconciliation.remainder == 0


def test_a_night_of_another_year_recorded_in_between_is_left_out(ledger):
    played(ledger, "2026-01-02", Ann=500, Bob=-500)
    played(ledger, "2025-06-06", Ann=-900, Cy=900)
    played(ledger, "2026-01-09", Ann=-200, Bob=200)

    assert nets(ledger, 2026) == {"Ann": 300, "Bob": -300}


def test_the_books_come_to_zero_with_every_oddity_named(ledger):
    over = played(ledger, "2026-01-02", Ann=500, Bob=-700)
    assigned = played(ledger, "2026-01-09", Ann=100, Bob=0)
    record(ledger, assigned, "assign", player="Bob")
    guess = ledger.open_night(dt.date(2026, 2, 28), month=True)
    record(ledger, guess, "result", player="Ann", net=3000, estimate=True)
    unfinished = night_with(ledger, "Cy")

    books = ledger.report(2026).reconciliation

    assert (books.won, books.lost, books.unassigned, books.unknown) == (3600, 800, 200, -3000)
    assert books.remainder == 0
    assert [(item.kind, item.night) for item in books.items] == [
        ("unassigned", over),
        ("assigned", assigned),
        ("partial", guess),
        ("estimate", guess),
        ("unfinished", unfinished),
    ]


def test_standings_streaks_and_comebacks_stand_beside_last_year(ledger):
    played(ledger, "2025-12-31", Ann=-100, Bob=100)
    results = {"01-01": -800, "01-08": 300, "02-01": 400, "02-08": 200, "02-15": 0}
    ids = [played(ledger, f"2026-{day}", Ann=net, Bob=-net) for day, net in results.items()]
    rebought = night_with(ledger, "Ann", "Ann", "Cy", date=dt.date(2026, 12, 31))
    record(ledger, rebought, "cash_out", player="Ann", amount=2500)
    record(ledger, rebought, "cash_out", player="Cy", amount=500)

    report = ledger.report(2026)

    ann, bob, cy = report.players
    assert (ann.net, ann.won, ann.lost, ann.place, ann.last_place) == (600, 1400, 800, 1, 2)
    assert (ann.last_year.net, cy.last_year, report.last_year.nights) == (-100, None, 1)
    assert ann.longest_up.nights == bob.longest_down.nights == ids[1:4]
    assert (ann.low.amount, ann.low.night, ann.attended, cy.attended) == (-800, ids[0], 6, 1)
    assert [(m.date.month, m.nets["ann"]) for m in report.months] == [
        (1, -500),
        (2, 600),
        (12, 500),
    ]
    assert [(f.name, f.net) for f in report.best_nights[:2]] == [("Bob", 800), ("Ann", 500)]
    assert (report.worst_nights[0].name, report.worst_nights[0].night) == ("Ann", ids[0])
    assert [(f.name, f.night, f.bought) for f in report.comebacks] == [("Ann", rebought, 2000)]


def test_any_dates_include_both_ends(ledger):
    for date, net in (
        ("2023-02-28", 1),
        ("2024-02-01", 10),
        ("2024-02-29", 100),
        ("2024-03-01", 1000),
    ):
        played(ledger, date, Ann=net, Bob=-net)
    february = (dt.date(2024, 2, 1), dt.date(2024, 2, 29))

    assert nets(ledger, None, *february)["Ann"] == 110
    assert ledger.report(None, *february).players[0].last_year.net == 1
    assert ledger.report().last_year is None
    with pytest.raises(Malformed, match="backwards"):
        ledger.report(None, *reversed(february))


def holdem(ledger, night, ante, ann, bob):
    record(
        ledger, night, "start", game="texas-holdem", players=["Ann", "Bob"], house={"ante": ante}
    )
    record(ledger, night, "skip")
    record(ledger, night, "show", place="board", cards=["Ks", "Kd", "9c", "9h", "2s"])
    for player, cards in (("Ann", ann), ("Bob", bob)):
        record(ledger, night, "show", player=player, cards=cards.split())
    record(ledger, night, "award")


def test_hand_figures_say_what_they_rest_on(ledger):
    played(ledger, "2026-03-07", Ann=0, Bob=0)
    night = night_with(ledger, "Ann", "Bob")
    holdem(ledger, night, 100, "9s 9d", "Kh Kc")
    holdem(ledger, night, 300, "Kh 3c", "Ad 4c")
    record(ledger, night, "start", game="Lay-Chong", depth="result")
    record(ledger, night, "award", winners=["Bob"], pot=50)
    record(ledger, night, "start", game="five-draw")
    record(ledger, night, "void")
    record(ledger, night, "star", hand=1)
    assert ledger.report().hands.hands == 0
    for player in ("Ann", "Bob"):
        record(ledger, night, "cash_out", player=player, amount=1000)

    hands = ledger.report().hands

    assert (hands.hands, hands.nights, hands.showdowns_examined) == (3, 1, 2)
    assert [(p.hand, p.payouts) for p in hands.biggest_pots] == [
        (2, {"Ann": 600}),
        (1, {"Bob": 200}),
        (3, {"Bob": 50}),
    ]
    beat = hands.worst_beats[0]
    assert (beat.loser.player, beat.loser.name, beat.winner.name) == (
        "Ann",
        "four nines",
        "four kings",
    )
    assert [(game.game, game.hands) for game in hands.games] == [
        ("texas-holdem", 2),
        ("Lay-Chong", 1),
    ]
    assert [(p.name, p.net, p.hands) for p in hands.games[0].players] == [
        ("Ann", 200, 2),
        ("Bob", -200, 2),
    ]
    assert [pot.hand for pot in ledger.player("Ann").history[0].starred] == [1]

    ledger.record_for_club({"type": "rename", "player": "Ann", "name": "Anna"})
    assert ledger.report().hands.worst_beats[0].loser.player == "Anna"


def test_a_beat_counts_wild_cards_as_what_they_stood_for(ledger):
    night = night_with(ledger, "Ann", "Bob")
    record(ledger, night, "start", game="baseball")
    record(ledger, night, "skip")
    for player, cards in (("Ann", "Ks Kd Kh 9c 3d 2c 5d"), ("Bob", "As Ad Ah Ac 9d 2h 6s")):
        record(ledger, night, "show", player=player, cards=cards.split())
    record(ledger, night, "award")
    for player in ("Ann", "Bob"):
        record(ledger, night, "cash_out", player=player, amount=1000)

    [beat] = ledger.report().hands.worst_beats

    assert (beat.loser.name, beat.winner.name, beat.lost) == ("five kings", "five aces", 5)


def test_a_beat_between_hands_of_one_name_says_what_decided_it(ledger):
    night = night_with(ledger, "Ann", "Bob")
    record(ledger, night, "start", game="five-draw")
    record(ledger, night, "skip")
    for player, cards in (("Ann", "9c 9d 6c 6d Qh"), ("Bob", "9h 9s 6h 6s Kd")):
        record(ledger, night, "show", player=player, cards=cards.split())
    record(ledger, night, "award")
    for player in ("Ann", "Bob"):
        record(ledger, night, "cash_out", player=player, amount=1000)

    [beat] = ledger.report().hands.worst_beats

    assert beat.decided_by == "One card decided it: Kd against Qh."


def test_hand_figures_follow_a_mend_of_a_night_that_was_already_reported(ledger):
    night = night_with(ledger, "Ann", "Bob")
    record(ledger, night, "start", game="Lay-Chong", depth="result")
    paid = record(ledger, night, "award", winners=["Bob"], pot=50).entry.seq
    for player in ("Ann", "Bob"):
        record(ledger, night, "cash_out", player=player, amount=1000)
    assert ledger.report().hands.biggest_pots[0].payouts == {"Bob": 50}

    mended = {"type": "award", "winners": ["Ann"], "pot": 75}
    record(ledger, night, "replace", target=paid, event=mended)

    assert ledger.report().hands.biggest_pots[0].payouts == {"Ann": 75}
