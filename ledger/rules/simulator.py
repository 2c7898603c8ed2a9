"""Seeded random play. It answers the referee's prompts, so it knows no game."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from ledger.errors import Impossible
from ledger.events.base import untag
from ledger.events.hand import Call, Check, Fold, HandEvent, Start
from ledger.rules.games.rulebook import Rulebook
from ledger.rules.referee.extras import Extra, extras
from ledger.rules.referee.follow import Hand, follow
from ledger.rules.referee.play import Play
from ledger.rules.referee.prompts import Blank, Move, Prompt
from ledger.rules.referee.timeline import Moment
from ledger.rules.series import goes_on, next_in_series
from ledger.values.cards import could_be, is_known

MOST_TAPS = 3000
_NAMES = ("Ann", "Bob", "Cy", "Dee", "Eli", "Flo", "Gus", "Hal", "Ivy", "Jo")

# How readily each kind of move is made, against 1 for any other.
_TASTES = {"check": 5, "call": 7, "bet": 3, "raise": 1, "fold": 2, "decline": 3, "pay": 2}


def example_players(count: int) -> tuple[str, ...]:
    return (*_NAMES[:count], *(f"Player {n + 1}" for n in range(len(_NAMES), count)))


class Simulator:
    """Cards are drawn only as they are seen, which is as fair as shuffling first."""

    def __init__(self, seed: int | str, book: Rulebook | None = None, *, all_ins: float = 0.01):
        self.random = Random(seed)
        self.book = book or Rulebook()
        self.all_ins = all_ins
        self.folds = True
        self.extras = 0.0
        """How often a chance is taken to add something, such as a straddle or a second run."""
        self._taps = 0

    def hand(self, start: Start) -> Hand:
        self._taps = 0
        events: list[HandEvent] = [start]
        # Blinds are read before anyone is asked, so they are recorded before the hand is played.
        while self.extras:
            hand = follow(events, self.book)
            if not (post := self._extra(hand, hand.moments, "straddle", "missed")):
                break
            events.append(post)
        hand = follow(events, self.book, actor=self._answer)
        bounty = self._extra(hand, hand.moments, "bounty")
        return follow([*hand.recorded, bounty], self.book) if bounty else hand

    def _extra(
        self, hand: Hand | Play, moments: Sequence[Moment], *kinds: Extra
    ) -> HandEvent | None:
        if not self.extras or self.random.random() >= self.extras:
            return None
        offered = extras(hand.recipe, hand.house, moments)
        if not (moves := [move for kind in kinds for move in offered.get(kind, ())]):
            return None
        move = self.random.choice(moves)
        fields = {"hand": hand.start.hand, "street": hand.street, **move.fields}
        event = move.kind.unchecked(**fields, **{b.field: b.least for b in move.blanks})
        cost = event.get("amount", 0) + event.get("dead", 0) + hand.house.ante
        return event if cost <= hand.start.stacks.get(event.who or "", cost) else None

    def series(self, start: Start, most: int, *, stop: bool = True) -> Iterator[Hand]:
        """A hand and those that inherit its pot, until it is won or the table stops them."""
        for left in range(most, 0, -1):
            hand = self.hand(start.but(last=stop and left == 1))
            yield hand
            if not goes_on(hand.table):
                return
            number = (start.hand or 0) + 1
            start = next_in_series(start.but(hand=number, follows=None), hand.start, hand.table)

    def _answer(self, prompt: Prompt, play: Play) -> HandEvent:
        self._taps += 1
        if self._taps > MOST_TAPS:
            raise Impossible(f"A hand of {play.recipe.name} did not end after {MOST_TAPS:,} moves.")
        if prompt.step == "deal" and (runs := self._extra(play, play.moments, "runs")):
            return runs
        players: Sequence[str | None] = prompt.players or [None]
        player = self.random.choice(players) if prompt.order == "any" else players[0]
        move = self._choose(prompt.step, prompt.moves(player))
        fields = dict(move.fields)
        fields.update((blank.field, self._fill(blank, play)) for blank in move.blanks)
        if move.kind is Call and not fields.get("free") and self.random.random() < self.all_ins:
            fields |= self._all_in(fields["player"], fields["amount"], play)
        return move.kind.unchecked(**{"hand": play.start.hand, "street": play.street} | fields)

    def _choose(self, step: str, moves: Sequence[Move]) -> Move:
        if step in ("award", "show", "compare", "add-rule"):
            return moves[0]
        if not self.folds or step == "flip" or moves[0].kind is Check:
            moves = [move for move in moves if move.kind is not Fold]
        weights = [_TASTES.get(move.kind.model_fields["type"].default, 1) for move in moves]
        return self.random.choices(moves, weights)[0]

    def _all_in(self, player: str, level: int, play: Play) -> dict[str, Any]:
        if play.start.stacks:
            return {}
        already = play.table.chips.bets.get(play.street, {}).get(player, 0)
        return {
            "amount": self.random.randrange(already, level + 1, play.house.chip),
            "all_in": True,
        }

    def _fill(self, blank: Blank, play: Play) -> object:
        if blank.shape == "amount":
            chip = play.house.chip
            most = blank.least + 3 * chip if blank.most is None else blank.most
            # The smaller of two draws, because home players mostly bet small.
            return min(self.random.randrange(blank.least, most + 1, chip) for _ in range(2))
        count = blank.least if blank.shape == "players" else blank.most or 0
        chosen = [
            blank.among[i] for i in sorted(self.random.sample(range(len(blank.among)), count))
        ]
        return tuple(chosen if blank.shape == "players" else self._see(chosen, blank.without, play))

    def _see(self, cards: list[str], without: Sequence[str], play: Play) -> list[str]:
        out = [slot.face for slot in play.table.cards.everywhere()]
        seen = set(out)
        # A card known by rank alone must leave room for itself among the four of its rank.
        owed = [face[0] for face in out if face[1] == "?" != face[0]]
        named = []
        for card in cards:
            face, tag = untag(card)
            if not is_known(face):
                deck = [each for each in play.recipe.scoring.deck if each not in seen]
                if face[0] != "?":
                    owed.remove(face[0])
                    deck = [each for each in deck if could_be(face, each)]
                elif owed:
                    ranks = [each[0] for each in deck]
                    deck = [c for c in deck if ranks.count(c[0]) > owed.count(c[0])]
                face = self.random.choice([c for c in deck if c[0] not in without] or deck)
                seen.add(face)
            named.append(f"{face}#{tag}" if tag else face)
        return named
