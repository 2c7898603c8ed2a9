"""The same hand under another house rule, declare or card. Nothing is stored."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, get_args

from pydantic import BaseModel, ConfigDict, Field

from ledger.errors import Impossible, Malformed
from ledger.events.base import MOST_PLAYERS, Label, untag
from ledger.events.hand import SHOWDOWN, CardEvent, Declare, HandEvent, HouseChanges, Start, Win
from ledger.rules.games.rulebook import Rulebook
from ledger.rules.referee.facts import topics
from ledger.rules.referee.follow import Hand, follow
from ledger.rules.referee.recipe import Recipe
from ledger.rules.showdown import Verdict, Way
from ledger.rules.showdown.poker_shares import Low
from ledger.values.cards import Card, is_known, parse_card
from ledger.values.checking import checked
from ledger.values.sentences import (
    Name,
    Part,
    in_parts,
    say,
)
from ledger.values.words import listed, suggest
from replays.notation.header import read_house
from replays.notation.tokens import statements
from replays.notation.writing import as_known
from replays.proof import Proof, prove

_CARD = re.compile(r"(10|[2-9TJQKAX]).", re.IGNORECASE)


class Change(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    house: HouseChanges = Field({}, description="House rules, as they might have been.")
    declares: Annotated[dict[Label, Way], Field(max_length=MOST_PLAYERS)] = Field(
        {}, description="The way that each of these players might have declared."
    )
    cards: Annotated[dict[Label, Label], Field(max_length=52)] = Field(
        {}, description="Another card for one that was seen. If both were seen, they trade places."
    )


@dataclass(frozen=True)
class WhatIf:
    outcome: str
    """What the change would have done to each player's money."""
    payouts: dict[str, int] | None
    verdict: Verdict | None
    proof: Proof
    outcome_parts: list[Part] = in_parts("outcome")
    """`outcome` as parts."""


def rules_that_count(recipe: Recipe) -> list[str]:
    """The house rules, besides the smallest chip, that could change this game's verdict."""
    changes, scoring = topics(recipe), recipe.scoring
    lows = any(isinstance(share, Low) and not share.rule for share in scoring.shares)
    wilds = bool(scoring.wild or changes or recipe.triggers or recipe.moves_up_cards)
    return [
        *["low"] * (lows or "direction" in changes),
        *["both_may_tie", "backing_in"] * (recipe.declare == "both"),
        *["natural_wins", "double_ace_flush", "lowest_ace_high"] * wilds,
    ]


def read_change(settings: Sequence[str], hand: Hand) -> Change:
    """Reads "Ann=low", "Kh=As" and house rules written as in a hand's heading."""
    change: dict[str, dict[str, object]] = {"house": {}, "declares": {}, "cards": {}}
    players = {player.casefold(): player for player in hand.table.players}
    for setting in settings:
        this, _, that = setting.rpartition("=")
        if not (this and that):
            raise Malformed(f'Expected low=ace-to-five, Ann=low or Kh=As, not "{setting[:40]}".')
        if this.casefold() in players and that in get_args(Way):
            change["declares"][players[this.casefold()]] = that
        elif _CARD.fullmatch(this):
            change["cards"][this] = that
        elif that in get_args(Way):
            raise Impossible(f"{this} was not in this hand.{suggest(this, players.values())}")
        else:
            for words in statements(setting):
                change["house"] |= read_house(words)
    return checked(Change, change)


def what_if(hand: Hand, change: Change, book: Rulebook) -> WhatIf:
    other = follow(_changed_events(hand, change), book)
    for flag in other.flags:
        if flag.code == "duplicate_card" and flag.code not in {each.code for each in hand.flags}:
            raise Impossible(f"One deck could not have dealt that. {flag.text}")
    proof = prove(other)
    if not other.verdict:
        proof = replace(proof, headline="The winner would depend on what was not recorded.")
    # What was paid, and who acted when, belong to the hand as it really was.
    sections = [s for s in proof.sections if s.topic in ("pot", "declare", "wild", "rules")]
    payouts = other.verdict.payouts if other.verdict else None
    return WhatIf(_outcome(hand, other), payouts, other.verdict, Proof(proof.headline, sections))


def _changed_events(hand: Hand, change: Change) -> list[HandEvent]:
    swaps = _swaps(hand, change)
    for player in change.declares:
        if player not in hand.table.live:
            raise Impossible(f"{player} was not in at the end.{suggest(player, hand.table.live)}")
    if change.declares and hand.recipe.declare == "no":
        raise Impossible(f"{hand.recipe.name} has no declare.")
    if "both" in change.declares.values() and hand.recipe.declare != "both":
        raise Impossible(f'"Both" cannot be declared in {hand.recipe.name}.')

    events: list[HandEvent] = []
    for moment in sorted(hand.moments, key=lambda moment: moment.given or 0):
        event = as_known(moment)
        # Winners that the table named were the winners of the real hand.
        if moment.given is None or isinstance(event, Win):
            continue
        if isinstance(event, Start):
            event = event.but(rules=None, house=dict(hand.house.changed(change.house)))
        elif isinstance(event, Declare):
            event = event.but(way=change.declares.get(event.player, event.way))
        elif isinstance(event, CardEvent):
            cards = (swaps.get(untag(card)[0], card[:2]) + card[2:] for card in event.cards)
            event = event.but(cards=tuple(cards))
        events.append(event)
    unsaid = {p: way for p, way in change.declares.items() if p not in hand.table.declares}
    return [*events, *(Declare(street=SHOWDOWN, player=p, way=way) for p, way in unsaid.items())]


def _swaps(hand: Hand, change: Change) -> dict[Card, Card]:
    seen = {slot.face for moment in hand.moments for slot in moment.table.cards.everywhere()}
    faces = {face: face for face in seen if is_known(face)}
    asked: dict[Card, Card] = {}
    for was, instead in change.cards.items():
        old, new = parse_card(was), parse_card(instead)
        if asked.setdefault(new, old) != old:
            raise Impossible(f"{new} cannot take the place of both {asked[new]} and {old}.")
        if old not in faces:
            raise Impossible(f"{old} was not seen in this hand.")
        if new not in hand.recipe.scoring.deck:
            raise Impossible(f"{new} is not a card of this game's deck.")
        faces = {card: faces[old] if now == new else now for card, now in faces.items()}
        faces[old] = new
    return faces


def _outcome(hand: Hand, other: Hand) -> str:
    if not other.verdict:
        return "It cannot be said."
    real = hand.verdict.payouts if hand.verdict else hand.table.chips.payouts
    money, instead = hand.house.money, other.verdict.payouts
    moved = [
        say("{} {} instead of {}", Name(player), money(would), money(did))
        for player in hand.table.players
        if (would := instead.get(player, 0)) != (did := real.get(player, 0))
    ]
    return say("It would have paid {}.", listed(moved)) if moved else "It would have paid the same."
