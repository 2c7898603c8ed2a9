"""A PHH hand's fields and actions as pokerlog's events. The referee does the rest."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from ledger.cards import UNKNOWN, Card, parse_cards
from ledger.errors import Malformed
from ledger.events import hand as e
from ledger.events.hand import SHOWDOWN, HandEvent
from ledger.referee.stakes import DEAD_ANTE
from ledger.words import faults
from replays.phh.files import Written
from replays.phh.units import Units
from replays.phh.variants import VARIANTS

_NUMBER = re.compile(r"\d[\d,]*\.?\d*(e[+-]?\d{1,3})?|\.\d+", re.ASCII | re.IGNORECASE)
_NAME = re.compile(r"[^\x00-\x1f\x7f-\x9f\u2028\u2029]{1,80}")
_SIGNS = {"USD": "$", "GBP": "£", "EUR": "€"}
_BOARD_STREETS = (2, 2, 2, 3, 4)
_STUD_CARDS = ((1, False), (1, False), (1, True), (2, True), (3, True), (4, True), (5, False))


class Translation:
    """Says in which street each action fell, and whether a `cc` was a check or a call."""

    def __init__(self, written: Written) -> None:
        self.written, self.variant = written, VARIANTS[written.variant]
        self.players = _names(written)
        self.seats = {f"p{number}": name for number, name in enumerate(self.players, 1)}
        actions = [w for action in written.actions if (w := action.partition("#")[0].split())]
        self.units = Units.fitting(_amounts(written, actions))
        self.stacks = {
            player: self.units.cents(stack)
            for player, stack in zip(self.players, written.starting_stacks, strict=True)
            if stack.is_finite()
        }
        self.events: list[HandEvent] = []
        self.street, self.board, self.wagered = 1, 0, 0
        self.totals: dict[str, int] = {}
        self.held: dict[str, list[Card]] = {player: [] for player in self.players}
        self.draws: Counter[str] = Counter()
        self.shown: dict[str, tuple[Card, ...]] = {}
        """What each player last showed, which is nothing after `sm ????`."""
        self.left = dict(self.stacks)
        words: list[str] = []
        try:
            self._begin()
            last_play = max((n for n, w in enumerate(actions) if w[1:2] != ["sm"]), default=-1)
            for number, words in enumerate(actions):
                self._act(words, showdown=number > last_play)
            self._muck_unshown()
        except (Malformed, ValidationError) as error:
            cause = f"{faults(error)}." if isinstance(error, ValidationError) else str(error)
            raise Malformed(f'In "{" ".join(words)[:60]}": {cause}' if words else cause) from None

    def _add(self, kind: type[HandEvent], street: int | None = None, **fields: Any) -> None:
        self.events.append(_event(kind, street or self.street, **fields))

    def _by_seat(self, amounts: Sequence[Decimal]) -> dict[str, int]:
        # Heads-up, the arrays start from the button.
        order = self.players[::-1] if len(self.players) == 2 else self.players
        cents = dict(zip(order, map(self.units.cents, amounts), strict=False))
        return {player: cents.get(player, 0) for player in order}

    def _within_means(self, player: str, amount: int) -> dict[str, Any]:
        amount = min(amount, self.left.get(player, amount))
        if player in self.left:
            self.left[player] -= amount
        return {"player": player, "amount": amount, "all_in": self.left.get(player) == 0}

    def _begin(self) -> None:
        written, cents = self.written, self.units.cents
        antes, blinds = self._by_seat(written.antes), self._by_seat(written.blinds_or_straddles)
        if min(antes.values()) < 0 or min(self.stacks.values(), default=1) <= 0:
            raise Malformed("An ante cannot be negative, and a starting stack must be above zero.")
        ante = self._antes(antes)
        for player, blind in blinds.items():
            if blind:
                posted = self._within_means(player, abs(blind))
                self.totals[player] = posted["amount"]
                if blind < 0:
                    self._add(e.Post, **posted)
        regular = [max(blind, 0) for blind in blinds.values()]
        while regular and not regular[-1]:
            regular.pop()
        fixed = self.variant.limit == "fixed"
        sign = str(written.currency_symbol or _SIGNS.get(str(written.currency), "")).strip()
        house = {
            "currency": sign if len(sign) <= 4 and _NAME.fullmatch(sign) else "",
            "chip": self.units.chip,
            "ante": ante,
            "blinds": tuple(regular),
            "bring_in": cents(written.bring_in),
            "limit": self.variant.limit,
            "min_bet": cents(written.small_bet if fixed else written.min_bet),
            "max_bet": cents(written.big_bet if fixed else written.min_bet),
            "small_rounds": 2,
            "raise_cap": None,
            "order": "casino",
            "low": "ace-to-five",
        }
        self.start = e.Start(
            street=0,
            game=self.variant.game,
            players=self.players,
            options=dict(self.variant.options),
            house=house,
            stacks=self.stacks,
        )

    def _antes(self, antes: dict[str, int]) -> int:
        """Returns the house's ante where one will do, and otherwise adds each player's own."""
        most = max(antes.values())
        if not most:
            return 0
        paid = {player: min(ante, self.left.get(player, ante)) for player, ante in antes.items()}
        trimmed = self.written.ante_trimming_status
        most_matched = sorted(paid.values())[-2] if trimmed else most
        stakes = [
            self._within_means(p, min(ante, most_matched)) for p, ante in paid.items() if ante
        ]
        if len(stakes) == len(antes) and all(stake["amount"] == most for stake in stakes):
            return most
        for stake in stakes:
            if trimmed:
                self._add(e.Ante, **stake)
            else:
                self._add(e.Pay, reason=DEAD_ANTE, **stake)
        return 0

    def _player(self, seat: str) -> str:
        if seat not in self.seats:
            raise Malformed(f"The players are p1 to p{len(self.seats)}.")
        return self.seats[seat]

    def _reach(self, street: int) -> None:
        if street > self.street:
            self.wagered += max(self.totals.values(), default=0)
            self.street, self.totals = street, {}

    def _act(self, words: list[str], *, showdown: bool) -> None:
        match words:
            case [seat, "f"]:
                self._add(e.Fold, player=self._player(seat))
            case ["d", "dh", seat, cards]:
                self._deal(self._player(seat), _cards(cards))
            case [seat, "cc"]:
                player, level = self._player(seat), max(self.totals.values(), default=0)
                self._add(e.Call if self.totals.get(player, 0) < level else e.Check, player=player)
                self.totals[player] = level
            case [seat, "cbr", amount]:
                player, total = self._player(seat), self.units.cents(_number(amount))
                self._add(
                    e.Raise if any(self.totals.values()) else e.Bet, player=player, amount=total
                )
                self.totals[player] = total
            case ["d", "db", cards]:
                self._board(_cards(cards))
            case [seat, "pb"] if self.variant.deal == "stud":
                posted = self._within_means(
                    self._player(seat), self.units.cents(self.written.bring_in)
                )
                self._add(e.Post, **posted)
                self.totals[posted["player"]] = posted["amount"]
            case [seat, "sd", *cards] if len(cards) < 2 and self.variant.deal == "draw":
                self._draw(self._player(seat), _cards("".join(cards)))
            case [seat, "sm"]:
                self._add(e.Fold, SHOWDOWN, player=self._player(seat))
            case [seat, "sm", cards]:
                self._show(self._player(seat), cards, SHOWDOWN if showdown else self.street)
            case _:
                raise Malformed(f"That is not an action of {self.written.variant}.")

    def _deal(self, player: str, cards: tuple[Card, ...]) -> None:
        before = len(self.held[player])
        self.held[player] += cards
        runs = {(self.street, False): cards}
        if self.variant.deal == "stud":
            if before + len(cards) > len(_STUD_CARDS):
                raise Malformed("A stud hand has seven cards.")
            runs = {}
            for how, card in zip(_STUD_CARDS[before:], cards, strict=False):
                runs[how] = (*runs.get(how, ()), card)
        for (street, up), run in runs.items():
            self._reach(street)
            # The referee deals unseen down cards by itself.
            if up or run.count(UNKNOWN) < len(run):
                self._add(e.Deal, street, player=player, cards=run, up=up)

    def _board(self, cards: tuple[Card, ...]) -> None:
        streets = {"board": _BOARD_STREETS, "stud": (5,)}.get(self.variant.deal, ())[self.board :]
        if len(cards) > len(streets):
            raise Malformed(f"That is more board cards than {self.written.variant} has.")
        self.board += len(cards)
        for street in dict.fromkeys(streets[: len(cards)]):
            self._reach(street)
            run = tuple(card for card, due in zip(cards, streets, strict=False) if due == street)
            self._add(e.Deal, place="board", cards=run)

    def _draw(self, player: str, cards: tuple[Card, ...]) -> None:
        self.draws[player] += 1
        self._reach(self.draws[player] + 1)
        held = self.held[player]
        for card in cards:
            if card in held or UNKNOWN in held:
                held.remove(card if card in held else UNKNOWN)
            else:  # An unseen discard from known cards leaves none of them certain.
                held[:] = [UNKNOWN] * (len(held) - 1)
        if cards:
            self._add(e.Discard, player=player, cards=cards)
        else:
            self._add(e.Decline, player=player)

    def _show(self, player: str, cards: str, street: int) -> None:
        faces = self.held[player] if cards == "-" else _cards(cards)
        seen = tuple(card for card in faces if card != UNKNOWN)
        if not {*seen} <= {*self.shown.setdefault(player, ())}:
            self.shown[player] = seen
            self._add(e.Show, street, player=player, cards=seen)

    @property
    def live(self) -> list[str]:
        folded = {event.player for event in self.events if type(event) is e.Fold}
        return [player for player in self.players if player not in folded]

    @property
    def seems_over(self) -> bool:
        return bool(self.shown and self.street == self.variant.streets) or len(self.live) == 1

    def _muck_unshown(self) -> None:
        """Cards kept hidden to the end give way to a hand that was shown."""
        if not self.shown or self.street < self.variant.streets:
            return
        live = self.live
        showed = [player for player in live if self.shown.get(player)]
        hidden = [
            player
            for player in live
            if player not in showed and (player in self.shown or UNKNOWN in self.held[player])
        ]
        wagered = self.wagered + max(self.totals.values(), default=0)
        staked = {player: min(wagered, self.stacks.get(player, wagered)) for player in live}
        # A side pot that only hidden hands could win has no winner that can be known.
        if showed and sum(staked[p] > max(map(staked.__getitem__, showed)) for p in hidden) < 2:
            for player in hidden:
                self._add(e.Fold, SHOWDOWN, player=player)


@lru_cache(maxsize=4096)
def _event(kind: type[HandEvent], street: int, **fields: Any) -> HandEvent:
    """Events are frozen, so a file's thousands of like folds and checks can be one."""
    return kind(street=street, **fields)


_cards = lru_cache(maxsize=4096)(parse_cards)


def _number(text: str) -> Decimal:
    if not _NUMBER.fullmatch(text):
        raise Malformed(f'"{text[:20]}" is not an amount.')
    return Decimal(text.replace(",", ""))


def _amounts(written: Written, actions: list[list[str]]) -> list[Decimal]:
    return [
        *written.antes,
        *written.blinds_or_straddles,
        *(written.bring_in, written.small_bet, written.big_bet, written.min_bet),
        *(s for s in written.starting_stacks if not s.is_infinite() or s.is_signed()),
        *(_number(words[2]) for words in actions if len(words) == 3 and words[1] == "cbr"),
    ]


def _names(written: Written) -> tuple[str, ...]:
    """The file's names, where it gives a different usable one for every seat."""
    count = len(written.starting_stacks)
    names = [" ".join(str(name).split()) for name in written.players]
    different = len({name.casefold() for name in names}) == len(names) == count
    if different and all(map(_NAME.fullmatch, names)):
        return tuple(names)
    return tuple(f"Player {number}" for number in range(1, count + 1))
