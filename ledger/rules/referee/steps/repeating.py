"""Streets that are played again and again, and the card that may be taken in each."""

from collections import Counter
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from ledger.events.hand import SHOWDOWN, Deal, Decline, Discard, Shuffle
from ledger.rules.referee.asking import ask_each, declined, follows
from ledger.rules.referee.hooks import Step
from ledger.rules.referee.play import Play
from ledger.rules.referee.prompts import Move, new_cards
from ledger.rules.referee.situations import SITUATIONS, SituationName, note
from ledger.rules.referee.steps.centre import clear_centre
from ledger.rules.referee.table_cards import refs, stock
from ledger.values.house import House
from ledger.values.offers import Offers

_UNTIL = {
    "nobody-takes": "nobody takes a card",
    "pot-is-won": "the pot is won",
    "once-each": "it has been played once for each player",
} | {name: test.words for name, test in SITUATIONS.items()}


class Repeat(Step):
    """Ends a street that is played again `until` a round in which `nobody-takes` a card, the
    `pot-is-won`, there was a round for every player (`once-each`), or any situation that
    `provided` knows. It goes back over as many `streets` as it is given.
    With `fresh`, all the cards go back into the deck between rounds.
    """

    word = "repeat"
    repeats = True
    until: Annotated[
        Literal["nobody-takes", "pot-is-won", "once-each", SituationName], Offers(_UNTIL)
    ] = "nobody-takes"
    fresh: bool = Field(False, title="With a fresh deck")
    streets: int = Field(1, ge=1, le=12, kw_only=True, title="Streets to play again")

    @property
    def follows_from(self) -> str | None:
        return SITUATIONS[self.until].needs if self.until in SITUATIONS else None

    def told(self, house: House) -> str:
        what = "this street" if self.streets == 1 else f"the last {self.streets} streets"
        return f"Play {what} again{', with a fresh deck,' * self.fresh} until {_UNTIL[self.until]}."

    def play(self, play: Play) -> None:
        moments = play.moments
        since, play.memory[Repeat] = play.memory.get(Repeat, 0), len(moments)
        first = play.street - self.streets + 1
        this_round = [m for m in moments[since:] if first <= (m.event.street or 0) <= play.street]
        # Once the streets' numbers have run out, only something recorded can move the hand on.
        stuck = play.street == SHOWDOWN - 1 and all(m.origin != "recorded" for m in this_round)
        if self.until in SITUATIONS:
            over = SITUATIONS[self.until].holds(play)
        elif self.until == "once-each":
            play.memory[Repeat, play.stage] = rounds = play.memory.get((Repeat, play.stage), 0) + 1
            over = rounds >= len(play.table.players)
        else:
            taken = any(type(m.event) is Deal for m in this_round)
            over = self.until == "nobody-takes" and not taken
        # Cards come up whether or not anyone records them.
        if (play.skipping and self.until != "all-up") or stuck or over:
            return
        if self.fresh:
            _gather(play)
        play.stage -= self.streets


def _gather(play: Play) -> None:
    clear_centre(play)
    for place in ("board", "turned", "ghost"):
        if cards := refs(play.table.cards.at(place)):
            play.auto(Discard, place=place, cards=cards)
    for player in play.seats():
        for slot in play.table.cards.of(player):
            play.auto(Discard, player=player, cards=refs([slot]), up=slot.up)
    follows(play, Shuffle)


class MayTake(Step):
    """Each player in turn may take one more card, face up, until so many `refusals` in a row."""

    word = "may-take"
    tells = ("drew",)
    uneven = True
    takes: ClassVar = (Deal, Decline)

    refusals: int | None = Field(None, ge=1, le=9, title="Refusals in a row that end it")

    @property
    def needs_cards(self) -> bool:
        return True

    def told(self, house: House) -> str:
        limit = f", unless they have refused {self.refusals} in a row" if self.refusals else ""
        return f"Each player in turn may take one more card, face up{limit}."

    def play(self, play: Play) -> None:
        def moves(player: str) -> list[Move]:
            take = Move("Take a card", Deal, new_cards(), player=player, up=True)
            return (
                [Move("No card", Decline, player=player), take]
                if left and refused[player] != self.refusals
                else []
            )

        refused = play.memory.setdefault(MayTake, Counter())
        left, took = stock(play, 1), []
        for player, answer in ask_each(play, "take", "Another card?", play.due(), moves, "implied"):
            refused[player] += 1
            if not declined(play, player, answer):
                left, refused[player] = stock(play, 1), 0
                took.append(player)
        note(play, "drew", took)
