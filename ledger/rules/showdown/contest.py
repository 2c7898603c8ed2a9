"""One share, and how the players' hands compare for it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain

from msgspec import Struct

from ledger.rules.rankings import NOTHING, RankedHand, Score
from ledger.rules.rankings.base import as_themselves
from ledger.rules.showdown.bars import GHOST, OUTRIGHT, matching
from ledger.rules.showdown.model import Made, Showdown
from ledger.rules.showdown.poker_shares import Poker
from ledger.rules.showdown.reader import Best, Reader
from ledger.rules.showdown.scoring import Scoring
from ledger.rules.showdown.shares import Share
from ledger.rules.showdown.unknowns import BEST, WORST, Span, Unseen, span
from ledger.rules.showdown.uses import Cards
from ledger.rules.showdown.which import Spread, Which
from ledger.rules.showdown.wilds import made_in_play
from ledger.values.cards import JOKER, Card, is_known
from ledger.values.house import House


class Finding(Struct, frozen=True):
    """Who came out on top. It holds only if nobody's unrecorded cards are in `doubt`."""

    players: tuple[str, ...]
    doubt: tuple[str, ...] = ()


class Contest:
    def __init__(
        self,
        share: Share,
        as_dealt: Share,
        showdown: Showdown,
        scoring: Scoring,
        house: House,
        unseen: Unseen,
    ) -> None:
        self.share = share
        self.label, self.explain = share.label, showdown.explain
        self._poker = share if isinstance(share, Poker) else None
        self._scoring, self._house = scoring, house
        self._showdown = showdown
        self._unseen = unseen
        ghost = showdown.ghost
        self.has_ghost = bool(scoring.ghost and (ghost.down or ghost.up))
        self.needs_qualifying = share.needs_qualifying or self.has_ghost
        ids = (None, share.id, as_dealt.id) if showdown.named else ()
        self._namings = [named.players for named in showdown.named if named.share in ids]
        self._read: dict[str, tuple[Best, Span]] = {}
        self._spans: dict[tuple[Reader, Cards], Span] = {}
        self._hands: dict[str, tuple[RankedHand, Made]] = {}

    @cached_property
    def reader(self) -> Reader:
        return self._reader_under(self._scoring)

    def _reader_for(self, player: str) -> Reader:
        if not (made := self._showdown.holdings.get(player, self._showdown.ghost).made):
            return self.reader
        wild = (*self._scoring.wild, *(made_in_play(*each) for each in made))
        return self._reader_under(replace(self._scoring, wild=wild))

    def _reader_under(self, scoring: Scoring) -> Reader:
        facts = self._showdown.facts
        if self._poker and self._poker.natural:
            deck = tuple(card for card in scoring.deck if card[0] != JOKER)
            scoring = replace(scoring, wild=tuple(r for r in scoring.wild if r.kills), deck=deck)
            facts = {topic: value for topic, value in facts.items() if topic == "dead"}
        return Reader(self.share, scoring, self._house, facts)

    def cards(self, player: str) -> list[Cards]:
        showdown = self._showdown
        holding = showdown.holdings.get(player, showdown.ghost)
        return self.share.hands(holding, showdown.board, self._scoring.use) or [Cards()]

    def _reading(self, player: str) -> tuple[Best, Span]:
        """The best hand in the recorded cards, and bounds on what unknown cards could make."""
        if player not in self._read:
            reader = self._reader_for(player)
            first, *others = self.cards(player)
            best, bounds = self._bounded(reader, first)
            for cards in others:
                other, also = self._bounded(reader, cards)
                best = other if other.score > best.score else best
                bounds = Span(max(bounds.least, also.least), max(bounds.most, also.most))
            self._read[player] = best, bounds
        return self._read[player]

    def _bounded(self, reader: Reader, cards: Cards) -> tuple[Best, Span]:
        if sure := self._outright(cards, all):
            return Best(OUTRIGHT, (sure, ())), Span(OUTRIGHT, OUTRIGHT)
        may_fail = self.share.may_fail
        if reader.is_heap(cards):
            return Best(NOTHING, ((), ())), Span(NOTHING if may_fail else WORST, BEST)
        best = reader.best(cards)
        if "?" not in "".join(chain(*cards)):
            return best, Span(best.score, best.score)
        # In a game with a board, everyone who has not shown holds the same unknown hand.
        if (key := (reader, cards)) not in self._spans:
            bounds = span(reader, cards, self._unseen, may_fail=may_fail)
            self._spans[key] = Span(bounds.least, BEST) if self._outright(cards, any) else bounds
        return best, self._spans[key]

    def _outright(
        self, cards: Cards, of_what_it_could_be: Callable[[Iterable[bool]], bool]
    ) -> tuple[Card, ...] | None:
        """Cards that win outright: surely, given `all`, or possibly, given `any`."""

        def fits(card: Card, kind: frozenset[Card]) -> bool:
            return of_what_it_could_be(each in kind for each in self._unseen.fitting(card))

        if not (wanted := self.share.winning_cards()):
            return None
        choices = self.reader.use.choices(cards)
        return next(filter(None, (matching(wanted, choice, fits) for choice in choices)), None)

    def span(self, player: str) -> Span:
        """As `_qualified`, but behind every hand that its cards put it behind."""
        bounds, poker = self._qualified(player), self._poker
        if not (poker and (which := poker.ahead or poker.behind)):
            return bounds
        holds = self._holds(player, which)
        tiers = (0, 1) if holds is None else (int(holds == bool(poker.ahead)),) * 2
        return Span(
            bounds.least and (tiers[0], *bounds.least), bounds.most and (tiers[1], *bounds.most)
        )

    def _holds(self, player: str, which: Which) -> bool | None:
        """None if unrecorded cards would decide."""
        held, board = self._showdown.holdings[player], self._showdown.board
        known = all(map(is_known, held.down + held.up + board))
        found = (known or which.steady) and which.among(Spread(held.down, held.up, board))
        return bool(found) if found or known else None

    def _qualified(self, player: str) -> Span:
        """As `_reading`, but a hand that does not qualify is nothing."""
        bounds = self._reading(player)[1]
        if not self.needs_qualifying:
            return bounds
        least, most = bounds.least, bounds.most
        if self._poker and (barred := self._poker.barred):
            found = self._holds(player, barred)
            least, most = least if found is False else NOTHING, NOTHING if found else most
        ghost = self._reading(GHOST)[1] if self.has_ghost else Span(NOTHING, NOTHING)
        return Span(self._past(least, ghost.most), self._past(most, ghost.least))

    def _past(self, score: Score, ghost: Score) -> Score:
        tie_is_enough = self._scoring.ghost and self._scoring.ghost.tie_is_enough
        beats = score >= ghost if tie_is_enough else score > ghost
        return score if beats and score >= self._least else NOTHING

    @cached_property
    def _least(self) -> Score:
        return self.share.least(self._house)

    def named(self, players: Sequence[str]) -> tuple[str, ...]:
        """Those of these players whom the table named first, if any."""
        for naming in self._namings:
            if among := tuple(player for player in players if player in naming):
                return among
        return ()

    def best(self, players: Sequence[str]) -> Finding:
        """The best of these players, if any qualifies."""
        if named := self.named(players):
            return Finding(named)
        if not players or (len(players) == 1 and not self.needs_qualifying):
            return Finding(tuple(players))
        spans = {player: self.span(player) for player in players}
        bar = max([bounds.least for bounds in spans.values()])
        rivals = tuple([p for p, bounds in spans.items() if NOTHING < bounds.most >= bar])
        if len(rivals) == 1 and bar != NOTHING:
            return Finding(rivals)
        return Finding(rivals, self.inexact(rivals))

    def inexact(self, players: Sequence[str]) -> tuple[str, ...]:
        return tuple(player for player in players if not self.span(player).is_exact)

    def hand(self, player: str) -> RankedHand | None:
        """The hand in the recorded cards, unless the real one could be worse."""
        return self._shown(player)[0]

    def made(self, player: str) -> Made | None:
        return self._shown(player)[1]

    def _shown(self, player: str) -> tuple[RankedHand, Made] | tuple[None, None]:
        if player not in self._hands:
            best, bounds = self._reading(player)
            if best.score > bounds.least or not (best.play[0] or best.play[1] or bounds.is_exact):
                return None, None
            if best.score == NOTHING and bounds.most != NOTHING:
                return None, None
            hand = (
                RankedHand(OUTRIGHT, "cards that win outright", as_themselves(best.play[0]))
                if best.score == OUTRIGHT
                else self.reader.hand(best)
            )
            name = hand.name if self.is_settled(player) else f"at least {hand.name}"
            wilds = tuple([(held, card) for held, card in hand.wilds])
            self._hands[player] = hand, Made(player, name, hand.cards, wilds)
        return self._hands[player]

    def is_settled(self, player: str) -> bool:
        """Whether the recorded cards show the whole strength of this player's hand."""
        best, bounds = self._reading(player)
        return best.score == bounds.least == bounds.most

    def in_order(self, players: Sequence[str]) -> list[str]:
        def strength(player: str) -> tuple[Score, Score]:
            return self.span(player).least, self._reading(player)[1].least

        return sorted(players, key=strength, reverse=True)
