"""Replaying hands."""

from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, Any

import click

from api.terminal import (
    answer,
    db_option,
    json_option,
    ledger_to_read,
    read_text,
    rulebook,
    wants_json,
)
from ledger.errors import Malformed, Refusal

if TYPE_CHECKING:
    from ledger.rules.referee.follow import Hand
    from replays.phh import Replayed


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--example", metavar="NAME", help="A worked hand: jackdaw or jackdaw-as-printed.")
@click.option("--night", type=click.IntRange(1), help="A stored night, with --hand.")
@click.option("--hand", "number", type=click.IntRange(1), help="The hand's number in that night.")
@click.option("--verdict", "form", flag_value="verdict", help="Print only the verdict.")
@click.option("--text", "form", flag_value="text", help="Print the hand in notation, to paste.")
@click.option("--phh", "form", flag_value="phh", help="Print the hand as PHH.")
@click.option(
    "--what-if",
    "changes",
    multiple=True,
    metavar="THIS=THAT",
    help="Another house rule (low=ace-to-five), declare (Ann=low) or card (Kh=As).",
)
@db_option
@json_option
def replay(
    files: tuple[str, ...],
    example: str | None,
    night: int | None,
    number: int | None,
    form: str | None,
    changes: tuple[str, ...],
) -> None:
    """Replay a hand street by street, with the verdict. Nothing is stored.

    A FILE holds a hand in pokerlog's notation, or is a .phh or .phhs; - reads standard input.
    """
    from replays import examples
    from replays.notation import read_hand

    if not (files or example or night) or bool(night) != bool(number):
        raise click.UsageError("Give a FILE, --example NAME, or both --night and --hand.")
    hands: list[Hand | Replayed] = [read_hand(examples.example(example))] if example else []
    if night and number:
        hands.append(ledger_to_read().hand(night, number).hand)
    # All are read before any is printed, so that a refusal leaves no half an answer.
    told = [_told(each, form, changes) for each in chain(hands, *map(_read, files))]
    for count, (data, text) in enumerate(told, 1):
        answer(data, f"[{count}]\n{text}" if len(told) > 1 else text)


def _read(file: str) -> Iterator["Hand | Replayed"]:
    from replays.notation import read_hand
    from replays.phh import looks_like_phh, read_phh

    written = read_text(file)
    try:
        if file.lower().endswith((".phh", ".phhs")) or looks_like_phh(written):
            yield from read_phh(written)
        else:
            yield read_hand(written, rulebook())
    except Refusal as error:
        raise Malformed(f"{file}: {error}") from None


def _told(source: "Hand | Replayed", form: str | None, changes: tuple[str, ...]) -> tuple[Any, str]:
    """A hand's JSON, or if that was not asked for, its text."""
    from replays.notation import write_hand
    from replays.phh import Replayed, write_phh
    from replays.phh.variants import built_in
    from replays.proof import prove
    from replays.story import story
    from replays.unrecorded import pot_is_known
    from replays.what_if import read_change, what_if

    if isinstance(source, Replayed) and wants_json() and not (changes or form in ("phh", "text")):
        return source.result(), ""
    hand = source.hand if isinstance(source, Replayed) else source
    if changes:
        book = built_in() if isinstance(source, Replayed) else rulebook()
        other = what_if(hand, read_change(changes, hand), book)
        return other, f"{other.outcome}\n\n{other.proof.text()}"
    if form in ("phh", "text"):
        text = write_phh(hand) if form == "phh" else write_hand(hand, rulebook())
        return {form: text}, text.rstrip("\n")
    if not wants_json():
        return None, prove(hand).text() if form == "verdict" else story(hand)
    chips = hand.table.chips
    due = hand.verdict.payouts if hand.verdict else None
    payouts = chips.payouts if chips.ending else due or {}
    facts = {"pot": chips.pot, "payouts": payouts, "due": due, "flags": hand.flags}
    facts["uncounted"] = not pot_is_known(hand, hand.table)
    return facts | {"proof": prove(hand)}, ""
