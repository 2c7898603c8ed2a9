"""A game as it is written down: a base, twists, changes of its own, and options."""

import hashlib
import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from string import Template
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StrictBool, ValidationError, model_validator

from ledger.errors import Malformed
from ledger.events.base import Label
from ledger.games.recipe import Phrase, Phrases, Recipe, Seats
from ledger.house import Cents, House
from ledger.words import faults, listed, slug, suggest

MOST_RECIPE_BYTES = 20_000
Setting = bool | int | str


class Twist(BaseModel):
    """Changes to a game. `wild` and `on` add to what is there; everything else replaces it."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    about: Annotated[str, Field(max_length=2000)] = ""
    twists: Phrases = ()
    min_players: Seats | None = None
    max_players: Seats | None = None
    streets: Phrases | None = None
    street: Annotated[dict[Annotated[int, Field(ge=1)], Phrase], Field(max_length=20)] = {}
    up: Phrase | None = None
    last_card: Phrase | None = None
    then: Phrases | None = None
    on: Phrases = ()
    wild: Phrases = ()
    shares: Phrases | None = None
    use: Phrase | None = None
    declare: Literal["no", "either", "both"] | None = None
    winner: Literal["best", "second-best", "top-two", "best-and-partner"] | None = None
    opens: Literal["house", "showing"] | None = None
    series: Phrase | None = None
    lowest_card: Phrase | None = None
    house: Annotated[dict[str, Any], Field(max_length=40)] = {}

    @model_validator(mode="before")
    @classmethod
    def _no_unknown_fields(cls, data: Any) -> Any:
        for name in data.keys() - cls.model_fields.keys() if isinstance(data, dict) else ():
            raise ValueError(
                f"{name}: a recipe has no such field.{suggest(name, cls.model_fields)}"
            )
        return data


class Game(Twist):
    name: Label
    also: Annotated[tuple[Label, ...], Field(max_length=10)] = ()
    origin: Label = "This table"
    base: Label | None = None
    options: Annotated[
        dict[
            Annotated[str, Field(pattern="^[a-z][a-z_]*$", max_length=30)],
            StrictBool | Cents | Annotated[tuple[Label, ...], Field(min_length=1, max_length=20)],
        ],
        Field(max_length=20),
    ] = {}
    when: Annotated[dict[Label, dict[Label, Twist]], Field(max_length=20)] = {}

    @classmethod
    def read(cls, source: str | Mapping[str, Any]) -> Self:
        """Reads a recipe from TOML, or from the same fields as data."""
        if isinstance(source, str) and len(source) > MOST_RECIPE_BYTES:
            raise Malformed(f"A recipe may be at most {MOST_RECIPE_BYTES:,} characters long.")
        try:
            data = tomllib.loads(source) if isinstance(source, str) else dict(source)
        except (ValueError, RecursionError) as error:
            raise Malformed(f"The recipe is not TOML: {error}.") from None
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise Malformed(_sentence(error)) from None


def lineage(game: Game, find: Callable[[str], Game]) -> list[Game]:
    """A game's bases and then the game itself."""
    games = [game]
    while base := games[0].base:
        if len(games) > 8:
            raise Malformed(f'base: "{game.name}" is based on itself, or on too many games.')
        games.insert(0, find(base))
    return games


def options_of(games: Sequence[Game]) -> dict[str, bool | int | tuple[str, ...]]:
    """Each option's default: yes or no, a price, or its choices with the default first."""
    return {name: default for game in games for name, default in game.options.items()}


