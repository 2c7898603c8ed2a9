import json

import pytest

from ledger.errors import Malformed
from replays.phh import read_phh, write_phh
from replays.phh.files import MOST_CHARACTERS
from tests.replays.phh.hands import replayed, written

CHECKED_DOWN = "d db 2c7d9h | p1 cc | p2 cc | d db Js | p1 cc | p2 cc | d db 3s | p1 cc | p2 cc"
TWO_TO_THE_END = f"p3 f | p1 cc | p2 cc | {CHECKED_DOWN}"
BOARD = "d db 2c7d9h | d db Js | d db 3s"


def test_heads_up_the_button_posts_the_first_blind_and_acts_first():
    assert replayed("p2 f", stacks=(100, 100)).finishing_stacks == [105, 95]


def test_an_untrimmed_big_blind_ante_is_dead_money_that_a_short_stack_can_win():
    hand = replayed(
        f"p3 cc | p1 f | {BOARD} | p2 sm KsKd | p3 sm AsAd", stacks=(100, 100, 4), antes=[0, 10, 0]
    )

    # Three stakes of 4 and the ante; the small blind's last chip goes to the big blind.
    assert hand.finishing_stacks == [95, 87, 22]


def test_the_last_player_in_wins_no_more_than_their_short_stack_covers():
    hand = replayed(
        f"p3 cc | p1 cbr 30 | p2 cc | {BOARD} | p1 sm | p2 sm | p3 sm AsAd", stacks=(100, 100, 4)
    )

    # The side pot of 52 goes to the last who gave it up.
    assert hand.finishing_stacks == [70, 122, 12]


def test_a_hand_that_is_looked_at_says_why_it_was_won():
    hand = replayed(f"{TWO_TO_THE_END} | p1 sm AsAd | p2 sm KsKd").hand

    assert hand.verdict.headline == "Player 1 won 20 with a pair of aces."
    assert "aces" in hand.verdict.reason.lower()


def test_a_trimmed_ante_that_nobody_matches_goes_back():
    hand = replayed("p3 cbr 30 | p1 f | p2 f", antes=[0, 10, 0], ante_trimming_status="true")

    assert hand.finishing_stacks == [995, 990, 1015]


def test_a_negative_blind_is_a_live_post_that_does_not_move_the_first_turn():
    hand = replayed(
        "p3 f | p4 cc | p1 f | p2 cbr 30 | p4 f",
        stacks=(100,) * 4,
        blinds_or_straddles=[5, 10, 0, -10],
    )

    assert (hand.finishing_stacks, hand.hand.flags) == ([95, 115, 100, 90], [])


@pytest.mark.parametrize(("post", "said"), [(-10, True), (0, False)])
def test_a_negative_blind_is_written_only_with_a_warning(post, said):
    hand = replayed("p3 f | p4 f | p1 f", stacks=(100,) * 4, blinds_or_straddles=[5, 10, 0, post])

    text = write_phh(hand.hand)

    assert ("# The PHH specification allows no negative blind" in text) == said
    assert next(read_phh(text)).finishing_stacks == [95, 105 - post, 100, 100 + post]


@pytest.mark.parametrize(
    ("given", "names"),
    [
        (["Ann", "", "Cy"], ("Ann", "Player 2", "Cy")),
        (["Ann", "?", "?"], ("Ann", "Player 2", "Player 3")),
        (["Ann", "x" * 81, " "], ("Ann", "Player 2", "Player 3")),
        (["Player 2", "", "Cy"], ("Player 2", "Player 2'", "Cy")),
        (["Ann", "Cy"], ("Player 1", "Player 2", "Player 3")),
    ],
)
def test_a_seat_with_no_name_costs_nobody_else_theirs(given, names):
    assert replayed("p3 f | p1 f", players=given).hand.start.players == names


