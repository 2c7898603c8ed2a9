"""The part of a report that comes from hands: big pots, bad beats, and who wins at which game."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from ledger.rules.rankings import HighRanking, Score
from ledger.rules.rankings.poker import TWO_PAIR, hand_name
from ledger.rules.referee.follow import Hand
from ledger.rules.showdown import Portion
from ledger.rules.showdown.model import Made
from ledger.store.results import Records
from ledger.values.cards import Card, is_known
from ledger.values.words import counted, listed
from ledger.views.results import PaidPot

MOST_POTS = 5
MOST_BEATS = 3
MOST_GAMES = 10
SHOWDOWNS_EXAMINED = 30
"""Hand strengths take the referee, which is too slow to ask about every hand of a decade."""


@dataclass(frozen=True, slots=True)
class Beat:
    pot: PaidPot
    """The hand that it happened in."""
    loser: Made
    """The hand that lost."""
    winner: Made
    """The hand that beat it."""
    lost: int
    """The cents that it cost the loser."""
    decided_by: str = ""
    """A sentence on what parted two hands of the same name."""


@dataclass(frozen=True, slots=True)
class AtAGame:
    id: str
    """The player's id."""
    name: str
    """The player's name."""
    net: int
    hands: int
    """How many hands of the game they played, leaving out pots that were not counted."""


@dataclass(frozen=True, slots=True)
class GameCalled:
    game: str
    name: str
    """The game's name."""
    hands: int
    """How many hands of it were played."""
    players: list[AtAGame]
    """The biggest winner first."""


@dataclass(frozen=True, slots=True)
class HandHighlights:
    hands: int
    """How many paid hands these figures rest on."""
    nights: int
    """How many of the report's nights had any hand recorded."""
    games_called: int
    """How many different games were played."""
    games: list[GameCalled]
    """Those most called."""
    biggest_pots: list[PaidPot]
    """The biggest pots, the biggest first."""
    worst_beats: list[Beat]
    """The best hands that lost, the best first."""
    showdowns_examined: int
    """The beats are the best hands, two pair or more, that lost in this many big showdowns."""
    depths: dict[str, int]
    """How many of the `hands` were recorded at each depth."""
    counted_depths: dict[str, int]
    """The same for those whose pot is known, which the pots and the nets rest on."""
    showdown_depths: dict[str, int]
    """The same for the showdowns examined."""
    showdowns: int
    """How many showdowns someone lost a counted pot in, examined or not."""


_DEPTHS = {
    "full": "in full",
    "bets": "by the bets",
    "showdown": "by the showdown",
    "result": "by the result",
    "free": "free-form",
}


def rests_on(depths: Mapping[str, int], noun: str = "hand") -> str:
    """Such as "5 hands (3 recorded in full and 2 by the result)"."""
    found = [(depths[depth], words) for depth, words in _DEPTHS.items() if depths.get(depth)]
    total = counted(sum(depths.values()), noun)
    if len(found) < 2:
        return " recorded ".join([total, *(words for _, words in found)])
    (count, words), *others = found
    each = [f"{count:,} recorded {words}", *(f"{count:,} {words}" for count, words in others)]
    return f"{total} ({listed(each)})"


def hand_highlights(
    records: Records, nights: Collection[int], players: Collection[str]
) -> HandHighlights:
    what = ("highlights", frozenset(players))
    return records.hands.kept(what, nights, lambda: _highlights(records, nights, players))


def _highlights(
    records: Records, nights: Collection[int], players: Collection[str]
) -> HandHighlights:
    figures = records.hands
    called, depths, counted_depths, lost_in = figures.census(nights)
    if not called:
        return HandHighlights(0, 0, 0, [], [], [], 0, {}, {}, {}, 0)
    favourites = dict(called.most_common(MOST_GAMES))
    games = []
    for game, nets in figures.nets(nights, favourites, players).items():
        at_it = [AtAGame(p, records.roster.name(p), *own) for p, own in nets.items()]
        at_it.sort(key=lambda player: (-player.net, player.name))
        games.append(GameCalled(game, figures.game_name(game), favourites[game], at_it))
    showdowns = figures.biggest(nights, SHOWDOWNS_EXAMINED, shown=True)
    refereed = [figures.refereed(pot.night, pot.hand) for pot in showdowns]
    beats = [
        max(found, key=_strength)
        for pot, hand in zip(showdowns, refereed, strict=True)
        if (found := list(_beats(pot, hand)))
    ]
    return HandHighlights(
        hands=called.total(),
        nights=figures.nights_with_hands(nights),
        games_called=len(called),
        games=games,
        biggest_pots=figures.biggest(nights, MOST_POTS),
        worst_beats=sorted(beats, key=_strength, reverse=True)[:MOST_BEATS],
        showdowns_examined=len(showdowns),
        depths=dict(depths),
        counted_depths=dict(counted_depths),
        showdown_depths=dict(Counter(hand.start.depth for hand in refereed)),
        showdowns=lost_in,
    )


def portions_of(hand: Hand) -> list[Portion]:
    return [each for pot in hand.verdict.pots for each in pot.portions] if hand.verdict else []


def _beats(pot: PaidPot, hand: Hand) -> Iterator[Beat]:
    nets = hand.table.nets
    for portion in portions_of(hand):
        for loser in portion.hands[1:]:
            winner, lost = portion.hands[0], -nets.get(loser.player, 0)
            was_paid = winner.player in pot.payouts and loser.player not in pot.payouts
            if was_paid and lost > 0 and (TWO_PAIR,) < as_high(loser) < as_high(winner):
                yield Beat(pot, loser, winner, lost, _decided_by(winner, loser))


def _decided_by(winner: Made, loser: Made) -> str:
    if winner.name != loser.name:
        return ""
    return HighRanking().margin(
        HighRanking().hand(*_played(winner)), HighRanking().hand(*_played(loser))
    )


def _played(made: Made) -> tuple[list[Card], list[str]]:
    """A hand's natural cards, and its wilds."""
    wilds = [held for held, _ in made.wilds]
    used = {card for held in wilds for card in held.split("+")}
    return [card for card in made.cards if card not in used], wilds


def as_high(made: Made) -> Score:
    """Empty unless it was played as an ordinary high hand, so that games can be compared."""
    natural, wilds = _played(made)
    if not made.cards or not all(map(is_known, natural)):
        return ()
    score = HighRanking().score(natural, len(wilds))
    return score if hand_name(score[0], score[1:]) == made.name else ()


def _strength(beat: Beat) -> Score:
    return as_high(beat.loser)