def cook(
    games: Sequence[Game],
    chosen: Mapping[str, Setting],
    twists: Sequence[str],
    find_twist: Callable[[str], Twist],
) -> Recipe:
    """Works a game's bases, twists and options into one flat recipe."""
    settings = _settings(games, chosen)
    fields: dict[str, Any] = {"street": {}, "on": (), "wild": (), "house": {}}

    def work_in(twist: Twist, depth: int = 0) -> None:
        for name in twist.twists if depth < 5 else ():
            work_in(find_twist(name), depth + 1)
        if twist.streets:  # New streets leave nothing for a base's changes to the old ones to mean.
            fields.update(street={}, up=None, last_card=None, then=None)
        for name in Twist.model_fields.keys() - {"about", "twists"}:
            value = getattr(twist, name)
            if name in ("on", "wild"):
                fields[name] = tuple(dict.fromkeys((*fields[name], *value)))
            elif name in ("street", "house"):
                fields[name] = fields[name] | value
            elif value is not None:
                fields[name] = value

    for game in games:
        work_in(game)
        for option, cases in game.when.items():
            if option not in settings:
                raise Malformed(f'when: there is no option "{option}".{suggest(option, settings)}')
            if twist := cases.get(settings[option]):
                work_in(twist)
    for name in twists:
        work_in(find_twist(name))

    if fields.get("declare", "no") != "no" and fields.get("shares", ("high",)) in (
        ("high",),
        ("low",),
    ):
        fields["shares"] = ("high", "low")
    fields["streets"] = _streets(fields)
    House().changed(fields["house"])
    flat = {name: _filled(fields[name], settings) for name in fields.keys() & Recipe.model_fields}
    try:
        return Recipe(name=games[-1].name, **flat)
    except ValidationError as error:
        raise Malformed(_sentence(error)) from None


def _settings(games: Sequence[Game], chosen: Mapping[str, Setting]) -> dict[str, str]:
    options = options_of(games)
    settings = {}
    for name in chosen.keys() - options.keys():
        raise Malformed(f'{games[-1].name} has no option "{name}".{suggest(name, options)}')
    for name, default in options.items():
        value = chosen.get(name, default[0] if isinstance(default, tuple) else default)
        settings[name] = text = str(value).lower() if isinstance(value, bool) else str(value)
        if isinstance(default, bool | tuple):
            allowed = default if isinstance(default, tuple) else ("true", "false")
            if text not in allowed:
                raise Malformed(f'The option "{name}" is {listed(allowed, "or")}, not {text}.')
        elif not (text.isascii() and text.isdigit()):
            raise Malformed(f'The option "{name}" is a price in cents, not {text}.')
    return settings


def _streets(fields: dict[str, Any]) -> tuple[str, ...]:
    if not fields.get("streets"):
        raise Malformed('streets: a game needs streets, or a base such as base = "seven-stud".')
    streets = [[step.strip() for step in street.split(",")] for street in fields["streets"]]
    if last_card := fields["last_card"]:
        streets[-1][0] = last_card
    if up := fields["up"]:
        streets = [[up if step == "up" else step for step in street] for street in streets]
    for number, street in fields["street"].items():
        if number > len(streets):
            raise Malformed(f"street: there is no street {number}, only {len(streets)}.")
        streets[number - 1] = [street]
    flat = [*map(", ".join, streets), *(fields["then"] or ())]
    # Cards dealt down one after another are one deal, however they come to be recorded.
    flat = [
        re.sub(r"\bdown (\d), down,", lambda m: f"down {int(m[1]) + 1},", each) for each in flat
    ]
    if fields.get("declare", "no") != "no" and not any("declare" in street for street in flat):
        flat.append("declare")
    return tuple(flat)


def _filled(value: Any, settings: Mapping[str, str]) -> Any:
    if isinstance(value, tuple):
        return tuple(_filled(each, settings) for each in value)
    try:
        return Template(value).substitute(settings) if isinstance(value, str) else value
    except (KeyError, ValueError):
        raise Malformed(f'In "{value}", a $ must be followed by the name of an option.') from None


def _sentence(error: ValidationError) -> str:
    text = faults(error)
    return text if text.endswith((".", "?")) else text + "."


def game_id(name: str) -> str:
    return slug(name) or "game-" + hashlib.sha256(name.encode()).hexdigest()[:6]
