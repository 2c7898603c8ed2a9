"""The games and twists that come with pokerlog."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from ledger.errors import Malformed
from ledger.rules.games.game import Game, NamedTwist
from ledger.rules.games.twisting import AddsUp
from ledger.values.words import suggest

_RECIPES = files("ledger.rules.games") / "recipes"


@cache
def ids() -> tuple[str, ...]:
    names = sorted(path.name for path in _RECIPES.iterdir())
    return tuple(name.removesuffix(".toml") for name in names)


@cache
def game(game_id: str) -> Game:
    """Each is read when it is first wanted, since a hand needs only its own."""
    return Game.read((_RECIPES / f"{game_id}.toml").read_text("utf-8"))


@cache
def games() -> dict[str, Game]:
    return {game_id: game(game_id) for game_id in ids()}


@cache
def _twists_written() -> dict[str, str]:
    """Each twist's own table of the file. As with the games, a hand reads only those it needs."""
    text = (files("ledger.rules.games") / "twists.toml").read_text("utf-8")
    _, *tables = re.split(r"^\[(.+)\]$", text, flags=re.MULTILINE)
    return dict(zip(tables[::2], tables[1::2], strict=True))


@cache
def twist(name: str) -> NamedTwist:
    if name not in (written := _twists_written()):
        raise Malformed(f'twists: no twist is called "{name}".{suggest(name, written)}')
    return NamedTwist.model_validate(tomllib.loads(written[name]))


@cache
def twists() -> dict[str, NamedTwist]:
    return {name: twist(name) for name in _twists_written()}


def rules_to_add() -> dict[str, NamedTwist]:
    """The twists that change only who wins, so that one can be tried on a finished hand."""
    judged = {"about", "wild", "winner", *AddsUp.model_fields} - {"doubles_board"}
    return {name: twist for name, twist in twists().items() if twist.model_fields_set <= judged}
