"""Dealing: down, up, and to the board."""

from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from typing import ClassVar

from pydantic import Field

from ledger.events.base import Place
from ledger.events.hand import Deal, Discard, HandEvent, Shuffle
from ledger.folds.cards import Slot
from ledger.rules.referee.asking import ask, ask_each, follows
from ledger.rules.referee.hooks import Step
from ledger.rules.referee.play import Play
from ledger.rules.referee.prompts import Flag, Move, new_cards
from ledger.rules.referee.runs import after_the_betting, to_come
from ledger.rules.referee.table_cards import stock
from ledger.values.cards import UNKNOWN
from ledger.values.house import House
from ledger.values.words import counted


class Down(Step):
    """Deals each player `count` cards face down, to one `pile` if they have two hands.

    Nobody may look at cards that are dealt `blind`.
    """

    word = "down"
    interrupts = True
    deals = True
    takes: ClassVar = (Deal,)
    count: int = Field(1, ge=1, le=17)
    pile: int | None = Field(None, ge=1, le=2)

    blind: bool = Field(False, title="Nobody may look")

    @property
    def turns_up(self) -> bool:
        return False

    def told(self, house: House) -> str:
        hand = f" to hand {self.pile}" if self.pile else ""
        unseen = ", which nobody may look at" * self.blind
        return f"Deal {counted(self.count, 'card')} face down{hand}{unseen}."

    def play(self, play: Play) -> None:
        if play.picked is not None:
            for player in play.due():
                deal_down(play, player, self.count, self.pile)
        elif self.count > 1 or enough_for_a_round(play):
            must_stock(play, self.count * len(play.table.live))
            chooses = play.recipe.scoring.two_hands and not self.pile
            count, pile = self.count, self.pile
            for player in play.table.live:
                if chooses:
                    deal_down(play, player, max(count - _dealt_to_either_pile(play, player), 0))
                elif not (pile and _dealt_for_both_piles(play, player)):
                    deal_down(play, player, count, pile)


class Up(Step):
    """Deals each player `count` cards face up. A recipe's own `up` replaces every plain `up`."""

    word = "up"
    interrupts = True
    deals = True
    takes: ClassVar = (Deal,)

    count: int = Field(1, ge=1, le=7)

    def told(self, house: House) -> str:
        return f"Deal {counted(self.count, 'card')} face up."

    def play(self, play: Play) -> None:
        for _ in range(self.count):
            if play.picked is not None or enough_for_a_round(play):
                deal_up(play, play.due())


class Board(Step):
    """Deals `count` common cards face up."""

    word = "board"
    interrupts = True
    takes: ClassVar = (Deal,)
    count: int = Field(1, ge=1, le=9)

    @property
    def turns_up(self) -> bool:
        return False

    @property
    def turns_to(self) -> str:
        return "board"

    def told(self, house: House) -> str:
        return f"Turn {counted(self.count, 'card')} up on the board."

    def play(self, play: Play) -> None:
        # Once there can be no more betting, the rest of the board may be recorded in one go.
        if Board in play.memory:
            return
        closed = play.table.chips.all_in and after_the_betting(play.recipe, play.moments)
        left = to_come(play.recipe, play.table) if closed else 0
        count, head = self.count, play.unread.head
        where = play.recipe.scoring.use.coming(len(play.table.cards.at("board")), count)
        whole = head and count < left == len(head.event.get("cards", ()))
        text = where and f"Deal to the board: {where}"
        if len(turn_up(play, "board", count, text, left if whole else 0)) == left > count:
            play.memory[Board] = True


