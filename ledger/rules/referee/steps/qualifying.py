"""Hands that must be good enough: to open the betting, or to beat a dummy hand."""

from typing import ClassVar

from pydantic import Field

from ledger.events.hand import SHOWDOWN, Deal, HandEvent, Turn, Wager
from ledger.rules.rankings import Score, poker
from ledger.rules.rankings.base import VALUE, plural
from ledger.rules.referee.hooks import Rank, Step
from ledger.rules.referee.play import Play
from ledger.rules.referee.prompts import Flag
from ledger.rules.referee.steps.dealing import must_stock, turn_up
from ledger.rules.referee.steps.turning_points import collapse
from ledger.rules.referee.table_cards import faces, showdown
from ledger.rules.showdown.bars import ToBeat
from ledger.rules.showdown.poker_shares import High
from ledger.rules.showdown.reader import Reader
from ledger.rules.showdown.uses import Cards
from ledger.values.cards import UNKNOWN, is_known
from ledger.values.house import House
from ledger.values.sentences import Name, say
from ledger.values.words import counted, listed


def _high(play: Play, player: str) -> tuple[Score, bool]:
    """The high hand in a player's recorded cards, and whether those are all of them."""
    held = play.table.cards.of(player)
    down, up = (faces(slot for slot in held if slot.up == side) for side in (False, True))
    cards = Cards(down, up, showdown(play).board)
    reader = Reader(High(), play.recipe.scoring, play.house, play.table.facts)
    return reader.best(cards).score, all(map(is_known, cards.held + cards.board))


class MustOpen(Step):
    """Follows a bet that takes a pair of this `rank`, or better, to open.

    If nobody opened, the pot stays for the next hand. The opener's cards are checked if known.
    With `then=QKA`, each hand that the pot waits for takes the next rank, and the last one stands.
    With `plays-on`, a round that nobody opens does not end the hand.
    """

    word = "must-open"
    rank: Rank = Field("J", title="A pair of")
    then: str | None = Field(None, pattern="^[2-9TJQKA]{1,20}$", title="In later hands, as QKA")
    plays_on: bool = Field(False, title="Play on if nobody opens")

    def told(self, house: House) -> str:
        if self.plays_on:
            return f"It takes a pair of {plural(VALUE[self.rank])} to open that bet."
        later = listed(plural(VALUE[rank]) for rank in self.then or "")
        return (
            f"It takes a pair of {plural(VALUE[self.rank])} to open that bet. If nobody opens, "
            f"the pot stays for the next hand{later and f', and it takes {later} in turn'}."
        )

    def play(self, play: Play) -> None:
        needed = VALUE[(self.rank + (self.then or ""))[: play.start.round][-1]]
        events = (moment.event for moment in play.moments)
        turns = [e for e in events if isinstance(e, Turn) and e.street == play.street]
        opening = next((turn for turn in turns if isinstance(turn, Wager)), None)
        head = play.unread.head
        if opening:
            score, known = _high(play, opening.player)
            if known and opening.type == "bet" and score < (poker.PAIR, needed):
                wording = "{} opened with less than a pair of {}."
                text = say(wording, Name(opening.player), plural(needed))
                play.flags.append(Flag("against_the_rules", text))
        elif self.plays_on:
            return
        elif turns and head and play.street < (head.street or 0) < SHOWDOWN:
            if not play.start.last:
                play.flags.append(Flag("not_recorded", "Play went on, but nobody had opened."))
        elif turns:
            collapse(play, "Nobody opened")


class DealGhost(Step):
    """Deals `count` cards, face down unless `up`, to the ghost: a dummy hand that a player must
    beat to win a share. The last player in need not, unless it is `even-alone`.
    """

    word = "ghost"
    takes: ClassVar = (Deal,)
    count: int = Field(5, ge=0, le=9, title="Cards")
    up: bool = Field(False, title="Face up")
    even_alone: bool = Field(False, title="Even a lone player must beat it")

    @property
    def to_beat(self) -> ToBeat:
        return ToBeat(self.even_alone)

    def told(self, house: House) -> str:
        who = "even a lone player" if self.even_alone else "the winner"
        cards = f"{counted(self.count, 'card')} face {'up' if self.up else 'down'}"
        return f"The ghost, a dummy hand that {who} must beat, is dealt {cards}."

    def play(self, play: Play) -> None:
        if self.up:
            turn_up(play, "ghost", self.count)
            return

        def is_its(event: HandEvent) -> bool:
            return type(event) is Deal and event.place == "ghost" and not event.up

        due = must_stock(play, self.count)
        while due > 0 and (item := play.unread.find(play.street, is_its)):
            due -= len(play.take(item, up=False).cards)
        if due > 0:
            play.auto(Deal, cards=(UNKNOWN,) * due, place="ghost", up=False)
