"""A card that the table never saw is in no reply to a viewer, whose verdicts are still right."""

import re
from random import Random

import pytest

from api.access import viewer_key
from ledger.events.hand import Deal, Show, Start
from ledger.rules.games import library
from ledger.rules.referee.follow import follow
from ledger.rules.simulator import Simulator, example_players
from ledger.values.cards import UNKNOWN, is_known
from tests.support import night_with

GAMES = sorted(library.games())
SIGNS = dict(zip("shdc", "♠♥♦♣", strict=True))


@pytest.fixture
def watch(client):
    def ask(path, body=None):
        headers = {"Authorization": f"Bearer {viewer_key()}"}
        return client.request("GET" if body is None else "POST", path, json=body, headers=headers)

    return ask


def typed_in(hand, chance):
    """The hand as if every down card had been typed in at the deal, and so needed no show.

    The simulator names a card only when the table sees it. The rest are made up, and returned.
    """
    slots = [slot for moment in hand.moments for slot in moment.table.cards.everywhere()]
    learnt = {slot.serial: slot.face for slot in slots}
    # A card that was lost track of may be one of those shown later.
    kept = {slot.serial for slot in hand.table.cards.everywhere()}
    # Spades are left out, since "As" and "2s" are also words.
    unseen = set(hand.recipe.scoring.deck) - {slot.face for slot in slots}
    spare = sorted(card for card in unseen if card[1] != "s")
    chance.shuffle(spare)
    events, secret, typed = [], [], set()
    for moment in hand.moments:
        event = moment.event
        if isinstance(event, Deal) and event.player and set(event.cards) == {UNKNOWN}:
            cards = []
            for slot in moment.table.cards.of(event.player)[-len(event.cards) :]:
                cards.append(learnt[slot.serial])
                if slot.serial in kept and cards[-1] == UNKNOWN and spare:
                    cards[-1] = spare.pop()
                    secret.append(cards[-1])
            typed.update(filter(is_known, cards))
            events.append(event.but(cards=tuple(cards)))
        elif moment.origin == "recorded":
            held = isinstance(event, Show) and {card[:2] for card in event.cards} <= typed
            events += [] if held and not event.pile else [event]
    untagged = [
        e.but(cards=tuple(card[:2] for card in e.cards)) if e.get("cards") else e for e in events
    ]
    return untagged, secret


def play(ledger, night, game, seed):
    secret = []

    def dealt(start):
        for attempt in range(3):
            simulated = Simulator(f"{seed} {attempt}", ledger.rulebook).hand(start)
            events, secret[:] = typed_in(simulated, Random(seed))
            # A made-up card may be one that the game would have had its holder give up.
            if not (hand := follow(events, ledger.rulebook)).flags:
                return hand
        secret.clear()
        return simulated

    recipe = ledger.rulebook.recipe(game)
    players = example_players(min(max(recipe.min_players, 3), recipe.max_players))
    with ledger.journal.write() as intake:
        intake.record_hand(night, Start(game=game, players=players), dealt)
    return secret


@pytest.mark.slow
def test_no_game_shows_a_viewer_a_card_that_was_never_shown(ledger, client, watch):
    faults, hidden = [], 0
    for game in GAMES:
        night = night_with(ledger, *example_players(5))
        secret = play(ledger, night, game, seed=game)
        hand, last = f"/nights/{night}/hands/1", ledger.last_seq(night)
        paths = [f"/nights/{night}/events", f"/nights/{night}/events?after={last // 2}&limit=5"]
        paths += [hand + end for end in ("", f"?at={last - 1}", "/replay", "/text", "/phh")]
        proof = watch(f"{hand}/proof")
        replies = [*map(watch, paths), proof, watch(f"{hand}/what-if", {})]

        said = " ".join(reply.text for reply in replies)
        hidden += len(secret)
        if leaked := [card for card in secret if names(said, card)]:
            faults.append((game, leaked))
        seen, known = replies[2].json(), client.get(hand).json()
        if result(seen) != result(known):
            faults.append((game, result(seen), result(known)))

    assert faults == []
    assert hidden > len(GAMES)


def names(text, card):
    return card[0] + SIGNS[card[1]] in text or re.search(rf"{card}\b(?<!\w{card})", text)


def result(view):
    verdict = view["verdict"] or {}
    flags = [flag["code"] for flag in view["flags"]]
    return view["status"], verdict.get("payouts"), verdict.get("carry"), flags


def test_a_folded_hand_stays_hidden_beside_a_showdown_in_the_report(ledger, watch):
    night = night_with(ledger, "Ann", "Bob", "Cy")
    ledger.record(night, {"type": "start", "game": "five-draw", "dealer": "Cy"})
    held = {"Ann": "9c 9d 9h 2s 3s", "Bob": "Kc Kd 4h 5s 7s", "Cy": "Qs Qd Qh Qc 8d"}
    for player, cards in held.items():
        ledger.record(
            night, {"type": "deal", "player": player, "cards": cards.split(), "up": False}
        )
    for event in ({"type": "fold", "player": "Cy"}, {"type": "skip"}, {"type": "award"}):
        ledger.record(night, event)
    for player, amount in (("Ann", 1010), ("Bob", 995), ("Cy", 995)):
        ledger.record(night, {"type": "cash_out", "player": player, "amount": amount})

    paths = ["/reports/all", "/reports/all/report.html", "/hands", "/nights/1/hands/1/replay"]
    paths = ["/nights/1/hands/1/replay.html", "/nights/1/picture", *paths]
    replies = [watch(path) for path in paths]

    # The seal is a hash, and so now and then holds "8d".
    seal = ledger.report().seal
    for reply in replies:
        said = reply.text.replace(seal, "")
        assert not re.search(r"\b(Q[sdhc♠♦♥♣]|8[d♦]|queens)", said), reply.url
    assert replies[-1].json()["verdict"]["payouts"] == {"Ann": 15}


def test_what_followed_from_a_card_tapped_as_up_does_not_give_it_away(ledger, client, watch):
    night = night_with(ledger, "Ann", "Bob")
    ledger.record(night, {"type": "start", "game": "follow-the-queens-wild", "dealer": "Bob"})
    ledger.record(night, {"type": "deal", "player": "Ann", "cards": ["Qs"]})
    slip = ledger.record(night, {"type": "deal", "player": "Bob", "cards": ["7h"]}).entry.seq
    ledger.record(night, {"type": "retract", "target": slip})

    def announced(reply):
        return [item.get("value") for item in reply.json()["items"] if item["type"] == "announce"]

    assert any("7" in (value or "") for value in announced(client.get("/nights/1/events")))
    assert not any("7" in (value or "") for value in announced(watch("/nights/1/events")))