class TurnCards(Step):
    """Turns `count` table cards, which play in nobody's hand. With `unpaired`, one that pairs
    another is replaced. With `on-offer`, they go to the centre for a later step to hand out.
    """

    word = "turn"
    interrupts = True
    takes: ClassVar = (Deal,)
    count: int = Field(1, ge=1, le=9)
    unpaired: bool = Field(False, title="Replace a card that pairs")
    on_offer: bool = Field(False, title="To be picked or bought later")

    @property
    def needs_cards(self) -> bool:
        return not self.on_offer

    @property
    def turns_up(self) -> bool:
        return False

    @property
    def turns_to(self) -> str | None:
        return None if self.on_offer else "table"

    def told(self, house: House) -> str:
        where = "in the centre, on offer" if self.on_offer else "on the table, for nobody's hand"
        return f"Turn {counted(self.count, 'card')} up {where}." + (
            " One that pairs another is replaced." * self.unpaired
        )

    def play(self, play: Play) -> None:
        place: Place = "centre" if self.on_offer else "turned"
        if not self.unpaired:
            turn_up(play, place, self.count, "Turn up the table's cards")
        for _ in range(self.count if self.unpaired else 0):
            while card := turn_up(play, place, text="Turn a card"):
                ranks = [slot.face[0] for slot in play.table.cards.at(place)]
                if ranks[-1] == "?" or ranks.count(ranks[-1]) == 1:
                    break
                play.auto(Discard, place=place, cards=(card[-1].ref,))


class ShuffleIn(Step):
    """The discards and the folded hands are shuffled back into the deck."""

    word = "shuffle"
    interrupts = True

    def play(self, play: Play) -> None:
        follows(play, Shuffle)


def _dealt_to_either_pile(play: Play, player: str) -> int:
    """Where a player chooses each card's hand, the choice may be recorded with the deal."""

    def is_placed(event: HandEvent) -> bool:
        return type(event) is Deal and event.player == player and bool(event.pile) and not event.up

    placed = 0
    while item := play.unread.find(play.street, is_placed):
        placed += len(play.take(item, up=False).cards)
    return placed


def _dealt_for_both_piles(play: Play, player: str) -> bool:
    """Two cards recorded with no pile are placed later, by where they are rolled or shown."""

    def is_both(event: HandEvent) -> bool:
        wanted = (player, False, 2, None)
        return (
            isinstance(event, Deal)
            and (event.player, event.up, len(event.cards), event.pile) == wanted
        )

    if item := play.unread.find(play.street, is_both):
        play.take(item)
        play.memory[Down, player] = play.street
    return play.memory.get((Down, player)) == play.street


def must_stock(play: Play, wanted: int) -> int:
    there = stock(play, wanted)
    if there < wanted:
        play.flags.append(Flag("short_deck", f"The deck ran out in street {play.street}."))
    return there


def enough_for_a_round(play: Play, spare: int = 0) -> bool:
    """If the deck cannot give everyone a card, one common card is turned instead."""
    wanted = len(play.table.live) - spare
    if stock(play, wanted) >= wanted:
        return True
    turn_up(play, "board", text="The deck is short: turn one common card")
    return False


def deal_down(play: Play, player: str, count: int = 1, pile: int | None = None) -> None:
    due = stock(play, count)
    if player in play.unread.dealt:
        if _took_as_due(play, due, player, None, pile):
            return
        due = _take_recorded_down(play, player, due, pile)
    if due > 0:
        play.auto(Deal, cards=(UNKNOWN,) * due, player=player, up=False, pile=pile)


def _took_as_due(
    play: Play, count: int, player: str | None, place: Place | None, pile: int | None = None
) -> bool:
    """Takes the next event if it is just the deal that is due, as it is in any stored hand.

    Cards for a player are face down, and cards for a place are face up.
    """
    item = play.unread.head
    if item is None or item.street != play.street or type(deal := item.event) is not Deal:
        return False
    if item.who != player or deal.place != place or len(deal.cards) != count:
        return False
    if deal.up is not (player is None) or deal.pile != pile or deal.run:
        return False
    if player:
        play.apply(item)
    else:  # As if they had been asked for.
        play.unasked = False
        play.asked.add("deal")
        play.take(item)
    return True


