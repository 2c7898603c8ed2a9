"""Trying out a table's own game before it is saved."""

from collections.abc import Mapping
from typing import Any

from ledger.errors import Impossible, Malformed, NotFound
from ledger.events.hand import Deal, Start
from ledger.events.rules import AddGame
from ledger.games import library
from ledger.games.game import Game, Setting, game_id, options_of
from ledger.games.rulebook import Rulebook, reduce_rulebook
from ledger.simulator import Simulator, example_players

TRIALS = 4
LONGEST_SERIES = 200


def adding(source: str | Mapping[str, Any]) -> AddGame:
    """The event that adds a game, from its recipe as TOML or as data."""
    game = Game.read(source)
    return AddGame(
        id=game_id(game.name), recipe=game.model_dump(mode="json", exclude_defaults=True)
    )


def tried_out(book: Rulebook, added: AddGame) -> None:
    """Raises unless the game, and each of the table's games built on it, can be dealt and ends."""
    if added.id in library.games():
        raise Impossible(f'"{added.id}" is a built-in game. Give yours another name.')
    name = Game.read(added.recipe).name
    if (owner := book.find(name)) not in (None, added.id):
        raise Impossible(f'name: "{name}" is already the name of {owner}.')
    book = reduce_rulebook(book, added)
    try:
        for game in book.own:
            if book.games[added.id] in book.lineage(game):
                for options in _each_option(book, game):
                    _simulate(book, game, options)
    except NotFound as error:
        raise Malformed(f"base: {error}") from None


def _each_option(book: Rulebook, game: str) -> list[dict[str, Setting]]:
    settings: list[dict[str, Setting]] = [{}]
    for name, default in options_of(book.lineage(game)).items():
        if isinstance(default, bool):
            settings.append({name: not default})
        elif isinstance(default, tuple):
            settings += [{name: choice} for choice in default[1:]]
    return settings


def _simulate(book: Rulebook, game: str, options: dict[str, Setting]) -> None:
    recipe = book.recipe(game, options)
    if not any(Deal in step.takes for street in recipe.plan for step in street):
        raise Malformed('streets: no cards are ever dealt. Begin with a step such as "down 5".')
    simulator = Simulator(game, book)
    for count in (recipe.min_players, recipe.max_players):
        start = Start(game=game, players=example_players(count), options=options)
        for trial in range(1 if options else TRIALS):
            # Nobody folds at first, so that the deck is stretched as far as it can be.
            simulator.folds = trial > 0
            try:
                hands = list(
                    simulator.series(
                        start, LONGEST_SERIES if not trial and not options else 2, stop=False
                    )
                )
            except Impossible as error:
                raise Malformed(f"streets: this game cannot end. {error}") from None
            if any(flag.code == "short_deck" for hand in hands for flag in hand.flags):
                raise Malformed(
                    f"max_players: one deck cannot deal this game to {count}. "
                    "Lower max_players, or deal fewer cards."
                )
            if len(hands) == LONGEST_SERIES and not any(h.table.chips.payouts for h in hands):
                raise Malformed(
                    f"series: nobody had won the pot after {LONGEST_SERIES} hands. "
                    "Add a step that can win it, such as a challenge."
                )
