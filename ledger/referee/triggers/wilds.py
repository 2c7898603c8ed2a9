"""Up cards that change what is wild or dead, which way the game goes, or which suit splits."""

from typing import ClassVar, Literal

from ledger.cards import RANKS, Card
from ledger.events.hand import Announce, Choose, Deal
from ledger.referee.hooks import Rank, Trigger
from ledger.referee.play import Play
from ledger.referee.prompts import Flag, Move
from ledger.referee.reading import faces, up_cards
from ledger.referee.steps.dealing import turn_up


class Follow(Trigger):
    """The rank that comes up next after the latest card of this `rank` is `wild`, or `dead`."""

    word = "follow"
    rank: Rank
    becomes: Literal["wild", "dead"] = "wild"

    def on_up(self, play: Play, player: str, face: Card) -> None:
        self.on_switch(play)

    def on_switch(self, play: Play) -> None:
        _, led, after = "".join(card.face[0] for card in play.up_cards).rpartition(self.rank)
        _announce(play, self.becomes, after[:1].strip("?") if led else "")


class Toggle(Trigger):
    """Each up card of this `rank` turns the game from high to low, or back."""

    word = "toggle"
    rank: Rank

    def on_up(self, play: Play, player: str, face: Card) -> None:
        self.on_switch(play)

    def on_switch(self, play: Play) -> None:
        if turns := sum(card.face[0] == self.rank for card in play.up_cards):
            _announce(play, "direction", "low" if turns % 2 else "high")


class NameWild(Trigger):
    """Whoever is dealt an up card of this `rank` names the rank that is wild from then on."""

    word = "name-wild"
    takes: ClassVar = (Choose,)
    rank: Rank

    def on_up(self, play: Play, player: str, face: Card) -> None:
        if face[0] != self.rank:
            return
        moves = [Move(f"{rank}s", Choose, player=player, choice=rank) for rank in RANKS]
        if answer := play.ask("name-wild", f"{player} to name the wild rank", player, moves):
            _announce(play, "wild", answer.event.choice)
        elif player not in play.table.folded:
            play.flags.append(
                Flag("not_recorded", f"The rank that {player} named was not recorded.")
            )

    def on_switch(self, play: Play) -> None:
        for card in [card for card in play.up_cards if card.face[0] == self.rank][-1:]:
            self.on_up(play, card.player, card.face)


class PairTurns(Trigger):
    """When a player's up cards pair, a card turned off the deck gives a new `wild` or `suit`."""

    word = "pair-turns"
    takes: ClassVar = (Deal,)
    gives: Literal["wild", "suit"] = "wild"

    def on_up(self, play: Play, player: str, face: Card) -> None:
        if _paired(play, player, face):
            self._turn(play)

    def on_switch(self, play: Play) -> None:
        if any(_paired(play, card.player, card.face) for card in play.up_cards):
            self._turn(play)

    def _turn(self, play: Play) -> None:
        for card in faces(
            turn_up(play, "turned", text=f"A pair: turn a card for the {self.gives}")
        ):
            _announce(play, self.gives, card[self.gives == "suit"].strip("?"))


def _paired(play: Play, player: str, face: Card) -> bool:
    return face[0] != "?" and sum(slot.face[0] == face[0] for slot in up_cards(play, player)) > 1


def _announce(play: Play, topic: str, value: str) -> None:
    if play.table.facts.get(topic, "") != value:
        play.auto(Announce, topic=topic, value=value)
