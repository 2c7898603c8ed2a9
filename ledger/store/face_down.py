"""What a viewer may know of a hand that is still being played: only the cards that are up."""

from collections.abc import Sequence

from ledger.cards import UNKNOWN, is_known
from ledger.events import Event
from ledger.events.base import untag
from ledger.events.corrections import Amendment
from ledger.events.hand import Award, CardEvent, Deal, Discard, Roll, Take, Void
from ledger.history import Entry, corrected


def hidden(entries: Sequence[Entry]) -> Sequence[Entry]:
    """One hand's entries, with every card not turned up made unknown until it is paid or void."""
    # Judged on the corrected hand, so that a down card first tapped as up is hidden again.
    events = [line.event for line in corrected(entries)]
    if any(isinstance(event, Award | Void) for event in events):
        return entries
    up = [untag(card) for event in events for card in _turned_up(event)]
    public = {(face, tag) for face, tag in up if tag or is_known(face)}
    faces = {face for face, _ in up if is_known(face)}

    def seen(card: str) -> str:
        face, tag = untag(card)
        return card if face in faces or (face, tag) in public else _back(card)

    def covered(event: Event) -> Event:
        if isinstance(event, Amendment):
            return event.but(event=covered(event.event))
        if isinstance(event, CardEvent):
            # A down card stays down even if its twin is showing, by a slip or from a second deck.
            down = isinstance(event, Deal) and not event.up
            return event.but(cards=tuple(map(_back if down else seen, event.cards)))
        return event

    return [entry._replace(event=covered(entry.event)) for entry in entries]


def _back(card: str) -> str:
    return UNKNOWN + "".join(card.partition("#")[1:])


def _turned_up(event: Event) -> Sequence[str]:
    if isinstance(event, Roll) or (isinstance(event, Deal | Take | Discard) and event.up):
        return event.cards
    return ()
