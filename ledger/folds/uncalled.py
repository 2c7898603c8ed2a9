"""The part of a bet that nobody called, which goes back and was never in the pot."""

from collections.abc import Collection, Mapping


def uncalled_bet(
    staked: Mapping[str, int], live: Collection[str], all_in: Collection[str]
) -> dict[str, int]:
    """Whose it is and how much, if there is one. `staked` is each player's antes and bets."""
    if not staked:
        return {}
    bettor = max(staked, key=staked.__getitem__)
    called = sorted([0, *staked.values()])[-2]
    # Someone still in who is not all-in has matched the bet, even if they paid less for it.
    if called == staked[bettor] or any(p != bettor and p not in all_in for p in live):
        return {}
    return {bettor: staked[bettor] - called}
