"""Flagging cards that cannot be there: out twice, not in the deck, or never held."""

from collections.abc import Sequence

from ledger.events.hand import CardEvent, Deal
from ledger.folds.cards import source
from ledger.folds.table import Table
from ledger.rules.referee.prompts import Flag
from ledger.values.cards import JOKER, UNKNOWN, Card, is_known
from ledger.values.sentences import (
    Faces,
    Name,
    say,
)


class DeckCheck:
    def __init__(self, deck: Sequence[Card] = (), may_hold_more: bool = False) -> None:
        self._counts_hands = bool(deck) and not may_hold_more
        self.deck = deck
        """Empty in a free-form hand, where not every card is accounted for."""
        self._unnamed = set(deck)
        """The cards which no event has named yet, and so cannot be out twice."""

    def faults(self, event: CardEvent, before: Table, after: Table) -> list[Flag]:
        # Any other event that brings a card off the deck names one that was not held.
        all_new = type(event) is Deal or after.cards.out == before.cards.out
        for card in event.cards:
            if (face := card[:2]) in self._unnamed:
                self._unnamed.remove(face)
            else:
                all_new = False
        return [] if all_new else self._among_the_rest(event, before, after)

    def _among_the_rest(self, event: CardEvent, before: Table, after: Table) -> list[Flag]:
        faces = [slot.face for slot in after.cards.everywhere()]
        flags = []
        if type(event) is not Deal and after.cards.out > before.cards.out and self._counts_hands:
            spot = source(event)
            holder = Name(spot.player) if spot.player else f"The {spot.place}"
            held = Faces(" ".join(slot.face for slot in before.cards.spots.get(spot, ())))
            text = say("{} had no such card to {}: only {}.", holder, event.type, held or "nothing")
            flags.append(Flag("extra_card", text))
        for face in dict.fromkeys([card[:2] for card in event.cards]):
            if face == JOKER + "?":
                if self.deck and not any(card[0] == JOKER for card in self.deck):
                    flags.append(Flag("extra_card", "This game's deck has no joker."))
            elif not is_known(face):
                if face != UNKNOWN and sum(other[0] == face[0] for other in faces) > 4:
                    flags.append(
                        Flag("duplicate_card", f"There are more than four {face[0]}s out.")
                    )
            elif faces.count(face) > 1:
                flags.append(Flag("duplicate_card", say("{} is on the table twice.", Faces(face))))
            elif self.deck and face not in self.deck:
                flags.append(Flag("extra_card", say("{} is not in this game's deck.", Faces(face))))
        return flags
