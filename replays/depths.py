"""How much of a hand was recorded, and so what is not known about it."""

from collections.abc import Iterator

from ledger.events.hand import SHOWDOWN, Done
from ledger.rules.referee.follow import Hand


def has_bets(hand: Hand) -> bool:
    """Whether its betting was asked for. A game of challenges has no showdown to jump to."""
    depth = hand.start.depth
    return depth != "result" and (depth != "showdown" or hand.recipe.compares_midway)


def how_recorded(hand: Hand) -> Iterator[str]:
    """Nothing is said of a hand that was recorded in full, turn by turn."""
    start = hand.start
    earlier = "the showdown" if start.since == SHOWDOWN else f"street {start.since}"
    if start.depth == "result" and not start.since:
        yield "Only the result was recorded, so the cards, the bets and who stayed are not known."
    elif start.depth == "showdown" and start.since == SHOWDOWN and not has_bets(hand):
        yield "The showdown was recorded, but how the hand got there may be missing."
    elif not has_bets(hand) and start.since:
        yield f"From {earlier} on, only the {start.depth} was recorded, and no bets."
    elif not has_bets(hand):
        yield "Only the showdown was recorded, so the bets and the cards' order are not known."
    elif start.depth in ("bets", "showdown"):
        yield "It was recorded by its bets. Cards are known only where they are named."
    elif start.since:
        yield f"It was recorded in full only from {earlier}. Earlier cards may be missing."
    closings = [moment.event for moment in hand.moments if isinstance(moment.event, Done)]
    if any(done.amount for done in closings):
        yield "Where a round is given whole, who bet or raised and in what order is not known."
    if any(done.unrecorded for done in closings):
        yield "Not everyone's draw or pass was recorded."
    if hand.table.uncounted:
        yield "Nobody counted the pot."
    if start.argued:
        yield "It was argued, so the cards decide it, whoever was named or paid."
