"""Sets of ranks as bits, bit 2 for a deuce up to bit 14 for an ace: the quick way to rank."""

from collections.abc import Iterable
from functools import cache

from ledger.rules.rankings.base import ACE, VALUE
from ledger.values.cards import SUITS, Card

EVERY_RANK = sum(1 << value for value in VALUE.values())
RANK_BIT = {rank + suit: 1 << value for rank, value in VALUE.items() for suit in SUITS + "?"}


def mask_of(cards: Iterable[Card]) -> int:
    return sum({RANK_BIT[card] for card in cards})


@cache
def values_in(mask: int) -> tuple[int, ...]:
    """Highest first."""
    top = mask.bit_length() - 1
    return (top, *values_in(mask ^ 1 << top)) if top > 1 else ()


def best_run(mask: int, wilds: int, length: int = 5, bottom: int = 2) -> tuple[int, ...]:
    """The highest run that the wilds can complete. An ace, as 1, also sits under `bottom`."""
    if mask.bit_count() + wilds < length:
        return ()
    ace = mask >> ACE & 1
    # Most hands have no run at all, which shows at a glance in the bits.
    if not wilds and "1" * length not in bin(mask | ace << bottom - 1):
        return ()
    held = mask | ace << 1
    for run, needs in _runs(length, bottom):
        if (held & needs).bit_count() + wilds >= length:
            return run
    return ()


@cache
def _runs(length: int, bottom: int) -> list[tuple[tuple[int, ...], int]]:
    """Each with its mask, highest first."""
    ladder = (*range(ACE, bottom - 1, -1), 1)
    runs = (ladder[start : start + length] for start in range(len(ladder) - length + 1))
    return [(run, sum(1 << value for value in run)) for run in runs]


def best_of_suit(mask: int, wilds: int, *, repeats: bool) -> tuple[int, ...]:
    """The top five of one suit, the wilds being its highest missing cards, or aces if `repeats`."""
    added = (ACE,) * wilds if repeats else values_in(EVERY_RANK & ~mask)[:wilds]
    return tuple(sorted(values_in(mask) + added, reverse=True)[:5])
