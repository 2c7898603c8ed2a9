"""One slip in each simulated hand: nothing is refused, and once mended it is the clean hand."""

from contextlib import suppress
from random import Random

import pytest

from ledger.errors import Impossible
from ledger.events.base import untag
from ledger.events.corrections import Insert, Replace, Retract
from ledger.events.hand import Call, Deal, Done, Fold, Roll, Skip, Start, Turn
from ledger.events.night import BuyIn, Open
from ledger.folds.table import fold_table
from ledger.intake.intake import Intake
from ledger.logs.club import Club
from ledger.logs.night import NightLog
from ledger.rules.games import library
from ledger.rules.simulator import Simulator, example_players
from ledger.values.cards import DECK, is_known
from replays.hand_view import hand_view

STRETCHING = [
    "five-draw",
    "seven-stud",
    "texas-holdem",
    "chicago",
    "baseball",
    "anaconda",
    "jackdaw",
    "zombie-apocalypse",
    "regular-lay",
]


class Recorder:
    """A night in memory, with one hand started."""

    def __init__(self, start):
        club = Club()
        self.night = NightLog(1, club)
        self.intake = Intake(club, lambda _: self.night, lambda: self.night, "now")
        self.intake.open_night(Open(date="2026-03-14"))
        for player in start.players:
            self.tap(BuyIn(player=player, amount=1000))
        self.started = self.tap(start)

    def tap(self, event):
        return self.intake.record(1, event).entry.seq

    def taps(self, events):
        return [self.started, *map(self.tap, events)]


class NothingToSlipOn(Exception):
    pass


def one_of(random, places):
    if not places:
        raise NothingToSlipOn
    return random.choice(places)


def out_of_turn(recorder, events, random):
    def swappable(one, other):
        return (
            (one.street, isinstance(one, Turn)) == (other.street, isinstance(other, Turn))
            and len({*one.named(), *other.named()}) > 1
            and one.type != "award" != other.type
        )

    at = one_of(random, [i for i in range(len(events) - 1) if swappable(*events[i : i + 2])])
    seqs = recorder.taps([*events[:at], events[at + 1], events[at], *events[at + 2 :]])
    return [Retract(target=seqs[at + 2]), Insert(target=seqs[at], event=events[at])]


def missed_call(recorder, events, random):
    at = one_of(random, [i for i, event in enumerate(events) if isinstance(event, Call)])
    seqs = recorder.taps(events[:at] + events[at + 1 :])
    return [Insert(target=seqs[at], event=events[at])]


def double_tap(recorder, events, random):
    at = random.randrange(len(events))
    seqs = recorder.taps(events[: at + 1] + events[at:])
    return [Retract(target=seqs[at + 2])]


def wrong_card(recorder, events, random):
    seen = [i for i, e in enumerate(events) if isinstance(e, Deal | Roll) and is_known(e.cards[0])]
    right = events[at := one_of(random, seen)]
    face, tag = untag(right.cards[0])
    wrong = f"{random.choice([card for card in DECK if card != face])}#{tag}"

    def as_on_screen(event):
        cards = getattr(event, "cards", ())
        return (
            event.but(cards=tuple(wrong if c == right.cards[0] else c for c in cards))
            if cards
            else event
        )

    seqs = recorder.taps(map(as_on_screen, events))
    faces = tuple(untag(card)[0] for card in right.cards)
    return [Replace(target=seqs[at + 1], event=right.but(cards=faces))]


SLIPS = (out_of_turn, missed_call, double_tap, wrong_card)


def outline(table):
    cards = {
        spot: sorted((s.face, s.up) for s in slots)
        for spot, slots in table.cards.spots.items()
        if slots
    }
    return cards, table.chips, table.folded, table.facts, table.lays, table.declares


def slip_and_mend(game, slip, seed):
    """False if the hand had nothing for this slip to happen to."""
    random = Random(seed)
    start = Start(game=game, hand=1, players=example_players(random.randint(2, 5)))
    clean = Simulator(seed).hand(start)
    recorder = Recorder(start)
    try:
        corrections = slip(recorder, clean.recorded[1:], random)
    except NothingToSlipOn:
        return False
    assert "lost" not in [flag.code for flag in recorder.night.referee(1).hand.flags]

    for correction in corrections:
        recorder.tap(correction)

    mended = recorder.night.referee(1)
    assert (mended.hand.flags, mended.hand.verdict) == ([], clean.verdict)
    assert outline(mended.hand.table) == outline(clean.table)
    assert None not in mended.lines
    assert outline(fold_table(recorder.night.history(1))) == outline(clean.table)
    return True


@pytest.mark.parametrize("slip", SLIPS)
@pytest.mark.parametrize("game", STRETCHING)
@pytest.mark.slow
def test_each_slip_mends(game, slip):
    tried = [slip_and_mend(game, slip, f"{game}{seed}") for seed in range(4)]

    no_such_event = game == "regular-lay" or (game, slip) == ("five-draw", wrong_card)
    assert any(tried) or no_such_event


@pytest.mark.parametrize("game", sorted(library.games().keys() - STRETCHING))
def test_a_slip_mends_in_every_other_game(game):
    slips = Random(game).sample(SLIPS, len(SLIPS))

    assert any(slip_and_mend(game, slip, game) for slip in slips)


def make_a_mess(game, seed, after_each=lambda night: None, bare=False):
    """Taps from two hands at once, some lost, misplaced or mended, into the same record."""
    random = Random(seed)
    start = Start(game=game, hand=1, players=example_players(random.randint(2, 4)))
    events, others = (Simulator(f"{seed}{n}", all_ins=0.1).hand(start).recorded[1:] for n in "ab")
    others += [Done(), Done(step="deal"), Done(step="bid"), Skip(), Fold(player="Ann")]
    recorder = Recorder(start)
    for event in events[:40]:
        roll, other = random.random(), random.choice(others)
        target = random.randint(recorder.started + 1, recorder.night.seq + 1)
        mess = [other, Retract(target=target), Replace(target=target, event=other)]
        if bare and isinstance(event, Deal):
            event = event.but(cards=tuple(card[:2] for card in event.cards))
        elif bare and isinstance(event, Call):
            event = event.but(amount=None)
        taps = [event.but(street=None) if roll < 0.2 else event] * (roll < 0.9)
        for tap in taps + random.sample(mess, random.random() < 0.25):
            with suppress(Impossible):
                recorder.tap(tap)
                after_each(recorder.night)
    return recorder.night


@pytest.mark.parametrize("game", library.games())
def test_however_messy_the_record_the_reducers_alone_find_the_referees_money(game):
    night = make_a_mess(game, game)

    read = night.referee(1)

    assert "lost" not in [flag.code for flag in read.hand.flags]
    assert None not in read.lines
    assert night.table(1).chips.put_in == read.hand.table.chips.put_in


@pytest.mark.parametrize("game", STRETCHING[1::2])
def test_the_reading_that_took_a_tap_in_is_the_one_that_the_stored_hand_gives(game):
    compared = []

    def compare(night):
        afresh = NightLog(night.id, night.club, night.stored)
        assert hand_view(night.referee(1)) == hand_view(afresh.referee(1))
        compared.append(night.seq)

    make_a_mess(game, game, compare, bare=True)

    assert compared
