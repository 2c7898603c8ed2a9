"""Taking in the club's own events."""

from ledger.books import Club
from ledger.errors import Impossible
from ledger.events import Event, InClub
from ledger.events.club import Join, Rename
from ledger.events.rules import AddGame, Freeze
from ledger.history import Entry
from ledger.intake.people import identified
from ledger.intake.recipes import tried_out


def take(club: Club, event: Event, now: str) -> Entry:
    if not isinstance(event, InClub):
        raise Impossible(f"A {event.type} belongs to a night, not to the club.")
    if isinstance(event, Freeze):
        raise Impossible("Rules are frozen by the ledger itself, when a hand first uses them.")
    event = identified(club, event, now)
    if isinstance(event, Join | Rename):
        owner = club.roster.find(event.name)
        if owner and not (isinstance(event, Rename) and owner == club.roster.id(event.player)):
            raise Impossible(f'"{event.name}" already means {club.roster.name(owner)}.')
    if isinstance(event, Join):
        event = club.roster.newcomer(event.name)
    if isinstance(event, AddGame):
        tried_out(club.book, event)
    return club.add(event, now)
