"""Showdowns that nobody recorded, given as the players' cards and stakes."""

import json
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from ledger.cards import RANKS, UNKNOWN, is_known, parse_cards
from ledger.checking import checked
from ledger.errors import Impossible, Malformed
from ledger.events.base import MOST_PLAYERS, Label, Yes
from ledger.events.hand import HouseChanges, Setting
from ledger.games.rulebook import Rulebook
from ledger.house import Cents, SomeCents
from ledger.showdown import Holding, Showdown, Undecided, Verdict, judge
from ledger.showdown.model import Way
from ledger.words import listed

MOST_CARDS = 13
Written = Annotated[str, Field(max_length=200)]


class Contender(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Label
    staked: Cents
    down: Written = ""
    up: Written = ""
    declare: Way | None = None
    folded: Yes = False


class Case(BaseModel):
    """Players run clockwise from the dealer's left. One in for less than another is all-in."""

    model_config = ConfigDict(frozen=True, extra="ignore")

    game: Label
    players: Annotated[list[Contender], Field(min_length=1, max_length=MOST_PLAYERS)]
    chip: SomeCents | None = None
    dead_money: Cents = 0
    board: Written = ""
    wild: Written = ""
    dead: Written = ""
    house: HouseChanges = {}
    options: dict[Label, Setting] = {}
    twists: Annotated[list[Label], Field(max_length=40)] = []


def read_cases(text: str) -> Iterator[Case]:
    """Reads one case, a list of them, or one to a line."""
    decoder, position, number = json.JSONDecoder(), 0, 0
    while position := _next_value(text, position):
        try:
            found, position = decoder.raw_decode(text, position - 1)
        except (ValueError, RecursionError) as error:
            raise Malformed(f"This is not JSON: {error}.") from None
        for data in found if isinstance(found, list) else [found]:
            number += 1
            yield parse_case(data, f"case {number}")


def parse_case(data: Any, which: str = "this case") -> Case:
    return checked(Case, data, which)


def judge_case(case: Case, book: Rulebook) -> Verdict:
    recipe = book.recipe(case.game, case.options, case.twists)
    house = book.house.changed(
        recipe.house | case.house | ({"chip": case.chip} if case.chip else {})
    )
    outcome = judge(_showdown(case), recipe.scoring, house)
    if isinstance(outcome, Undecided):
        raise Impossible(f"The winner depends on what is not given: {outcome.lacking}.")
    return outcome


def _showdown(case: Case) -> Showdown:
    live = [player for player in case.players if not player.folded]
    names = tuple(player.name for player in case.players)
    if not live or len(set(names)) < len(names):
        raise Impossible("Players need different names, and at least one must still be in.")
    board = parse_cards(case.board)
    holdings = {}
    for player in live:
        down, up = parse_cards(player.down), parse_cards(player.up)
        if max(len(down + up), len(board)) > MOST_CARDS:
            raise Impossible(f"A hand or a board holds at most {MOST_CARDS} cards.")
        holdings[player.name] = Holding(down if down or up else (UNKNOWN,) * 5, up, player.declare)
    cards = [*board, *(card for held in holdings.values() for card in held.down + held.up)]
    if twice := sorted({card for card in cards if is_known(card) and cards.count(card) > 1}):
        raise Impossible(f"{listed(twice)} cannot be on the table twice.")
    most = max(player.staked for player in live)
    return Showdown(
        players=names,
        holdings=holdings,
        staked={player.name: player.staked for player in case.players},
        all_in=frozenset(player.name for player in live if player.staked < most),
        dead_money=case.dead_money,
        board=board,
        facts={
            topic: _ranks(text)
            for topic, text in (("wild", case.wild), ("dead", case.dead))
            if text
        },
    )


def _ranks(text: str) -> str:
    ranks = "".join(text.replace(",", " ").replace("10", "T").split()).upper()
    if wrong := [rank for rank in ranks if rank not in RANKS]:
        raise Malformed(f'"{wrong[0]}" is not a rank. Expected ranks such as "7 Q".')
    return " ".join(ranks)


def _next_value(text: str, position: int) -> int:
    """One past where the next JSON value begins, or 0 at the end."""
    while position < len(text) and text[position] in " \t\r\n\ufeff":
        position += 1
    return position + 1 if position < len(text) else 0
