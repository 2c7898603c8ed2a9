"""Reading a written hand."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, cast

from msgspec import structs

from ledger.errors import Impossible, Malformed, Refusal
from ledger.events import parse_event
from ledger.events.hand import SHOWDOWN, Award, Start, Switch
from ledger.rules.games.game import options_of
from ledger.rules.games.rulebook import Rulebook
from ledger.rules.referee.follow import Hand, follow
from ledger.rules.referee.timeline import Moment
from ledger.values.house import House
from ledger.values.sentences import (
    say,
)
from ledger.values.words import suggest
from replays.notation.forms import DEAD
from replays.notation.header import read_house, read_options
from replays.notation.placing import Written, as_meant, unpaid
from replays.notation.sentences import Sentences
from replays.notation.tokens import Expected, Words, statements

MOST_CHARACTERS = 100_000
MOST_EVENTS = 2000

_HEADER = re.compile(r"\s*([A-Za-z]+)\s*:(.*)")
_KEYS = [
    "game",
    "players",
    "depth",
    "argued",
    "options",
    "twists",
    "said",
    "house",
    "stacks",
    "bomb",
    "dead",
    "carried",
    "lays",
    "round",
    "last",
]


def read_hand(text: str, book: Rulebook | None = None) -> Hand:
    """Reads and referees a hand. `book` adds a club's own games; the house rules are the text's."""
    book = replace(book, house=House()) if book and book.house != House() else book or Rulebook()
    written = as_meant(_statements(text, book), book)
    try:
        return _with_lines(follow([event for _, event in written], book), written)
    except Impossible as error:
        # Only a bare "paid" with no verdict to pay is refused.
        line = max((line for line, event in written if isinstance(event, Award)), default=1)
        why, hand = str(error), unpaid(written, book)
        for plain, numbered in zip(hand.flags, _with_lines(hand, written).flags, strict=True):
            if why.endswith(plain.text):
                why = why.removesuffix(plain.text) + numbered.text
                break
        raise Malformed(f"Line {line}: {why}") from None


def _with_lines(hand: Hand, written: Written) -> Hand:
    """Says where to find each move that was not due."""

    def numbered(moment: Moment) -> Moment:
        line = written[moment.given or 0][0]
        flags = (
            replace(flag, text=say("Line {}: {}", line, flag.text))
            if flag.code == "unexpected"
            else flag
            for flag in moment.flags
        )
        return structs.replace(moment, flags=tuple(flags))

    return structs.replace(hand, moments=[numbered(m) if m.flags else m for m in hand.moments])


def _statements(text: str, book: Rulebook) -> Written:
    if len(text) > MOST_CHARACTERS:
        raise Malformed(f"A hand may be at most {MOST_CHARACTERS:,} characters long.")
    header: dict[str, tuple[int, Words]] = {}
    body: list[tuple[int, Words]] = []
    for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        with _on_line(number):
            if not body and (match := _HEADER.match(line)) and match[1].lower() != "showdown":
                key = match[1].lower()
                if key not in _KEYS or key in header:
                    raise Malformed(
                        f'"{key}" is given twice.'
                        if key in header
                        else f'No heading is called "{key}".{suggest(key, _KEYS)}'
                    )
                header[key] = number, Words([t for s in statements(match[2]) for t in s.tokens])
            else:
                body += [(number, words) for words in statements(line)]
    if len(body) > MOST_EVENTS:
        raise Malformed(f"A hand may hold at most {MOST_EVENTS:,} events.")

    start = _start(header, book, body[0][0] if body else 1)
    events: Written = [(1, start)]
    sentences, street = Sentences(start.players), None
    for number, words in body:
        with _on_line(number, words):
            street = street_heading(words) or street
            if words:
                events.append((number, event := sentences.event(words, street)))
                if isinstance(event, Switch):
                    book.recipe_for(event)
    return events


@contextmanager
def _on_line(number: int, words: Words | None = None) -> Iterator[None]:
    try:
        yield
    except Expected as error:
        raise Malformed(f"Line {number}: {error.told(words)}") from None
    except Refusal as error:
        raise Malformed(f"Line {number}: {error}") from None


def street_heading(words: Words) -> int | None:
    first = words.next
    if first and not first.quoted and first.text.lower() in ("showdown", "showdown:"):
        words.position += 1
        return SHOWDOWN
    if not words.skip("street"):
        return None
    number = words.next.text.removesuffix(":") if words.next else ""
    if not (number.isdecimal() and len(number) <= 2 and 1 <= int(number) < SHOWDOWN):
        raise words.expected(f"the street's number, from 1 to {SHOWDOWN - 1}")
    words.position += 1
    return int(number)


def _start(header: dict[str, tuple[int, Words]], book: Rulebook, first_line: int) -> Start:
    for key, example in (("game", "seven-stud"), ("players", "Ann, Bob, Cy")):
        if key not in header:
            raise Malformed(f'Line {first_line}: expected "{key}: {example}" before the play.')
    fields: dict[str, Any] = {"type": "start"}

    def rest(words: Words) -> list[str]:
        return [words.take("more").text for _ in words.tokens]

    def options(words: Words) -> object:
        return read_options(words, options_of(book.lineage(fields["game"])))

    def seated() -> Sentences:
        return Sentences(fields["players"])

    def depth(words: Words) -> str:
        name = words.take("full, bets, showdown, result or free").text.lower()
        if words.skip("since"):
            fields["since"] = street_heading(words)
            if fields["since"] is None:
                raise words.expected('"street" or "showdown"')
        return name

    readers: dict[str, Callable[[Words], object]] = {
        "game": lambda words: " ".join(rest(words)),
        "players": _players,
        "depth": depth,
        "argued": _yes,
        "options": options,
        "twists": rest,
        "said": rest,
        "house": read_house,
        "stacks": lambda words: seated().pairs(words, Sentences.amount),
        "bomb": Sentences.amount,
        "carried": Sentences.amount,
        "lays": lambda words: seated().pairs(words, Sentences.number),
        "round": Sentences.number,
        "last": _yes,
    }
    for key in (key for key in _KEYS if key in header):
        number, words = header[key]
        with _on_line(number, words):
            fields |= _dead(words) if key == "dead" else {key: readers[key](words)}
            if words:
                raise words.expected("the end of the line")
            start = cast(Start, parse_event(fields))
            if key in ("options", "twists", "house"):
                book.house_for(start, book.recipe_for(start))
    with _on_line(header["game"][0]):
        recipe = book.recipe_for(start)
        start = start.but(chip=book.house_for(start, recipe).chip)
    return start.but(game=book.find(start.game)) if recipe.streets else start


def _dead(words: Words) -> dict[str, bool]:
    fields = {}
    while words:
        if words.skip("small"):
            words.skip("blind")
            said = "small-blind"
        elif not (said := next(filter(words.skip, DEAD), "")):
            raise words.expected('"small-blind" or "button"')
        fields[DEAD[said]] = True
        words.skip("and")
    return fields


def _yes(words: Words) -> bool:
    return words.take("yes or no").text.lower() in ("yes", "true")


def _players(words: Words) -> list[str]:
    names = [words.take("a name").text for _ in words.tokens]
    if len(names) < 2 or len({name.casefold() for name in names}) < len(names):
        raise Malformed(
            'Expected two or more different players. Put a name with spaces in "quotes".'
        )
    return names
