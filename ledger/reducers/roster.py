"""The club's players: the ids that events hold, and the names that people use."""

import unicodedata
from itertools import count
from typing import NamedTuple

from ledger.errors import NotFound
from ledger.events import Event
from ledger.events.club import Join, Rename
from ledger.words import slug, suggest


class Roster(NamedTuple):
    names: dict[str, str] = {}
    """Each player's present name, by id."""
    ids: dict[str, str] = {}
    """The id behind every name a player has gone by, in folded case."""

    def name(self, player_id: str) -> str:
        return self.names.get(player_id, player_id)

    def find(self, name: str) -> str | None:
        return self.ids.get(_folded(name))

    def id(self, name: str) -> str:
        if found := self.find(name):
            return found
        raise NotFound(f'Nobody here is called "{name}".{suggest(name, self.names.values())}')

    def newcomer(self, name: str) -> Join:
        """An id that is readable in the log and safe in an address."""
        stem = slug(name) or "player"
        ids = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
        return Join(id=next(i for i in ids if i not in self.names), name=name)


def reduce_roster(roster: Roster, event: Event) -> Roster:
    match event:
        case Join(id=player, name=name) | Rename(player=player, name=name):
            return Roster({**roster.names, player: name}, {**roster.ids, _folded(name): player})
    return roster


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