def _take_recorded_down(play: Play, player: str, due: int, pile: int | None) -> int:
    """Returns how many of the down cards that are due nobody recorded."""

    def is_theirs(event: HandEvent) -> bool:
        if type(event) is not Deal or event.player != player or event.pile not in (None, pile):
            return False
        return event.get("up") is False or any(event is each for each in unsaid)

    unsaid = _written_bare(play, player, due)
    while due > 0 and (item := play.unread.find(play.street, is_theirs)):
        given = len(item.event.get("cards"))
        flags = (
            [Flag("against_the_rules", f"Expected {counted(due, 'card')}.")] if given > due else []
        )
        play.take(item, flags, pile=pile, up=False)
        due -= given
    return due


def deals_up(step: Step) -> bool:
    return step.deals and Deal in step.takes and not isinstance(step, Down)


def _written_bare(play: Play, player: str, count: int) -> list[HandEvent]:
    """Of cards written with neither "up" nor "down", those that can be these down cards."""
    head = play.unread.head
    if head and head.who == player and head.event.get("up") is not None:
        return []
    own = (item for item in play.unread.within(play.street) if item.who == player)
    dealt = list(takewhile(lambda item: type(item.event) is Deal, own))
    bare = [item.event for item in takewhile(lambda item: item.event.get("up") is None, dealt)]
    if not bare:
        return []
    present, *later = play.steps
    if deals_up(present) and dealt[0].street is None and dealt[0] is not play.unread.head:
        # An extra card would be the very next event, so this one belongs to the next street.
        return []
    has_one = any(card[:2] == (play.street, player) for card in play.up_cards)
    if (play.memory.get((Up, player)) == play.street and not has_one) or any(map(deals_up, later)):
        # An up card is still due. These are down cards only if there are more than the down cards
        # needed, or if the first deal is exactly the hole cards.
        cards = sum(map(len, {item.event.get("cards") for item in dealt}))
        return bare if cards > count or len(bare[0].get("cards")) == count > 1 else []
    return bare


def deal_up(play: Play, players: Sequence[str], text: str = "Deal a card up") -> None:
    """An up card each. Extra cards that triggers hand out come after those still owed."""

    def dealt_otherwise(player: str) -> bool:
        return play.interrupt(lambda trigger: trigger.before_up(play, player))

    players = [p for p in players if p not in play.table.folded and not dealt_otherwise(p)]
    players = players[: stock(play, len(players))]
    play.memory.update({(Up, player): play.street for player in players})
    reserved = play.reserved
    play.reserved += len(players) - 1

    def moves(player: str) -> list[Move]:
        return [Move("Up card", Deal, new_cards(), player=player, up=True)]

    for player, answer in ask_each(play, "deal", text, players, moves):
        if answer is None and play.has_dropped_out(player):
            play.presume_fold(player)
        elif answer is None:
            play.missing(Deal, player=player)
        play.reserved = max(reserved, play.reserved - 1)
    play.reserved = reserved


def turn_up(
    play: Play, place: Place, count: int = 1, text: str | None = None, most: int = 0
) -> list[Slot]:
    """Deals cards face up to a place on the table, together or one by one, and returns them.

    As many as `most` may be recorded at once, where more than `count` are to come.
    """
    before = len(play.table.cards.at(place))
    due = stock(play, count) if place == "turned" else must_stock(play, count)
    while due > 0 and not _took_as_due(play, due, None, place):
        move, *also = _turning(place, due, most)
        answer = ask(play, "deal", text or f"Deal to the {place}", None, [move], also)
        due -= len((answer.event if answer else play.missing(Deal, due, place=place)).cards)
    return list(play.table.cards.at(place)[before:])


@cache
def _turning(place: Place, due: int, most: int) -> list[Move]:
    """The move to offer, and then any that is only accepted."""
    counts = [("Cards" if due > 1 else "Card", due), *([("", most)] if most > due else [])]
    return [Move(label, Deal, new_cards(n, least=1), place=place, up=True) for label, n in counts]
