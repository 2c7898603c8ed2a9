"""A hand told street by street, with its verdict, for reading in a terminal."""

from collections.abc import Iterator
from itertools import groupby

from ledger.events.hand import SHOWDOWN
from ledger.house import House
from ledger.referee.follow import Hand
from ledger.showdown import Verdict
from ledger.words import listed
from replays.hand_view import steps


def story(hand: Hand) -> str:
    return "\n".join(_lines(hand))


def verdict_lines(verdict: Verdict, house: House) -> Iterator[str]:
    yield from verdict.reasons
    for pot in verdict.pots:
        yield from pot.reasons
        for portion in pot.portions:
            yield from portion.reasons
    due = [f"{player} {house.money(amount)}" for player, amount in verdict.payouts.items()]
    yield f"Due: {listed(due) or 'nothing yet'}."


def _lines(hand: Hand) -> Iterator[str]:
    start, money = hand.start, hand.house.money
    yield f"{hand.recipe.name}: {listed(start.players)}. {start.players[-1]} dealt."
    told = steps(hand, [None] * len(hand.moments))[1:]
    for street, in_street in groupby(told, key=lambda step: step.street):
        yield "\nShowdown" if street == SHOWDOWN else f"\nStreet {street}"
        for step in in_street:
            yield f"  {step.text}" + (" (inferred)" if step.origin == "inferred" else "")
            yield from (f"    ! {flag.text}" for flag in step.flags)
        if street != SHOWDOWN:
            yield f"  Pot: {money(step.pot)}"
    yield from (f"\n! {flag.text}" for flag in hand.remarks)
    if hand.verdict:
        yield "\nVerdict"
        yield from (f"  {line}" for line in verdict_lines(hand.verdict, hand.house))
    elif hand.prompt:
        yield f"\nUnfinished. {hand.prompt.text}."
