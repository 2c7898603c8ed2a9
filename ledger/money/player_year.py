"""What one player's year holds beyond the report: their games, rivals, best hand and stories."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import TypeAlias

from ledger.money.hand_highlights import as_high, portions_of
from ledger.money.report import Report
from ledger.rules.showdown.model import Made
from ledger.store.results import Records
from ledger.values.period import period
from ledger.views.results import PaidPot

WINS_EXAMINED = 100
"""Only the referee can say how good a hand was, and it takes a few milliseconds over each."""
MOST_NIGHTS = 10_000
FEWEST_HANDS = 3
"""Fewer of one game say nothing about how someone does at it."""


@dataclass(frozen=True, slots=True)
class OwnGame:
    name: str
    net: int
    hands: int


@dataclass(frozen=True, slots=True)
class PlayerYear:
    hands: int
    """How many hands with a counted pot they were dealt into."""
    nights_with_hands: int
    games: list[OwnGame]
    """Their best first."""
    taken_from: dict[str, int]
    """What they won from each other player, or if negative, lost to them, by id."""
    by_hands: bool
    """`taken_from` comes from the hands, and not from the nights' results."""
    best_hand: tuple[Made, PaidPot] | None
    showdowns_won: int
    stories: list[tuple[dt.date, str]]
    """The notes that they wrote and shared, the latest first."""


Reading: TypeAlias = Callable[[], AbstractContextManager[Records]]


def player_year(reading: Reading, report: Report, player: str) -> PlayerYear:
    """It reads in many short turns, since a tap at the table must wait for each to end."""
    nights = [night for night in report.timeline if player in night.nets and not night.month]
    ids = [night.nights[0] for night in nights]
    with reading() as records:
        hands = records.hands.dealt_to(player, ids)
        names = {hand.game: records.hands.game_name(hand.game) for hand in hands}
        stories = list(_stories(records, report, player))
    with_hands = len({hand.night for hand in hands})
    by_game = defaultdict(list)
    for hand in hands:
        by_game[hand.game].append(hand.nets[player])
    games = [
        OwnGame(names[game], sum(nets), len(nets))
        for game, nets in by_game.items()
        if len(nets) >= FEWEST_HANDS
    ]
    # A few hands from a few nights would tell less than the counted chips do.
    by_hands = len(hands) >= 10 * len(nights) > 0 and 2 * with_hands >= len(nights)
    won = [hand for hand in hands if hand.showdown and player in hand.winners]
    won.sort(key=lambda hand: -hand.pot)
    made: list[tuple[Made, PaidPot]] = []
    for hand in won[:WINS_EXAMINED]:
        with reading() as records:
            made += _winning_hands(records, hand.night, hand.hand, player)
    return PlayerYear(
        hands=len(hands),
        nights_with_hands=with_hands,
        games=sorted(games, key=lambda game: (-game.net, game.name)),
        taken_from=taken_from(player, [each.nets for each in (hands if by_hands else nights)]),
        by_hands=by_hands,
        best_hand=max(made, key=lambda found: (as_high(found[0]), found[1].pot), default=None),
        showdowns_won=len(won),
        stories=stories,
    )


def taken_from(player: str, rounds: Iterable[Mapping[str, int]]) -> dict[str, int]:
    """Each loss of a hand or a night is shared among its winners, by how much they won."""
    taken: dict[str, Fraction] = defaultdict(Fraction)
    for nets in rounds:
        own, sides = nets[player], Counter[bool]()
        for net in nets.values():
            sides[net > 0] += abs(net)
        for other, net in nets.items():
            if own * net < 0:
                # The larger side, so that a pot left on the table is charged to nobody.
                taken[other] += Fraction(own * abs(net), max(sides.values()))
    # The running total is what is rounded, so that the parts add up to the cent.
    totals = pairwise(map(round, accumulate(taken.values(), initial=Fraction())))
    parts = {other: after - before for other, (before, after) in zip(taken, totals, strict=True)}
    return {other: amount for other, amount in parts.items() if amount}


def _winning_hands(
    records: Records, night: int, hand: int, player: str
) -> Iterator[tuple[Made, PaidPot]]:
    name = records.roster.name(player)
    for pot in records.hands.pots([(night, hand)]):  # None, if it was taken back meanwhile.
        for portion in portions_of(records.hands.refereed(pot.night, pot.hand)):
            for made in portion.hands:
                if made.player == name and name in portion.payouts and as_high(made):
                    yield made, pot


def _stories(records: Records, report: Report, player: str) -> Iterator[tuple[dt.date, str]]:
    name, dates = records.roster.name(player), period(None, report.since, report.until)
    for night in records.latest(dates, None, 0, MOST_NIGHTS):
        for note in night.notes:
            # A shared note of the host's has no author, and is theirs if it is about them.
            if note.shared and (note.author or note.player) == name:
                yield night.date, note.text
