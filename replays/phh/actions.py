"""A PHH hand's actions as pokerlog's events. The referee does the rest.

Amounts, cards and names are checked as they are read, so the events are made unchecked.
"""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from typing import NoReturn

from ledger.errors import Malformed
from ledger.events import hand as e
from ledger.events.base import MOST_PLAYERS
from ledger.events.hand import SHOWDOWN
from ledger.values.cards import DECK, JOKER, UNKNOWN, Card, parse_cards
from replays.phh.files import PhhFields
from replays.phh.opening import Opening

_NUMBER = re.compile(r"\d[\d,]*\.?\d*(e[+-]?\d{1,3})?|\.\d+", re.ASCII | re.IGNORECASE)
_DEAL = e.Deal.unchecked()
_BOARD_CARDS = e.Deal.unchecked(place="board")
_WAGERS = (e.Bet.unchecked(), e.Raise.unchecked())
_TAGGED = {card: f"{card}#{tag}" for tag, card in enumerate(DECK, 1)}
_SEATS = tuple(f"p{number}" for number in range(1, MOST_PLAYERS + 1))
_BOARD_STREETS = {"board": (2, 2, 2, 3, 4), "stud": (5,), "draw": ()}
_STUD_CARDS = ((1, False), (1, False), (1, True), (2, True), (3, True), (4, True), (5, False))


class _SeatNames(dict[str, str]):
    def __missing__(self, seat: str) -> str:
        raise Malformed(f"The players are p1 to p{len(self)}.")


