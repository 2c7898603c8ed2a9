"""Cards moving between the deck, the players and the places on the table in one hand."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from ledger.events.base import untag
from ledger.events.hand import CardEvent, Deal, Discard, Pass, Roll, Show, Take
from ledger.values.cards import UNKNOWN, Card, could_be, is_known


class Slot(Struct, frozen=True, gc=False):
    """One physical card, and what is known of it."""

    serial: int
    """Stays with the card as it moves, so that a replay can fill in a face learnt later."""
    face: Card
    up: bool
    tags: tuple[int, ...] = ()
    pile: int | None = None
    shown: bool = False
    maybe: tuple[Card, ...] = ()
    """Known cards that this could be, after an unseen pass or discard lost track of them."""
    sure_in: int | None = None
    """The street in which it was passed here or shown, and so is not among any unseen cards."""

    @property
    def ref(self) -> str:
        """How an event names this card."""
        return f"{self.face}#{self.tags[0]}" if self.tags else self.face


class Spot(Struct, frozen=True, gc=False):
    """Where cards lie: in front of a player, or at a place."""

    player: str | None = None
    place: str | None = None


class Layout(Struct, frozen=True, gc=False):
    spots: dict[Spot, tuple[Slot, ...]] = {}
    serials: int = 0
    out: int = 0
    """How many cards are out of the deck."""

    def of(self, player: str) -> tuple[Slot, ...]:
        return self.spots.get(Spot(player), ())

    def at(self, place: str) -> tuple[Slot, ...]:
        return self.spots.get(Spot(None, place), ())

    def of_run(self, run: int) -> tuple[Slot, ...]:
        """The cards that a later run of the board has of its own."""
        return self.at(_run_place(run))

    def everywhere(self) -> Iterator[Slot]:
        return chain.from_iterable(self.spots.values())


def source(event: CardEvent) -> Spot:
    """Where the cards that an event names lay before it."""
    if type(event) is Take:
        return Spot(event.source) if event.source else Spot(None, event.place)
    run = event.get("run")
    return Spot(event.get("player"), _run_place(run) if run else event.get("place"))


def _run_place(run: int) -> str:
    return f"run {run}"


def deal(layout: Layout, event: Deal) -> Layout:
    spot = source(event) if event.run else Spot(event.player, event.place)
    held, serial, cards = layout.spots.get(spot, ()), layout.serials, event.cards
    up, pile = event.up, event.pile
    for face, tag in map(untag, cards):
        serial += 1
        held += (Slot(serial, face, up, (tag,) if tag else (), pile),)
    return Layout({**layout.spots, spot: held}, serial, layout.out + len(cards))


def handle(layout: Layout, event: CardEvent) -> Layout:
    """Turns, shows or moves cards that are already out of the deck."""
    spot, serials, out = source(event), layout.serials, layout.out
    slots = list(layout.spots.get(spot, ()))
    if target := _target(event):
        serials = _lose_track(slots, event, serials)
    named = []
    for card, index in zip(event.cards, locate(slots, event), strict=True):
        if index is None:  # Nobody recorded its deal, so it comes off the deck now.
            serials, out = serials + 1, out + 1
            slots.append(Slot(serials, UNKNOWN, False))
            index = len(slots) - 1
        slots[index] = _learn(slots[index], card, event)
        named.append(index)

    if target is None:
        return Layout({**layout.spots, spot: tuple(slots)}, serials, out)
    spots = {**layout.spots, spot: tuple(s for i, s in enumerate(slots) if i not in named)}
    spots[target] = (*spots.get(target, ()), *(slots[index] for index in named))
    return Layout(spots, serials, out)


def shuffle_in(layout: Layout, folded: Sequence[str]) -> Layout:
    kept = {
        spot: slots
        for spot, slots in layout.spots.items()
        if spot.place != "muck" and spot.player not in folded
    }
    return Layout(kept, layout.serials, sum(map(len, kept.values())))


def locate(slots: Sequence[Slot], event: CardEvent) -> list[int | None]:
    """Which slot each named card is: by its tag, else its face, else any that it could be."""
    if by_name := _plainly_named(slots, event):
        return by_name
    if type(event) is Show and len(event.cards) == len(slots) and all(map(_is_blank, slots)):
        return list(range(len(slots)))
    up, pile = bool(event.get("up")), event.get("pile")
    moving = type(event) not in (Roll, Show)
    free = sorted(
        range(len(slots)),
        key=lambda i: (
            pile is not None and slots[i].pile != pile,
            slots[i].up != up,
            moving and slots[i].sure_in == event.street,
        ),
    )
    named = list(map(untag, event.cards))
    found: list[int | None] = [None] * len(named)

    def match(fits: Callable[[Slot, Card, int | None], bool]) -> bool:
        for position, (face, tag) in enumerate(named):
            for index in free if found[position] is None else ():
                if fits(slots[index], face, tag):
                    found[position] = index
                    free.remove(index)
                    break
        return None not in found

    if "#" in "".join(event.cards) and match(lambda slot, face, tag: tag in slot.tags):
        return found
    if isinstance(event, Roll):
        free = [i for i in free if not slots[i].up]
    elif isinstance(event, Discard) and event.up is not None:
        free = [i for i in free if slots[i].up == event.up]
    match(lambda slot, face, tag: slot.face == face and is_known(face))
    # A shown card is matched to a down card before an up card of its rank (such as "A?"), unless
    # more cards are named than there are unknown ones.
    any_side = moving or found.count(None) > sum(slots[i].face == UNKNOWN for i in free)
    match(lambda slot, face, tag: _same_rank(slot.face, face) and (any_side or not slot.up))
    match(lambda slot, face, tag: slot.face == UNKNOWN)
    match(lambda slot, face, tag: face == UNKNOWN or _same_rank(slot.face, face))
    return found


def _is_blank(slot: Slot) -> bool:
    """Whether there is nothing to tell it by from another down card that nobody saw."""
    return slot.face == UNKNOWN and not (slot.up or slot.tags or slot.pile)


def _plainly_named(slots: Sequence[Slot], event: CardEvent) -> list[int | None] | None:
    """The usual case: each card is named by its tag, or is shown by a face that only it has."""
    by_face = type(event) is Show and "#" not in "".join(event.cards)
    names = [slot.face if by_face else slot.tags and slot.ref for slot in slots]
    found: list[int | None] = []
    for card in event.cards:
        if names.count(card) != 1 or "?" in card:
            return None
        found.append(names.index(card))
    return found if len(set(found)) == len(found) else None


def _same_rank(one: Card, other: Card) -> bool:
    return one[0] == other[0] != "?" and (could_be(one, other) or could_be(other, one))


def _learn(slot: Slot, card: str, event: CardEvent) -> Slot:
    face, tag = untag(card)
    # A later mention may add to a card's face but never changes it. That way a wrong face needs
    # correcting only where the card was dealt.
    if face != slot.face and could_be(slot.face, face):
        slot = replace(slot, face=face, maybe=())
    if tag and tag not in slot.tags:
        slot = replace(slot, tags=(*slot.tags, tag))
    if isinstance(event, Show):
        return replace(slot, shown=True, sure_in=event.street, pile=event.pile or slot.pile)
    if isinstance(event, Roll):
        return replace(slot, up=True, pile=event.pile or slot.pile)
    if isinstance(event, Pass):
        return replace(slot, sure_in=event.street)
    if isinstance(event, Take) and event.up is not None:
        return replace(slot, up=event.up)
    return slot


def _lose_track(slots: list[Slot], event: CardEvent, serials: int) -> int:
    """After unseen cards leave, nobody can say which of the down cards stayed."""
    unseen = event.cards.count(UNKNOWN)
    if not unseen or event.get("up"):
        return serials
    seen = {untag(card)[0] for card in event.cards} - {UNKNOWN}
    among = [
        index
        for index, slot in enumerate(slots)
        if not slot.up and slot.sure_in != event.street and slot.face not in seen
    ]
    if len(among) > unseen:
        maybe = {face for i in among for face in (slots[i].face, *slots[i].maybe)} - {UNKNOWN}
        for index in among:
            serials += 1
            slots[index] = Slot(serials, UNKNOWN, False, maybe=tuple(sorted(maybe)))
    return serials


def _target(event: CardEvent) -> Spot | None:
    if type(event) is Pass:
        return Spot(event.to)
    if type(event) is Take:
        return Spot(event.player)
    return Spot(None, event.into) if type(event) is Discard else None
