"""PHH hands for tests: written by hand, or played at random by PokerKit."""

import random
import warnings
from decimal import Decimal

import pokerkit as pk

from replays.phh import read_phh


def written(actions, variant="NT", stacks=(1000, 1000, 1000), **fields):
    seats = len(stacks)
    usual = {"antes": [0] * seats, "starting_stacks": f"[{', '.join(map(str, stacks))}]"}
    usual |= {"small_bet": 10, "big_bet": 20} if variant[0] == "F" else {"min_bet": 10}
    stud = variant in ("F7S", "F7S/8", "FR")
    usual |= {"bring_in": 3} if stud else {"blinds_or_straddles": [5, 10, *[0] * (seats - 2)]}
    steps = [action.strip() for action in actions.split("|")]
    fields = {"variant": repr(variant), **usual, **fields, "actions": steps}
    return "".join(f"{name} = {value}\n" for name, value in fields.items())


def replayed(actions, *arguments, **fields):
    (only,) = read_phh(written(actions, *arguments, **fields))
    return only


def played_by_pokerkit(variant, seed):
    """A hand of short, unequal stacks as PHH, and PokerKit's last state."""
    rng = random.Random(seed)
    seats = rng.randint(2, 5)
    # Every amount is a multiple of 120, so that no pot has an odd chip.
    unit = 120
    stacks = [unit * rng.randint(1, 40) for _ in range(seats)]
    fields = {"antes": [unit] * seats, "ante_trimming_status": rng.choice(["true", "false"])}
    if variant[0] == "F":
        fields |= {"small_bet": 4 * unit, "big_bet": 8 * unit}
    else:
        fields["min_bet"] = 4 * unit
    if variant in ("F7S", "F7S/8", "FR"):
        fields["bring_in"] = unit
    else:
        fields["blinds_or_straddles"] = [2 * unit, 4 * unit, *[0] * (seats - 2)]
    history = pk.HandHistory.loads(written("", variant, stacks, **fields))
    state = history.create_state()
    deck = sorted(map(repr, state.deck))
    rng.shuffle(deck)
    actions = []
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        while state.status:
            if state.can_burn_card():
                state.burn_card("??")
                continue
            actions.append(_next_action(state, rng, deck, unit, variant[0] == "F"))
            pk.parse_action(state, actions[-1])
    return written("|".join(actions), variant, stacks, **fields), state


def _next_action(state, rng, deck, unit, fixed):
    if (seat := state.stand_patter_or_discarder_index) is not None:
        cards = rng.sample(state.hole_cards[seat], rng.randint(0, 1))
        return f"p{seat + 1} sd {''.join(map(repr, cards))}"
    if (seat := state.hole_dealee_index) is not None:
        return f"d dh p{seat + 1} {deck.pop()}"
    if count := state.board_dealing_count:
        return f"d db {''.join(deck.pop() for _ in range(count))}"
    if (seat := state.showdown_index) is not None:
        return f"p{seat + 1} sm {''.join(map(repr, state.hole_cards[seat]))}"
    player, luck = f"p{state.actor_index + 1}", rng.random()
    if state.can_post_bring_in():
        return f"{player} pb"
    capped = fixed and state.completion_betting_or_raising_count == 4
    if luck < 0.4 and not capped and state.can_complete_bet_or_raise_to():
        least = state.min_completion_betting_or_raising_to_amount
        # PokerKit would play limit Omaha at a pot limit.
        most = least if fixed else state.max_completion_betting_or_raising_to_amount
        return f"{player} cbr {rng.randrange(least, most + 1, unit)}"
    return f"{player} {'f' if luck > 0.88 and state.checking_or_calling_amount else 'cc'}"


def payoffs_by_pokerkit(text):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        *_, state = pk.HandHistory.loads(text)
    return [Decimal(payoff) for payoff in state.payoffs]


def halves_a_pot_with_no_low(state):
    """PokerKit's known fault: a low in one pot makes it halve a side pot that has none."""
    if state.hand_type_count < 2:
        return False
    pushes = [each for each in state.operations if isinstance(each, pk.ChipsPushing)]
    return any(not any(push.amounts) for push in pushes) or any(
        push.hand_type_index == 1
        and any(
            won and state.get_up_hand(seat, 0, 1) is None for seat, won in enumerate(push.amounts)
        )
        for push in pushes
    )
