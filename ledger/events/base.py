"""What every event has in common, and the kinds of value that events hold."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints
from pydantic_core import to_json

from ledger.events.stamp import UNSTAMPED, Stamp
from ledger.values.cards import Card, parse_card

MOST_PLAYERS = 23
"""In one hand: as many as one deck can deal hold'em to."""


@lru_cache(maxsize=4096)
def untag(card: str) -> tuple[Card, int | None]:
    """Splits "Kh#7" into its face and the tag that names that very card through any correction."""
    face, _, tag = card.partition("#")
    return face, int(tag) if tag else None


@lru_cache(maxsize=4096)
def _tidy_card(text: str) -> str:
    face, tagged, tag = text.partition("#")
    if tagged and not (tag.isascii() and tag.isdigit()):
        raise ValueError(f'"{text}" is not a card. Only a number may follow the #')
    return parse_card(face) + tagged + tag


_ONE_LINE = r"^[^\x00-\x1f\x7f-\x9f\u2028\u2029]+$"
Label = Annotated[str, StringConstraints(strip_whitespace=True, max_length=80, pattern=_ONE_LINE)]
Player: TypeAlias = Label
Text = Annotated[str, StringConstraints(max_length=10_000, pattern=r"^[^\x00]*$")]
Number = Annotated[int, Field(strict=True, ge=1, le=10**9)]
Count = Annotated[int, Field(strict=True, ge=0, le=10**6)]
Yes = Annotated[bool, Field(strict=True)]
Digest = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{16}$")]
Cards = Annotated[
    tuple[Annotated[str, StringConstraints(max_length=12), AfterValidator(_tidy_card)], ...],
    Field(min_length=1, max_length=52),
]
Players = Annotated[tuple[Player, ...], Field(max_length=MOST_PLAYERS)]
Place = Literal["board", "centre", "turned", "ghost", "muck"]

# A field with one of these names holds a player, several, or a table keyed by player.
_PLAYER_FIELDS = frozenset(
    [
        "player",
        "players",
        "to",
        "source",
        "target_player",
        "beside",
        "dealer",
        "banker",
        "keeper",
        "author",
        "winners",
        "out",
        "payouts",
        "stacks",
        "lays",
    ]
)


_new = object.__new__
_put_fields, _put_given, _put_extra, _put_private = (
    vars(BaseModel)[slot].__set__
    for slot in (
        "__dict__",
        "__pydantic_fields_set__",
        "__pydantic_extra__",
        "__pydantic_private__",
    )
)


def _type_is_required(schema: dict[str, Any]) -> None:
    schema["required"] = ["type", *schema.get("required", ())]


class Event(BaseModel):
    """Something that happened. A field at its default is not stored, so defaults never change."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, json_schema_extra=_type_is_required
    )

    type: str

    @classmethod
    def unchecked(cls, **fields: Any) -> Self:
        """For events that pokerlog makes itself. They are checked when they are stored."""
        event: Self = _blank(cls).but(**fields)
        return event

    @classmethod
    def as_stored(cls, fields: dict[str, Any]) -> Self:
        """As `model_construct` would make it, which is too slow for reading years of events."""
        event: Self = _blank(cls).but(**fields)
        _put_given(event, set(fields))
        return event

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed, unchecked.

        Unlike `model_copy`, its `model_fields_set` still names only what the caller gave.
        """
        # Several times quicker than pydantic's own copy, and a tap makes hundreds.
        changed = _new(type(self))
        _put_fields(changed, self.__dict__ | changes)
        _put_given(changed, self.__pydantic_fields_set__)
        _put_extra(changed, None)
        _put_private(changed, None)
        return changed

    def get(self, field: str, otherwise: Any = None) -> Any:
        """Reads a field that only some events have. It is quicker than `getattr` with a default."""
        return self.__dict__.get(field, otherwise)

    def named(self) -> Iterator[str]:
        """Every player this event mentions."""
        for field in _player_fields(type(self)):
            value = getattr(self, field)
            if isinstance(value, str):
                yield value
            elif value:
                yield from value

    def renamed(self, name: Callable[[str], str]) -> Self:
        """The same event with each player swapped: names for ids, or ids for names."""
        changes: dict[str, object] = {}
        for field in _player_fields(type(self)):
            value = getattr(self, field)
            if isinstance(value, str):
                changes[field] = name(value)
            elif isinstance(value, tuple):
                changes[field] = tuple(map(name, value))
            elif value:
                changes[field] = {name(player): each for player, each in value.items()}
        return self.but(**changes) if changes else self

    def data(self) -> dict[str, Any]:
        """As plain JSON values, without the fields that are at their defaults."""
        fields = self.__pydantic_serializer__.to_python(self, mode="json", exclude_defaults=True)
        return {"type": self.type, **fields}

    def stored(self, stamp: Stamp = UNSTAMPED) -> str:
        stamped = {} if stamp is UNSTAMPED or stamp == UNSTAMPED else {"stamp": stamp.data()}
        return to_json(self.data() | stamped).decode()


@cache
def _player_fields(kind: type[Event]) -> tuple[str, ...]:
    return tuple(field for field in kind.model_fields if field in _PLAYER_FIELDS)


@cache
def _blank(kind: type[Event]) -> Any:
    required: dict[str, Any] = {
        name: None for name, field in kind.model_fields.items() if field.is_required()
    }
    return kind.model_construct(set(), **required)
