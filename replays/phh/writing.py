"""Writing a hand as PHH, or saying why PHH cannot tell it."""

import datetime as dt
import json
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from ledger.errors import Impossible
from ledger.events import hand as e
from ledger.events.base import untag
from ledger.events.hand import SHOWDOWN
from ledger.rules.referee.follow import Hand
from ledger.rules.referee.recipe import Recipe
from ledger.rules.referee.stakes import blinds_due
from ledger.rules.referee.timeline import Moment
from ledger.rules.showdown.poker_shares import Low
from replays.notation.writing import as_known, statement
from replays.phh.replaying import read_phh
from replays.phh.variants import VARIANTS, built_in

MOST_LIMIT_BETS = 4
_NEGATIVE_BLIND = (
    "# A negative blind is a live post from outside the blinds, as PokerKit reads it.\n"
    "# The PHH specification allows no negative blind, so other readers may refuse this hand.\n"
)
_TOLD = (
    *(e.Start, e.Ante, e.Turn, e.Deal, e.Discard, e.Decline),
    *(e.Runs, e.Show, e.Award, e.Shuffle, e.Done),
)


def write_phh(hand: Hand, date: dt.date | None = None) -> str:
    """The hand as a .phh. It is read back first, so what is written replays as it was played."""
    code = _variant(hand)
    for event in (moment.event for moment in hand.moments):
        if not isinstance(event, _TOLD) and not _is_dead_ante(event):
            raise _cannot(f'it has no action for "{statement(event, hand.house)}"')
    text = _Writer(hand, code).text(date)
    return _checked_by_replay(hand, next(read_phh(text)).played) + text


def _cannot(why: str) -> Impossible:
    return Impossible(f"PHH cannot tell this hand: {why.rstrip('.')}.")


def _is_dead_ante(event: e.HandEvent) -> bool:
    return isinstance(event, e.Pay) and event.purpose == "ante" and not event.to


def _rules(recipe: Recipe) -> object:
    return recipe.plan, recipe.scoring, recipe.on, recipe.series


def _variant(hand: Hand) -> str:
    house, recipe = hand.house, hand.recipe
    codes = [
        code
        for code, variant in VARIANTS.items()
        if _rules(built_in().recipe(variant.game, variant.options)) == _rules(recipe)
    ]
    if not codes:
        raise _cannot(f"{recipe.name}, as played here, is not one of its 11 casino games")
    if lacking := _lacking(hand):
        raise _cannot(f"it needs every action, and {lacking}")
    if hand.start.bomb:
        raise _cannot("it cannot leave out the first betting round, as a bomb pot does")
    if hand.start.carried:
        raise _cannot("it cannot carry a pot in from an earlier hand")
    lows = [share for share in recipe.scoring.shares if isinstance(share, Low) and not share.rule]
    if lows and house.low != "ace-to-five":
        raise _cannot(f"its low is ace-to-five, and this hand's was {house.low}")
    code = next((code for code in codes if VARIANTS[code].limit == house.limit), codes[-1])
    if VARIANTS[code].deal == "stud" and not 0 < house.bring_in < house.min_bet:
        raise _cannot("its stud games open with a bring-in that is less than a bet")
    bets = Counter(m.event.street for m in hand.moments if isinstance(m.event, e.Bet | e.Raise))
    if VARIANTS[code].limit == "fixed" and max(bets.values(), default=0) > MOST_LIMIT_BETS:
        raise _cannot(f"its readers allow {MOST_LIMIT_BETS} bets and raises in a limit round")
    return code


def _lacking(hand: Hand) -> str | None:
    """What PHH would have to make up, since it cannot mark anything as inferred."""
    start = hand.start
    if start.depth != "full":
        kept = {"bets": "bets were", "showdown": "showdown was"}.get(start.depth, "result was")
        return f"only the {kept} recorded"
    if start.since:
        return "only part of the hand was recorded in full"
    if any(m.origin == "inferred" and isinstance(m.event, e.Bet | e.Raise) for m in hand.moments):
        return "a round was recorded whole, without who bet"
    if any(moment.event.get("unrecorded") for moment in hand.moments):
        return "a draw was not counted"
    return "the pot was not counted" if hand.table.uncounted else None


def _checked_by_replay(hand: Hand, again: Hand) -> str:
    """Refuses what casino rules would play or pay otherwise. Returns a comment on any odd chip."""
    if _turns(hand) != _turns(again):
        raise _cannot("its players act in casino order, and these acted in another")
    if flags := [flag for flag in again.flags if flag.code != "table_size"]:
        raise _cannot(f"it allows only regular casino play. {flags[0].text}")
    if hand.status != "paid":
        return ""
    ours, theirs = hand.table.nets, again.table.nets
    apart = max(abs(ours[player] - theirs[player]) for player in ours)
    pots = hand.verdict.pots if hand.verdict else ()
    splits = sum(len(portion.payouts) for pot in pots for portion in pot.portions) - len(pots)
    if again.status != "paid" or apart > splits * hand.house.chip:
        raise _cannot("it pays by the cards alone, and they do not lead to what was paid")
    return "# At the table the pot was split in whole chips, no finer.\n" if apart else ""


def _turns(hand: Hand) -> list[tuple[int | None, str]]:
    turns = (m.event for m in hand.moments if isinstance(m.event, e.Turn))
    return [(turn.street, turn.player) for turn in turns if turn.street != SHOWDOWN]