@pytest.mark.parametrize(
    ("dealt", "showdown", "stacks"),
    [
        ("????", "p1 sm AsAd | p2 sm KsKd", [1010, 990]),
        ("AsAd", "p1 sm - | p2 sm KsKd", [1010, 990]),
        ("As??", "p1 sm ???? | p1 sm AdAs | p1 sm AdAs | p2 sm KsKd", [1010, 990]),
        ("AsAd", "p1 sm | p2 sm KsKd", [990, 1010]),
        ("????", "p1 sm ???? | p2 sm KsKd", [990, 1010]),
        ("????", "p1 sm | p2 sm ????", [990, 1010]),
    ],
)
def test_showing_and_mucking(dealt, showdown, stacks):
    hand = replayed(f"d dh p1 {dealt} | {TWO_TO_THE_END} | {showdown}")

    assert hand.result() == {"finishing_stacks": [*stacks, 1000]}


def test_when_nobody_shows_the_pot_is_left_unpaid_rather_than_guessed():
    hand = replayed(f"{TWO_TO_THE_END} | p1 sm ???? | p2 sm ????")

    assert hand.result() == {"finishing_stacks": [990, 990, 1000], "unpaid": 20}


def test_a_hand_may_stop_early():
    assert replayed("p3 cbr 30").result() == {"finishing_stacks": [995, 990, 970], "unpaid": 45}


def test_comments_and_empty_actions_are_passed_over_and_the_files_own_result_is_ignored():
    hand = replayed(
        "# dealt | | p3 f # weak | p1 f", finishing_stacks=[1, 2, 3], winnings=[9, 0, 0]
    )

    assert hand.finishing_stacks == [995, 1005, 1000]


def test_a_player_passed_over_for_good_has_folded():
    hand = replayed(f"d dh p3 ???? | p1 cc | p2 cc | {CHECKED_DOWN} | p1 sm AsAd | p2 sm KsKd")

    assert hand.result() == {"finishing_stacks": [1010, 990, 1000]}


@pytest.mark.parametrize(
    ("blinds", "stack", "after"),
    [
        ([0.1, 0.2, 0], 0.3, [0.2, 0.4, 0.3]),
        ([0.00001, 0.00002, 0], 1.5, [1.49999, 1.50001, 1.5]),
        ([10**9, 2 * 10**9, 0], 10**11, [99 * 10**9, 101 * 10**9, 10**11]),
    ],
)
def test_amounts_are_exact_in_any_units(blinds, stack, after):
    hand = replayed(
        "p3 f | p1 f", stacks=[stack] * 3, blinds_or_straddles=blinds, min_bet=blinds[1]
    )

    assert hand.finishing_stacks == after


def test_an_unknown_stack_is_null_and_the_nets_are_given():
    hand = replayed("p3 f | p1 f", stacks=("inf", 50, "inf"))

    assert hand.result() == {"finishing_stacks": [None, 55, None], "nets": [-5, 5, 0]}