class Translation(Opening):
    """Says in which street each action fell, and whether a `cc` was a check or a call."""

    def __init__(self, written: PhhFields) -> None:
        actions = _in_words(written.actions)
        self.bets = {w[2]: _number(w[2]) for w in actions if "cbr" in w and w[1:-1] == ["cbr"]}
        super().__init__(written, list(self.bets.values()))
        self.seats = _SeatNames(zip(_SEATS, self.players, strict=False))
        self.live = dict.fromkeys(self.players)
        self.street, self.board, self.wagered = 1, 0, 0
        self.board_at_last_turn, self.run_again = 0, 0
        """How many board cards were out at the last bet, and how many have come after the river."""
        self.level = max(self.totals.values(), default=0)
        self.held: dict[str, tuple[Card, ...]] = dict.fromkeys(self.players, ())
        self.draws: dict[str, int] = {}
        self.shown: dict[str, tuple[Card, ...]] = {}
        """What each player last showed, which is nothing after `sm ????`."""
        plays = len(actions)
        while plays and actions[plays - 1][1:2] == ["sm"]:
            plays -= 1
        self.at_showdown = False
        self._follow(actions[:plays])
        self.at_showdown = True
        self._follow(actions[plays:])
        self._muck_unshown()

    def _follow(self, actions: list[list[str]]) -> None:
        for words in actions:
            try:
                act = _ACTS.get((len(words), words[1])) if len(words) > 1 else None
                (act or Translation._refuse)(self, words)
            except Malformed as error:
                raise Malformed(f'In "{" ".join(words)[:60]}": {error}') from None

    def _refuse(self, words: list[str]) -> NoReturn:
        raise Malformed(f"That is not an action of {self.written.variant}.")

    def _reach(self, street: int) -> None:
        if street > self.street:
            self.wagered += self.level
            self.street, self.totals, self.level = street, {}, 0

    def _fold(self, words: list[str]) -> None:
        self.board_at_last_turn = self.board
        self._give_up(self.seats[words[0]], self.street)

    def _muck(self, words: list[str]) -> None:
        self._give_up(self.seats[words[0]], SHOWDOWN)

    def _give_up(self, player: str, street: int) -> None:
        self.events.append(_bare(e.Fold, street, player))
        self.live.pop(player, None)

    def _check_or_call(self, words: list[str]) -> None:
        player, self.board_at_last_turn = self.seats[words[0]], self.board
        if self.totals.get(player, 0) < self.level:
            self.events.append(_bare(e.Call, self.street, player))
            self.totals[player] = self.level
        else:
            self.events.append(_bare(e.Check, self.street, player))

    def _bet_or_raise(self, words: list[str]) -> None:
        player, self.board_at_last_turn = self.seats[words[0]], self.board
        if not (total := self.units.cents(self.bets[words[2]])):
            raise Malformed("The amount must be more than 0.")
        wager = _WAGERS[self.level > 0].but(street=self.street, player=player, amount=total)
        self._wager(wager, player, total)

    def _bring_in(self, words: list[str]) -> None:
        if self.variant.deal != "stud":
            self._refuse(words)
        posted = self.within_means(self.seats[words[0]], self.units.cents(self.written.bring_in))
        post = e.Post.unchecked(street=self.street, **posted)
        self._wager(post, post.player, post.amount)

    def _wager(self, wager: e.Wager, player: str, total: int) -> None:
        self.events.append(wager)
        self.totals[player] = total
        self.level = max(self.totals.values())

    def _deal(self, words: list[str]) -> None:
        if words[0] != "d":
            self._refuse(words)
        player, cards = self.seats[words[2]], _cards(words[3])
        before = self.held[player]
        self.held[player] = held = before + cards
        if self.variant.deal != "stud":
            if len(held) > len(DECK):
                raise Malformed(f"A deck has {len(DECK)} cards.")
            self._dealt(player, cards, self.street, False)
            return
        if len(held) > len(_STUD_CARDS):
            raise Malformed("A stud hand has seven cards.")
        runs: dict[tuple[int, bool], tuple[Card, ...]] = {}
        for how, card in zip(_STUD_CARDS[len(before) :], cards, strict=False):
            runs[how] = (*runs.get(how, ()), card)
        for (street, up), run in runs.items():
            self._reach(street)
            self._dealt(player, run, street, up)

    def _dealt(self, player: str, cards: tuple[Card, ...], street: int, up: bool) -> None:
        # The referee deals unseen down cards by itself.
        if up or cards.count(UNKNOWN) < len(cards):
            self.events.append(_DEAL.but(street=street, cards=_tagged(cards), player=player, up=up))

    def _board(self, words: list[str]) -> None:
        if words[0] != "d":
            self._refuse(words)
        cards, every = _cards(words[2]), _BOARD_STREETS[self.variant.deal]
        if self.board == len(every) and self.variant.deal == "board":
            self._run_again(cards)
            return
        streets = every[self.board : self.board + len(cards)]
        if len(cards) > len(streets):
            raise Malformed(f"That is more board cards than {self.written.variant} has.")
        self.board += len(cards)
        while cards:
            run = streets.count(streets[0])
            self._reach(streets[0])
            self.events.append(_BOARD_CARDS.but(street=self.street, cards=_tagged(cards[:run])))
            cards, streets = cards[run:], streets[run:]

    def _run_again(self, cards: tuple[Card, ...]) -> None:
        """Board cards after the river are further runs of those dealt since the last bet."""
        staked = self.wagered + self.level
        able = sum(self.chips.get(player, staked + 1) > staked for player in self.live)
        again = self.board - self.board_at_last_turn
        run, dealt = divmod(self.run_again, again or 1)
        if able > 1 or dealt + len(cards) > again or run + 2 > e.MOST_RUNS:
            raise Malformed(f"That is more board cards than {self.written.variant} has.")
        self.run_again += len(cards)
        self.events.append(_BOARD_CARDS.but(street=SHOWDOWN, cards=_tagged(cards), run=run + 2))

    def _draw(self, words: list[str]) -> None:
        if self.variant.deal != "draw":
            self._refuse(words)
        player, cards = self.seats[words[0]], _cards(words[2]) if words[2:] else ()
        self.draws[player] = self.draws.get(player, 0) + 1
        self._reach(self.draws[player] + 1)
        held = list(self.held[player])
        for card in cards:
            if card in held or UNKNOWN in held:
                held.remove(card if card in held else UNKNOWN)
            else:  # An unseen discard from known cards leaves none of them certain.
                held = [UNKNOWN] * (len(held) - 1)
        self.held[player] = tuple(held)
        if cards:
            self.events.append(e.Discard.unchecked(street=self.street, player=player, cards=cards))
        else:
            self.events.append(_bare(e.Decline, self.street, player))

    def _show(self, words: list[str]) -> None:
        player, street = self.seats[words[0]], SHOWDOWN if self.at_showdown else self.street
        faces = self.held[player] if words[2] == "-" else _cards(words[2])
        seen = tuple([card for card in faces if card != UNKNOWN])
        if not {*seen} <= {*self.shown.setdefault(player, ())}:
            self.shown[player] = seen
            self.events.append(e.Show.unchecked(street=street, player=player, cards=_tagged(seen)))

    @property
    def seems_over(self) -> bool:
        if len(self.live) == 1:
            return True
        seen = (self.shown.get(p) or UNKNOWN not in self.held[p] for p in self.live)
        return bool(self.shown) and self.street == self.variant.streets and all(seen)

    def _muck_unshown(self) -> None:
        """Cards kept hidden to the end give way to a hand that was shown."""
        if not self.shown or self.street < self.variant.streets:
            return
        showed = [player for player in self.live if self.shown.get(player)]
        hidden = [
            player
            for player in self.live
            if player not in showed and (player in self.shown or UNKNOWN in self.held[player])
        ]
        if not (showed and hidden):
            return
        wagered = self.wagered + self.level
        staked = {player: min(wagered, self.stacks.get(player, wagered)) for player in self.live}
        # A side pot that only hidden hands could win has no winner that can be known.
        if sum(staked[p] > max(map(staked.__getitem__, showed)) for p in hidden) < 2:
            for player in hidden:
                self._give_up(player, SHOWDOWN)


