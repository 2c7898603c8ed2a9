"""Figures about many hands at once, added up by the database."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Sequence
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    Select,
    and_,
    bindparam,
    case,
    func,
    or_,
    select,
)

from ledger.logs.club import Club
from ledger.logs.night import NightLog
from ledger.rules.referee.follow import Hand
from ledger.store import log
from ledger.store.kept import kept
from ledger.store.tables import hand_results, hands, nights, stars
from ledger.views.results import PaidPot

T = TypeVar("T")

_h, _r = hands.c, hand_results.c
_POTS = select(
    _h.night, nights.c.date, _h.hand, _h.game, _h.pot, _h.uncounted, nights.c.tournament
).join(nights, nights.c.night == _h.night)
_STRETCH = select(_h.first_seq, _h.last_seq).where(
    _h.night == bindparam("night"), _h.hand == bindparam("hand")
)

MANY_NIGHTS = 150


class DealtHand(NamedTuple):
    night: int
    hand: int
    game: str
    pot: int
    showdown: bool
    nets: Counter[str]
    """By id, for everyone who was dealt in."""
    winners: set[str]


class Census(NamedTuple):
    """How many hands there are."""

    games: Counter[str]
    depths: Counter[str]
    counted_depths: Counter[str]
    """Leaving out those whose pot nobody counted."""
    showdowns: int
    """Those in which someone lost a counted pot at a showdown."""


class HandFigures:
    """Each figure is over the paid hands of the nights whose ids are given."""

    def __init__(self, connection: Connection, club: Club) -> None:
        self._connection, self._club = connection, club

    def game_name(self, game: str) -> str:
        known = self._club.book.games.get(game)
        return known.name if known else game

    def census(self, among: Collection[int]) -> Census:
        kind = (_h.game, _h.depth, _h.uncounted)
        lost_in = func.count(case((and_(_h.showdown, _h.pot > 0), 1)))
        query = select(*kind, func.count(), lost_in).where(_hands_among(among), ~_h.void)
        games, depths, counted, showdowns = Counter[str](), Counter[str](), Counter[str](), 0
        for game, depth, uncounted, count, shown in sorted(self._rows(query.group_by(*kind))):
            games[game] += count
            depths[depth] += count
            counted[depth] += 0 if uncounted else count
            showdowns += shown
        return Census(games, depths, +counted, showdowns)

    def nights_with_hands(self, among: Collection[int]) -> int:
        paid = select(hands).where(_h.night == nights.c.night, ~_h.void).exists()
        query = select(func.count()).where(_among(nights.c.night, among), paid)
        return self._connection.scalar(query) or 0

    def nets(
        self, among: Collection[int], games: Collection[str], players: Collection[str]
    ) -> dict[str, dict[str, tuple[int, int]]]:
        """By game and then by player: their net, and how many counted hands they were dealt."""
        roster = self._club.roster
        stored = [old for player in players for old in roster.stored_ids(player)]
        query = (
            select(_r.game, _r.player, func.sum(_r.net), func.count())
            .where(_r.game.in_(games), _r.player.in_(stored), _among(_r.night, among))
            .group_by(_r.game, _r.player)
        )
        # An uncounted pot is stored as 0, so the index by pot finds one at once.
        if self._connection.scalar(select(select(hands).where(_h.pot == 0, _h.uncounted).exists())):
            same = and_(_h.night == _r.night, _h.hand == _r.hand)
            query = query.where(~select(hands).where(same, _h.uncounted).exists())
        found: dict[str, dict[str, tuple[int, int]]] = {game: {} for game in games}
        for game, player, net, dealt in self._rows(query):
            before = found[game].get(roster.main(player), (0, 0))
            found[game][roster.main(player)] = (before[0] + int(net), before[1] + dealt)
        return found

    def biggest(self, among: Collection[int], most: int, *, shown: bool = False) -> list[PaidPot]:
        """With `shown`, only pots that someone lost at a showdown."""
        query = select(_h.night, _h.hand).where(_hands_among(among), ~_h.void, _h.pot > 0)
        query = query.where(_h.showdown) if shown else query
        keys = self._rows(query.order_by(_h.pot.desc(), _h.night, _h.hand).limit(most))
        return self.pots(keys)

    def dealt_to(self, player: str, among: Collection[int]) -> list[DealtHand]:
        """A player's hands that were played for money and had their pots counted."""
        same_hand = and_(_h.night == _r.night, _h.hand == _r.hand)
        query = (
            select(_h.night, _h.hand, _h.game, _h.pot, _h.showdown, _r.player, _r.net, _r.won)
            .select_from(
                hands.join(hand_results, same_hand).join(nights, nights.c.night == _h.night)
            )
            .where(_among(_h.night, among), ~_h.void, ~_h.uncounted, ~nights.c.tournament)
        )
        found: dict[tuple[int, int], DealtHand] = {}
        for night, number, game, pot, showdown, stored, net, won in self._rows(query):
            if not (hand := found.get((night, number))):
                hand = DealtHand(night, number, game, pot, showdown, Counter(), set())
                found[night, number] = hand
            hand.nets[who := self._club.roster.main(stored)] += net
            if won:
                hand.winners.add(who)
        return [hand for _, hand in sorted(found.items()) if player in hand.nets]

    def pots(self, keys: Sequence[Sequence[int]]) -> list[PaidPot]:
        """Those of some nights and hands, the biggest first."""
        if not keys:
            return []
        chosen = or_(*(and_(_h.night == night, _h.hand == hand) for night, hand in keys))
        return sorted(self._pots(_POTS.where(chosen)), key=lambda pot: -pot.pot)

    def starred(self, among: Collection[int]) -> list[PaidPot]:
        same_hand = and_(stars.c.night == _h.night, stars.c.hand == _h.hand)
        return self._pots(_POTS.join(stars, same_hand).where(stars.c.night.in_(among)))

    def refereed(self, night: int, hand: int) -> Hand:
        """Reads only this hand's stretch of the log."""

        def read() -> Hand:
            ((first, last),) = self._connection.execute(_STRETCH, {"night": night, "hand": hand})
            entries = log.read(self._connection, night, first - 1, last - first + 1)
            return NightLog(night, self._club, entries).referee(hand).hand

        return self.kept(("hand", hand), {night}, read)

    def kept(self, what: Hashable, among: Collection[int], work: Callable[[], T]) -> T:
        """Works a figure out once, and not again until its nights or the club have changed."""
        key = (what, ids := frozenset(among), len(self._club.entries))
        return kept(self._connection, self._club, key, ids, work)

    def _pots(self, query: Select[Any]) -> list[PaidPot]:
        took = and_(_r.night == _h.night, _r.hand == _h.hand, _r.won)
        query = query.add_columns(_r.player, _r.took).outerjoin(hand_results, took)
        found: dict[tuple[int, int], PaidPot] = {}
        for night, date, hand, game, size, *kind, player, amount in self._rows(query):
            new = PaidPot(night, date, hand, game, self.game_name(game), size, {}, [], *kind)
            pot = found.setdefault((night, hand), new)
            if player:
                pot.winners.append(name := self._club.roster.name(player))
                if amount:
                    pot.payouts[name] = amount
        return [found[key] for key in sorted(found)]

    def _rows(self, query: Executable) -> Sequence[Any]:
        return self._connection.execute(query).all()


def _among(night: ColumnElement[int], ids: Collection[int]) -> ColumnElement[bool]:
    """A filter for these nights, written as a range with gaps so that an index is read once."""
    low, high = min(ids, default=0), max(ids, default=0)
    gaps = set(range(low, high + 1)).difference(ids)
    if len(gaps) > len(ids):
        return night.in_(ids)
    return and_(night.between(low, high), night.not_in(gaps)) if gaps else night.between(low, high)


def _hands_among(ids: Collection[int]) -> ColumnElement[bool]:
    # Over years, "+ 0" steers SQLite off the primary key and on to the index by game or by pot.
    return _among(_h.night + 0 if len(ids) > MANY_NIGHTS else _h.night, ids)