class _Writer:
    def __init__(self, hand: Hand, code: str) -> None:
        self.hand, self.code, self.variant = hand, code, VARIANTS[code]
        self.players = hand.start.players
        self.seats = {player: f"p{number}" for number, player in enumerate(self.players, 1)}

    def amount(self, cents: int) -> str:
        whole, part = divmod(abs(cents), 100)
        in_cents = part or self.hand.house.chip % 100
        return f"{'-' if cents < 0 else ''}{whole}" + (f".{part:02}" if in_cents else "")

    def by_seat(self, amounts: dict[str, int]) -> str:
        order = self.players[::-1] if len(self.players) == 2 else self.players
        return f"[{', '.join(self.amount(amounts.get(player, 0)) for player in order)}]"

    def text(self, date: dt.date | None) -> str:
        house, chips = self.hand.house, self.hand.table.chips
        antes = dict.fromkeys(self.players, house.ante) | {
            player: ante
            for player, ante in (chips.dead or chips.antes).items()
            if not house.ante or player not in chips.all_in
        }
        stacks = {p: chips.put_in.get(p, 0) for p in chips.all_in} | self.hand.start.stacks
        starting = [self.amount(stacks[p]) if p in stacks else "inf" for p in self.players]
        fields = {
            "variant": _quoted(self.code),
            "ante_trimming_status": "false" if chips.dead else "true",
            "antes": self.by_seat(antes),
        }
        if self.variant.deal == "stud":
            fields["bring_in"] = self.amount(house.bring_in)
        else:
            fields["blinds_or_straddles"] = self.by_seat(self.blinds())
        if self.variant.limit == "fixed":
            fields["small_bet"] = self.amount(house.min_bet)
            fields["big_bet"] = self.amount(house.max_bet)
        else:
            fields["min_bet"] = self.amount(house.min_bet)
        fields["starting_stacks"] = f"[{', '.join(starting)}]"
        fields["actions"] = "[\n" + "".join(f'  "{action}",\n' for action in self.actions()) + "]"
        fields["players"] = f"[{', '.join(map(_quoted, self.players))}]"
        if house.currency:
            fields["currency_symbol"] = _quoted(house.currency)
        if date:
            fields.update(day=str(date.day), month=str(date.month), year=str(date.year))
        note = _NEGATIVE_BLIND if "-" in fields.get("blinds_or_straddles", "") else ""
        return note + "".join(f"{name} = {value}\n" for name, value in fields.items())

    def blinds(self) -> dict[str, int]:
        blinds = blinds_due(self.hand.start, self.hand.house)
        for post in (m.event for m in self.hand.moments if isinstance(m.event, e.Post)):
            if post.blind == "straddle":
                blinds[post.player] = post.amount
            elif not blinds.get(post.player):
                blinds[post.player] = -post.amount
            elif not (post.all_in or post.blind):
                blinds[post.player] = post.amount
        if not any(blinds.values()) and not any(self.hand.table.chips.antes.values()):
            raise _cannot("it needs an ante or a blind")
        return blinds

    def actions(self) -> Iterator[str]:
        for street, moments in groupby(self.hand.moments, key=lambda m: m.event.street):
            if street != SHOWDOWN:
                yield from self.street(list(moments))
        table = self.hand.table
        last = [m.event for m in self.hand.moments if m.event.street == SHOWDOWN]
        mucked = [event.player for event in last if isinstance(event, e.Fold)]
        for run in range(2, e.MOST_RUNS + 1):
            faces = [slot.face for slot in table.cards.of_run(run)]
            # A whole board begins with a flop, and every other card is dealt alone.
            flop = ["".join(faces[:3])] if len(faces) > 2 else []
            yield from (f"d db {cards}" for cards in (*flop, *faces[3 * len(flop) :]))
        if self.hand.street == SHOWDOWN and len(table.live) + len(mucked) > 1:
            for player in table.live:
                cards = "".join(slot.face for slot in table.cards.of(player))
                yield f"{self.seats[player]} sm {cards}"
            yield from (f"{self.seats[player]} sm" for player in mucked)

    def street(self, moments: list[Moment]) -> Iterator[str]:
        """PHH has everyone draw, then everyone dealt to, then the betting."""
        draws, turns = [], []
        dealt: dict[str, str] = {}
        for event in map(as_known, moments):
            seat = self.seats.get(event.get("player", ""))
            cards = "".join(untag(card)[0] for card in event.get("cards", ()))
            if isinstance(event, e.Deal) and not event.run:
                to = f"dh {seat}" if seat else "db"
                dealt[to] = dealt.get(to, "") + cards
            elif isinstance(event, e.Discard | e.Decline):
                draws.append(f"{seat} sd {cards}".rstrip())
            elif isinstance(event, e.Bet | e.Raise):
                turns.append(f"{seat} cbr {self.amount(event.amount)}")
            elif isinstance(event, e.Post):
                turns += [f"{seat} pb"] if self.variant.deal == "stud" else []
            elif isinstance(event, e.Turn):
                turns.append(f"{seat} {'f' if isinstance(event, e.Fold) else 'cc'}")
        yield from (*draws, *(f"d {to} {cards}" for to, cards in dealt.items()), *turns)


def _quoted(text: str) -> str:
    # JSON's escapes are all TOML's too, and TOML also wants one for the delete character.
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
