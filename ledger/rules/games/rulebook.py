"""The games a club knows, its house rules today, and the frozen rules of every earlier hand."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from pydantic import BaseModel

from ledger.errors import Malformed, NotFound
from ledger.events import Event
from ledger.events.hand import Start, Switch
from ledger.events.rules import AddGame, Freeze, Prefer, SetHouse
from ledger.rules.games import library
from ledger.rules.games.cooking import cook
from ledger.rules.games.game import Game, NamedTwist, Setting, lineage
from ledger.rules.games.twisting import refuse_clashes
from ledger.rules.referee.recipe import FREE_FORM, Recipe
from ledger.values.house import PRESETS, House
from ledger.values.words import suggest

Rules = TypeVar("Rules", Recipe, House)


@dataclass(frozen=True)
class Rulebook:
    """With no arguments, the built-in games under the default house rules."""

    house: House = field(default_factory=House)
    own: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    frozen: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    preferred: Mapping[str, Prefer] = field(default_factory=dict)
    """For each game, all that the table has said of how it likes it."""
    _read: dict[object, Any] = field(default_factory=dict, repr=False, compare=False)
    """Recipes already worked out. They hold until a game is added."""

    @property
    def games(self) -> dict[str, Game]:
        if "games" not in self._read:
            own = {game_id: Game.read(recipe) for game_id, recipe in self.own.items()}
            self._read["games"] = library.games() | own
        games: dict[str, Game] = self._read["games"]
        return games

    def find(self, name: str) -> str | None:
        """A game's id, from its id or any of its names."""
        if name in library.ids() or name in self.own:
            return name
        wanted = name.casefold()
        for game_id, game in self.games.items():
            if wanted in (game_id, game.name.casefold(), *map(str.casefold, game.also)):
                return game_id
        return None

    def game(self, name: str) -> Game:
        if game_id := self.find(name):
            return self.games[game_id] if game_id in self.own else library.game(game_id)
        raise NotFound(f'No game is called "{name[:80]}".{suggest(name.lower(), self.games)}')

    def lineage(self, name: str) -> list[Game]:
        return lineage(self.game(name), self.game)

    def recipe(
        self, name: str, options: Mapping[str, Setting] | None = None, twists: Sequence[str] = ()
    ) -> Recipe:
        # Options are keyed by their repr, because a dict would treat True and 1 as the same key.
        key = (name, repr(sorted(options.items())) if options else "", *twists)
        if key not in self._read:
            self._read[key] = cook(self.lineage(name), options or {}, twists, library.twist)
        recipe: Recipe = self._read[key]
        return recipe

    def called(self, name: str, options: Mapping[str, Setting], twists: Sequence[str]) -> Recipe:
        """A recipe as a dealer calls it: two twists must both hold, unless rules pile up in it."""
        recipe = self.recipe(name, options, twists)
        if not (recipe.ending and recipe.ending.word == "add-a-rule"):
            refuse_clashes({twist: library.twist(twist) for twist in twists})
        return recipe

    def built_on(self, base: str) -> dict[str, Recipe]:
        """A game and all that descend from it, with their usual options."""
        if ("built on", base) not in self._read:
            root = self.game(base)
            kin = [game for game in self.games if any(g is root for g in self.lineage(game))]
            self._read["built on", base] = {game: self.recipe(game) for game in kin}
        recipes: dict[str, Recipe] = self._read["built on", base]
        return recipes

    @staticmethod
    def rules_to_add() -> dict[str, NamedTwist]:
        return library.rules_to_add()

    def recipe_for(self, event: Start | Switch) -> Recipe:
        if event.recipe:
            return self._thaw(event.recipe, Recipe)
        if isinstance(event, Switch):
            return self.recipe(event.game)
        if event.depth == "free" or (event.depth == "result" and not self.find(event.game)):
            return FREE_FORM.model_copy(update={"name": event.game})
        # A waiting pot must be playable, whatever twists it inherits.
        cooked = self.called if event.twists and not event.follows else self.recipe
        return cooked(event.game, event.options, event.twists)

    def house_for(self, start: Start, recipe: Recipe) -> House:
        if start.rules:
            return self._thaw(start.rules, House)
        return self.house.changed(recipe.house | start.house)

    def freeze(self, event: Start | Switch) -> tuple[Start | Switch, list[Freeze]]:
        """Ties an event to the rules in force. Returns it, and the copies not yet in the log."""
        event = event.but(recipe=None)
        recipe = self.recipe_for(event)
        copies = {"recipe": _copy(recipe)}
        if isinstance(event, Start):
            house = self.house_for(event, recipe)
            copies["rules"] = _copy(house.changed(recipe.house | event.house))
        game = event.game if not recipe.streets else self.find(event.game)
        event = event.but(game=game, **{name: copy.digest for name, copy in copies.items()})
        return event, [copy for copy in copies.values() if copy.digest not in self.frozen]

    def _thaw(self, digest: str, kind: type[Rules]) -> Rules:
        if (digest, kind) not in self._read:
            if digest not in self.frozen:
                raise Malformed(f"This ledger holds no frozen rules with the digest {digest}.")
            self._read[digest, kind] = kind.model_validate(self.frozen[digest])
        rules: Rules = self._read[digest, kind]
        return rules


def reduce_rulebook(book: Rulebook, event: Event) -> Rulebook:
    match event:
        case SetHouse():
            return replace(book, house=book.house.changed(event.base | event.changes))
        case AddGame():
            return replace(book, own={**book.own, event.id: event.recipe}, _read={})
        case Prefer():
            said = {name: value for name, value in event if value is not None}
            merged = book.preferred.get(event.game, event).but(**said)
            return replace(book, preferred={**book.preferred, event.game: merged})
        case Freeze():
            return replace(book, frozen={**book.frozen, event.digest: event.content})
    return book


def preset(name: str | None, otherwise: House) -> House:
    if name is not None and name not in PRESETS:
        raise Malformed(f'No preset is called "{name}".{suggest(name, PRESETS)}')
    return PRESETS[name] if name else otherwise


def _copy(rules: BaseModel) -> Freeze:
    content = rules.model_dump(mode="json")
    digest = hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
    return Freeze(digest=digest[:16], content=content)