def test_a_limit_raise_may_be_capped_at_the_opponents_stack():
    hand = replayed(
        f"p3 f | p1 cbr 14 | p2 cc | {BOARD} | p1 sm AsAd | p2 sm KsKd", "FT", (100, 14, 100)
    )

    assert (hand.finishing_stacks, hand.hand.flags) == ([114, 0, 100], [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no hand"),
        ("variant = ", "not TOML"),
        (written("p3 f", "XX"), '"XX" is no variant'),
        (written("p3 f").replace("min_bet", "bet"), "NT needs min_bet"),
        (written("p9 f"), "p1 to p3"),
        (written("p3 dance"), 'In "p3 dance"'),
        (written("p3 sd"), "not an action of NT"),
        (written("d db 2c3cZz"), "not a card"),
        (written("d db 2c3cXr"), "holds a joker"),
        (written("d db 2c3c4c5c6c7c"), "more board cards"),
        (written("p3 cbr lots"), "not an amount"),
        (written("p3 cbr 1e999"), "up to"),
        (written("p3 cbr 1001"), "more than their starting stack"),
        (written("p3 cbr 0"), "amount"),
        (written("p3 sm " + "??" * 53), "A deck has 52 cards"),
        (written("p1 db AsKsQs"), "not an action"),
        (written("p1"), "not an action"),
        (written("p3 f", stacks=("nan", 1, 1)), "not nan"),
        (written("p3 f", stacks=(-5, 1, 1)), "above zero"),
        (written("p3 f", stacks=("1e-99", 1, 1)), "decimal places"),
        (written("p3 f", min_bet=0), "min bet must be more than 0"),
        (written("p3 f", min_bet=-5), "min bet must be more than 0"),
        (f"[1]\n{written('p3 f')}[7]\n{written('p0 f')}", r"Hand \[7\]"),
        ("a = " + "[1, " * 50_000, "nest at most 16"),
        ("a" + ".a" * 50_000 + " = 1", "nest at most 16"),
        ("a = " + "[ # deep\n" * 17 + "]" * 17, "nest at most 16"),
        ("b = " + "[" * 17 + "]" * 17, "nest at most 16"),
        ("a" + '."a"' * 16 + " = 1", "nest at most 16"),
        ("a = " + ("{" + "a." * 77 + "a = ") * 78 + "1" + "}" * 78, "nest at most 16"),
        (written("p3 f", stacks=("1e12", "0.5", 1)), "too large beside"),
        (" " * (MOST_CHARACTERS + 1), "at most 10,000,000"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(Malformed, match=cause):
        list(read_phh(text))


def test_stakes_that_make_no_house_are_refused_without_a_fault_being_logged(caplog):
    text = written("p3 f", "FT", big_bet=1)

    with pytest.raises(Malformed, match="max bet must be at least the min bet"):
        list(read_phh(text))
    assert caplog.records == []


def test_amounts_that_no_float_holds_are_read_exactly():
    text = written("p3 f | p1 f", stacks=("1000.07", "1000.29", "4503599.57"))

    assert [*next(read_phh(text)).hand.start.stacks.values()] == [100007, 100029, 450359957]


def test_brackets_in_names_and_comments_are_not_nesting():
    text = f"# {'[{' * 40}\n" + written("p3 f | p1 f", players=["[" * 40, "a." * 30, "Cy"])

    assert next(read_phh(text)).hand.start.players[0] == "[" * 40


@pytest.mark.parametrize(
    "after_the_first", ["", '_note = """\n[2]\n"""\n', "_seats = [\n[2]\n]\n", "[1._own]\na = 1\n"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_line_that_only_looks_like_a_heading_begins_no_hand(after_the_first, line_end):
    first, second = written("p3 f | p1 f"), written("p3 cbr 20 | p1 f | p2 f")
    text = f"[1]\n{first}{after_the_first}[2]\n{second}"

    hands = read_phh(text.replace("\n", line_end))

    assert [(hand.name, hand.finishing_stacks) for hand in hands] == [
        ("1", [995, 1005, 1000]),
        ("2", [995, 990, 1015]),
    ]


@pytest.mark.parametrize(
    ("second", "cause"), [("[1]\n", "duplicate key"), ("[2]\nvariant = \n", "line 9")]
)
def test_a_fault_in_a_later_hand_is_placed_in_the_whole_file(second, cause):
    with pytest.raises(Malformed, match=cause):
        list(read_phh(f"[1]\n{written('p3 f | p1 f')}{second}"))


def test_every_hand_of_a_long_file_is_read_in_order():
    text = "".join(f"[{n}]\n{written('p3 f | p1 f', stacks=(n, n, n))}" for n in range(100, 160))

    assert [hand.finishing_stacks for hand in read_phh(text)] == [
        [n - 5, n + 5, n] for n in range(100, 160)
    ]


def test_the_command_prints_a_line_a_hand_or_nothing_if_one_is_bad(pokerlog, tmp_path):
    good, bad = tmp_path / "good.phhs", tmp_path / "bad.phh"
    good.write_text(f"[1]\n{written('p3 f | p1 f')}[2]\n{written('p3 cbr 20.5 | p1 f | p2 f')}")
    bad.write_text(written("p3 dance"))

    printed = pokerlog("replay", good, "--json").stdout
    refused = pokerlog("replay", good, bad, "--json")

    assert [json.loads(line) for line in printed.splitlines()] == [
        {"finishing_stacks": [995, 1005, 1000]},
        {"finishing_stacks": [995, 990, 1015]},
    ]
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert "bad.phh" in refused.stderr
