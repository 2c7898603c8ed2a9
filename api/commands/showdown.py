"""Judging showdowns from a file."""

import click

from api.terminal import answer, db_option, json_option, read_text, rulebook
from ledger.errors import Malformed, Refusal


@click.command()
@click.argument("file")
@db_option
@json_option
def showdown(file: str) -> None:
    """Say who wins each showdown in a JSON or JSON Lines FILE, and why. Nothing is stored.

    \b
    {"game": "chicago", "players": [
      {"name": "Ann", "down": "As 2d 9c", "up": "Kh Kd 4c 7s", "staked": 135},
      {"name": "Bob", "down": "Qs Qd Qc", "up": "3h 8d Jc 5s", "staked": 135}]}
    """
    from replays.cases import judge_case, read_cases
    from replays.proof import prove_showdown

    book, verdicts = rulebook(), []
    for number, case in enumerate(read_cases(read_text(file)), 1):
        try:
            verdicts.append(judge_case(case, book))
        except Refusal as refusal:
            raise type(refusal)(f"Case {number}: {refusal}") from None
    if not verdicts:
        raise Malformed(f"{file} holds no showdown.")
    for verdict in verdicts:
        answer({"payouts": verdict.payouts}, prove_showdown(verdict, book.house).text() + "\n")
