import pytest
from msgspec.structs import replace

from ledger.events.hand import Start
from ledger.rules.games import library
from ledger.rules.games.game import options_of
from ledger.rules.games.rulebook import Rulebook
from ledger.rules.referee.follow import follow
from ledger.rules.simulator import Simulator, example_players
from replays.notation import read_hand, write_hand
from tests.auditor import audit

BOOK = Rulebook()


def play(game, players, seed, *, folds=True, extras=0, **start):
    simulator = Simulator(seed, BOOK, all_ins=0.04)
    simulator.folds, simulator.extras = folds, extras
    return simulator.hand(Start(game=game, hand=1, players=example_players(players), **start))


def assert_the_same_unexplained(hand):
    bare = follow(hand.recorded, BOOK, explain=False)
    assert (bare.moments, bare.flags) == (hand.moments, hand.flags)
    assert (bare.verdict.payouts, bare.verdict.carry) == (hand.verdict.payouts, hand.verdict.carry)


@pytest.mark.parametrize("game", library.games())
def test_every_game_plays_at_every_table_size_and_loses_nothing(game):
    recipe = BOOK.recipe(game)
    for players in range(recipe.min_players, recipe.max_players + 1):
        audit(play(game, players, f"{game}{players}", folds=players < recipe.max_players))


@pytest.mark.parametrize("game", library.games())
def test_a_hand_written_out_and_read_back_is_the_same_hand(game):
    hand = play(game, 4, game)

    again = read_hand(write_hand(hand))

    def story(read):
        return [(m.origin, replace(m.table.chips, ending=None), faces(m)) for m in read.moments]

    def faces(moment):
        spots = moment.table.cards.spots
        return {spot: [(s.serial, s.face, s.up) for s in spots[spot]] for spot in spots}

    assert story(again) == story(hand)
    assert (again.verdict, again.house, again.flags) == (hand.verdict, hand.house, [])
    assert follow(hand.recorded, BOOK).moments == hand.moments
    assert_the_same_unexplained(hand)


def every_option():
    for game in library.games():
        for name, default in options_of(BOOK.lineage(game)).items():
            if isinstance(default, bool | tuple):
                others = [not default] if isinstance(default, bool) else default[1:]
                yield from ((game, name, value) for value in others)


@pytest.mark.parametrize(("game", "name", "value"), list(every_option()))
def test_every_option_plays(game, name, value):
    most = BOOK.recipe(game, {name: value}).max_players
    audit(play(game, most, game, folds=False, options={name: value}))


@pytest.mark.parametrize("twist", library.twists())
def test_every_twist_plays_on_a_game_that_it_suits(twist):
    game = "omaha-eights" if library.twist(twist).doubles_board else "seven-stud"
    audit(play(game, 5, twist, twists=(twist,)))


@pytest.mark.parametrize("limit", ["spread", "fixed", "pot", "no"])
@pytest.mark.parametrize("forced", [{"blinds": (5, 10), "ante": 0}, {"bring_in": 5}])
@pytest.mark.parametrize("game", ["texas-holdem", "seven-stud", "anaconda"])
def test_every_limit_plays_with_short_stacks(game, forced, limit):
    house = {"limit": limit, "min_bet": 10, "max_bet": 20, "order": "casino", **forced}
    stacks = dict(zip(example_players(5), (15, 40, 85, 300, 300), strict=True))
    for seed in range(4):
        hand = play(game, 5, seed, house=house, stacks=stacks)
        audit(hand)
        assert all(spent <= stacks[player] for player, spent in hand.table.chips.put_in.items())
        assert_the_same_unexplained(hand)


@pytest.mark.parametrize("limit", ["fixed", "pot", "no"])
@pytest.mark.slow
def test_every_way_of_betting_loses_nothing_and_is_read_back_the_same(limit):
    house = {"limit": limit, "min_bet": 10, "max_bet": 20, "blinds": (5, 10), "ante": 0}
    stacks = dict(zip(example_players(5), (20, 45, 60, 85, 300), strict=True))
    games = ("texas-holdem", "omaha-eights", "double-board-holdem", "drawmaha", "irish")
    openings = ({}, {"bomb": 40}, {"dead_small_blind": True}, {"dead_button": True})
    seen = set()
    for seed in range(20):
        start = {"house": house, "stacks": stacks, **openings[seed % 4]}
        hand = play(games[seed % 5], 5, seed, folds=False, extras=0.6, **start)
        audit(hand)
        again = read_hand(write_hand(hand))
        assert (again.verdict, again.table.nets, again.flags) == (hand.verdict, hand.table.nets, [])
        seen |= {event.get("blind") or event.type for event in hand.recorded}
    assert seen >= {"straddle", "missed", "runs", "bounty"}


def test_eight_handed_stud_runs_out_of_cards_and_turns_a_common_one():
    hand = play("seven-stud", 8, 1, folds=False)

    assert [len(hand.table.cards.of(player)) for player in hand.table.players] == [6] * 8
    assert len(hand.table.cards.at("board")) == 1


def test_the_same_seed_plays_the_same_hand():
    assert play("baseball", 5, 7).moments == play("baseball", 5, 7).moments
    assert play("baseball", 5, 7).moments != play("baseball", 5, 8).moments
