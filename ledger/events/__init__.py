"""Everything that can be written in the log, and how it is read from JSON."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Annotated, Any, TypeAlias, get_args

from pydantic import Field, TypeAdapter, ValidationError

from ledger.errors import Malformed
from ledger.events.base import Event
from ledger.events.club import AnyClubEvent
from ledger.events.corrections import AnyCorrection
from ledger.events.hand import AnyHandEvent
from ledger.events.night import AnyNightEvent
from ledger.events.rules import AnyRulesEvent
from ledger.words import faults, suggest

__all__ = [
    "FORMAT",
    "KINDS",
    "Event",
    "InClub",
    "InNight",
    "load_event",
    "load_for_money",
    "parse_event",
]

FORMAT = 1
"""The version of the events' stored form, kept beside each one."""

InNight: TypeAlias = AnyNightEvent | AnyHandEvent | AnyCorrection
InClub: TypeAlias = AnyClubEvent | AnyRulesEvent

KINDS: dict[str, type[Event]] = {
    kind.model_fields["type"].default: kind for kind in get_args(InNight | InClub)
}


def parse_event(data: Any) -> Event:
    """Checks what a caller sent, and says what is wrong with it."""
    if isinstance(data, Event):
        return data
    if not isinstance(data, Mapping) or not isinstance(data.get("type"), str):
        raise Malformed('An event is an object with a "type", such as {"type": "buy_in", ...}.')
    kind = KINDS.get(data["type"])
    if kind is None:
        raise Malformed(f'No event is called "{data["type"][:40]}".{suggest(data["type"], KINDS)}')
    try:
        return kind.model_validate(dict(data))
    except ValidationError as error:
        raise Malformed(f"In this {data['type']}, {faults(error).rstrip('.')}.") from None


def load_event(body: str) -> Event:
    """Reads an event as it was stored."""
    return _stored().validate_json(body)


def load_for_money(body: str) -> Event:
    """Reads an event without its hand's number or its cards, on which no money depends.

    What is left recurs hand after hand, so it is nearly always read already.
    """
    if not (found := _OF_A_HAND.match(body)) or len(body) > 200:
        return load_event(body)
    kind, street, cards = found.groups()
    return _recurring(kind, street, cards is not None, body[found.end() :])


@lru_cache(maxsize=16_384)
def _recurring(kind: str, street: str, cards: bool, rest: str) -> Event:
    return load_event(kind + street + (',"cards":["??"]' if cards else "") + rest)


_OF_A_HAND = re.compile(r'(\{"type":"\w+"),"hand":\d+(,"street":\d+)(,"cards":\[[^]]*])?')


@cache
def _stored() -> TypeAdapter[Event]:
    return TypeAdapter(Annotated[InNight | InClub, Field(discriminator="type")])
