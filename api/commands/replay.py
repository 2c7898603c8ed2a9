"""Replaying hands."""

import click

from api.terminal import answer, db_option, json_option, open_ledger, read_text, rulebook
from ledger.errors import Malformed


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--example", metavar="NAME", help="A worked hand: jackdaw or jackdaw-as-printed.")
@click.option("--night", type=click.IntRange(1), help="A stored night, with --hand.")
@click.option("--hand", "number", type=click.IntRange(1), help="The hand's number in that night.")
@click.option("--text", is_flag=True, help="Print the hand in notation, ready to paste.")
@db_option
@json_option
def replay(
    files: tuple[str, ...], example: str | None, night: int | None, number: int | None, text: bool
) -> None:
    """Replay a hand street by street, with the verdict. Nothing is stored.

    A FILE holds a hand in pokerlog's notation; - reads standard input.
    """
    from replays import examples
    from replays.notation import read_hand, write_hand
    from replays.story import story

    if not (files or example or night) or bool(night) != bool(number):
        raise click.UsageError("Give a FILE, --example NAME, or both --night and --hand.")
    book = rulebook()
    hands = [read_hand(examples.example(example))] if example else []
    if night and number:
        hands.append(open_ledger().hand(night, number).hand)
    for file in files:
        written = read_text(file)
        try:
            hands.append(read_hand(written, book))
        except Malformed as error:
            raise Malformed(f"{file}: {error}") from None
    for hand in hands:
        chips = hand.table.chips
        due = hand.verdict.payouts if hand.verdict else None
        payouts = chips.payouts if chips.ending else due or {}
        data = {"pot": chips.pot, "payouts": payouts, "due": due, "flags": hand.flags}
        answer(data, write_hand(hand, book) if text else story(hand))
