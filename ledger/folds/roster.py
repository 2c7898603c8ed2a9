"""The club's players: the ids that events hold, and the names that people use."""

import datetime as dt
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from ledger.errors import NotFound
from ledger.events import Event
from ledger.events.club import Alias, FreshStart, Join, Merge, Rename, Unmerge
from ledger.values.words import slug, suggest, visible


class Roster(NamedTuple):
    names: dict[str, str] = {}
    """Each player's present name, by id. Someone merged into another is not here."""
    known: dict[str, tuple[str, str]] = {}
    """Every name ever used, in folded case: the id it was given to, and how it was spelt."""
    merged: dict[str, tuple[str, str]] = {}
    """For each id merged away, the id it went into and the name it had."""
    fresh: dict[str | None, dt.date | None] = {}
    """Where running totals start: a player's own, or under None, everyone's."""
    enrolled: frozenset[str] = frozenset()
    """Added by hand, so they are listed even before their first night."""

    def main(self, player_id: str) -> str:
        """The id that a stored one now stands for."""
        while player_id in self.merged:
            player_id = self.merged[player_id][0]
        return player_id

    def stored_ids(self, player_id: str) -> list[str]:
        """Every id under which this player's events may be stored."""
        return [player_id, *(old for old in self.merged if self.main(old) == player_id)]

    def name(self, player_id: str) -> str:
        return self.names.get(self.main(player_id), player_id)

    def other_names(self) -> dict[str, list[str]]:
        """What else each player has been called."""
        others: dict[str, list[str]] = {player: [] for player in self.names}
        for owner, name in self.known.values():
            if name != self.name(owner):
                others[self.main(owner)].append(name)
        return others

    def first_owner(self, name: str) -> str | None:
        """The id that a name was given to, whatever has been merged since."""
        found = self.known.get(folded(name)) or self.known.get(folded(visible(name)))
        return found[0] if found else None

    def find(self, name: str) -> str | None:
        found = self.first_owner(name)
        return found and self.main(found)

    def id(self, name: str, used: Iterable[str] = ()) -> str:
        """The id to store for a name. Of a merged player's ids, one in `used` is preferred."""
        if found := self.find(name):
            return next((old for old in used if self.main(old) == found), found)
        raise NotFound(f'Nobody here is called "{name}".{suggest(name, self.names.values())}')

    def resolve(self, id_or_name: str) -> str:
        return self.main(id_or_name) if self.main(id_or_name) in self.names else self.id(id_or_name)

    def counted_from(self, player_id: str) -> dt.date | None:
        return self.fresh.get(player_id, self.fresh.get(None))

    def newcomer(self, name: str) -> Join:
        """An id that is readable in the log and safe in an address."""
        stem = slug(name) or "player"
        ids = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
        free = (i for i in ids if i not in self.names and i not in self.merged)
        return Join(id=next(free), name=name)


def reduce_roster(roster: Roster, event: Event) -> Roster:
    match event:
        case Join(id=player, name=name) | Rename(player=player, name=name):
            if isinstance(event, Join) and not event.by_sitting:
                roster = roster._replace(enrolled=roster.enrolled | {player})
            return _also(roster, player, name)._replace(names={**roster.names, player: name})
        case Alias():
            return _also(roster, event.player, event.name)
        case Merge(player=old, to=kept) if old != kept and {old, kept} <= roster.names.keys():
            names = {player: name for player, name in roster.names.items() if player != old}
            merged = {**roster.merged, old: (kept, roster.names[old])}
            return roster._replace(names=names, merged=merged)
        case Unmerge() if (back := roster.first_owner(event.name)) in roster.merged:
            assert back is not None
            merged = {player: into for player, into in roster.merged.items() if player != back}
            names = {**roster.names, back: roster.merged[back][1]}
            return roster._replace(names=names, merged=merged)
        case FreshStart():
            others = roster.fresh if event.player else {}
            return roster._replace(fresh={**others, event.player: event.date})
    return roster


def _also(roster: Roster, player: str, name: str) -> Roster:
    return roster._replace(known={**roster.known, folded(name): (player, name)})


@lru_cache(maxsize=1024)
def folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