_ACTS: dict[tuple[int, str], Callable[[Translation, list[str]], None]] = {
    (2, "f"): Translation._fold,
    (2, "cc"): Translation._check_or_call,
    (3, "cbr"): Translation._bet_or_raise,
    (2, "pb"): Translation._bring_in,
    (4, "dh"): Translation._deal,
    (3, "db"): Translation._board,
    (2, "sd"): Translation._draw,
    (3, "sd"): Translation._draw,
    (2, "sm"): Translation._muck,
    (3, "sm"): Translation._show,
}
"""By how many words an action has, and the second of them."""


@lru_cache(maxsize=2048)
def _bare(kind: type[e.Fold | e.Check | e.Call | e.Decline], street: int, player: str) -> e.Action:
    """Cached, so that a file's thousands of identical folds, checks and calls share one event."""
    return kind.unchecked(street=street, player=player)


def _in_words(actions: list[str]) -> list[list[str]]:
    """Leaves out comments and empty actions."""
    if "#" in "".join(actions):
        actions = [action.partition("#")[0] for action in actions]
    return list(filter(None, map(str.split, actions)))


@lru_cache(maxsize=4096)
def _cards(text: str) -> tuple[Card, ...]:
    cards = parse_cards(text)
    if JOKER in "".join(cards):
        raise Malformed(f'"{text[:20]}" holds a joker, and no PHH game has one.')
    if len(cards) > len(DECK):
        raise Malformed(f"A deck has {len(DECK)} cards.")
    return cards


def _tagged(cards: tuple[Card, ...]) -> tuple[str, ...]:
    """Tags each known card by its face, which a file never corrects. The referee tags the rest."""
    return tuple(map(_TAGGED.get, cards, cards))


@lru_cache(maxsize=1024)
def _number(text: str) -> Decimal:
    if not _NUMBER.fullmatch(text):
        raise Malformed(f'"{text[:20]}" is not an amount.')
    return Decimal(text.replace(",", ""))
