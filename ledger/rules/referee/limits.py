"""One betting round's arithmetic: who is due, what they owe, and how far they may raise."""

from collections import deque
from collections.abc import Sequence
from itertools import filterfalse
from typing import Literal

from ledger.events.hand import Bet, Call, Check, Fold, Raise, Turn, Wager
from ledger.rules.referee.play import Play
from ledger.rules.referee.prompts import Flag, Move, amount, span
from ledger.rules.referee.stakes import blinds_due, chips_left, showing_now
from ledger.rules.referee.table_cards import faces, up_cards
from ledger.values.house import MOST_CENTS
from ledger.values.sentences import Name, say

Checks = Literal["yes", "no", "not-opener", "opener-bets"]


class Round:
    def __init__(
        self, play: Play, number: int, first: str, call_only: Sequence[str], checks: Checks = "yes"
    ) -> None:
        self.checks = checks
        self.play, self.house, self.call_only = play, play.house, call_only
        self.limit = self.house.limit
        self.ring = deque(play.seats(play.table.players.index(first)))
        """Those still in, clockwise from the player whose turn is next."""
        self.unit = self.house.min_bet
        if self.limit == "fixed" and number > self.house.small_rounds:
            self.unit = self.house.max_bet
        totals = play.table.chips.bets.get(play.street)
        self.level = max(totals.values()) if totals else 0
        self.rise = self.unit if self.limit == "fixed" else max(self.unit, self.level)
        """The last full bet or raise, which the next raise must at least equal."""
        self.full = self.level
        """What the last full bet or raise came to, which a short all-in may have gone beyond."""
        self.opened = self.level >= self.unit
        """A full bet has been made, so more is a raise and not the completing of one."""
        self.may_bet_big = self.unit < self.house.max_bet and _has_open_pair(play)
        self.big_blind = _short_blind(play) if number == 1 and totals else 0
        """What it costs to call a blind who is all-in for less. PHH files call only the less."""
        self.raises = 0
        self.raiser: str | None = None
        self.acted: dict[str, int] = {}
        """The level that each player last answered."""

    def total(self, player: str) -> int:
        """What a player has bet in this round."""
        totals = self.play.table.chips.bets.get(self.play.street)
        return totals.get(player, 0) if totals else 0

    def owed(self, player: str) -> int:
        return self.level - self.total(player)

    def pass_turn(self, player: str) -> None:
        self.ring.rotate(-1 - self.ring.index(player))
        if player not in self.play.table.live:
            self.ring.pop()

    def due(self) -> list[str]:
        """Those who have yet to answer the bet, in turn."""
        table, acted, level = self.play.table, self.acted, self.level
        able = table.live
        if table.chips.all_in:
            able = tuple(filterfalse(table.chips.all_in.__contains__, able))
        if len(able) == 1 and self.owed(able[0]) <= 0 and not self._checks_blind(able[0]):
            return []
        return [player for player in self.ring if acted.get(player) != level and player in able]

    def is_next(self, player: str) -> bool:
        """Whether a player is the first who is due, which usually needs no list of them all."""
        table = self.play.table
        if table.chips.all_in or len(table.live) < 2 or self.ring[0] != player:
            return self.due()[:1] == [player]
        return self.acted.get(player) != self.level and player in table.live

    def _checks_blind(self, player: str) -> bool:
        """Whether the last player with chips was recorded checking a blind, needless as that is."""
        now = (Check, self.play.street, player)
        items = self.play.unread if self.level else ()
        return any((type(item.event), item.street, item.who) == now for item in items)

    def reach(self, player: str) -> int | None:
        """The most that a player's total can come to, where their stack is known."""
        left = chips_left(self.play, player)
        return None if left is None else left + self.total(player)

    def call(self, player: str) -> tuple[int, bool]:
        """The total that a call comes to, and whether it is all the player has."""
        reach = self.reach(player)
        level = self.level if self.acted else max(self.level, self.big_blind)
        return (reach, True) if reach is not None and reach <= level else (level, False)

    def spelt_out(self, wager: Wager) -> Wager:
        """With the amount of a bare call, and all-in if it takes the player's whole stack."""
        total, reach = wager.amount, self.reach(wager.player)
        if total is None:
            total = self.level if reach is None or reach > self.level else reach
        elif reach is None or total < reach or wager.all_in:
            return wager
        return wager.but(
            amount=total, all_in=wager.all_in or (reach is not None and total >= reach)
        )

    def bounds(self, player: str) -> tuple[int, int | None]:
        """The least and the most that a player may bet or raise to."""
        base = self.level if self.opened or self.limit in ("pot", "no") else 0
        least, most = base + self.rise, None
        match self.limit:
            case "fixed":
                most = least
            case "spread":
                most = base + self.house.max_bet
                least = min(least, most)
            case "pot":
                most = max(least, self.level + self.play.table.chips.pot + self.owed(player))
        return least, most

    def why_no_raise(self, player: str) -> str | None:
        cap = self.house.raise_cap
        if player in self.call_only:
            return say("{} may only check or call, being alone in their direction.", Name(player))
        if cap is not None and self.opened and self.raises >= cap:
            return f"The betting is capped at {cap} raises."
        if self._covers_the_rest(player, self.level):
            return "Nobody else has chips left to call a raise."
        if self.raiser not in self.play.table.chips.all_in:
            return None
        answered = self.acted.get(player, self.level)
        completed = answered < self.unit <= self.level
        short = answered < self.level and not (completed or self._is_full(self.level - answered))
        if self.limit == "fixed" and answered < self.full:
            short = False
        return "A short all-in does not reopen the betting." if short else None

    def _is_full(self, rise: int) -> bool:
        """Whether an all-in counts as a whole bet or raise. At a fixed limit, half of one does."""
        return rise * (2 if self.limit == "fixed" else 1) >= self.rise

    def _big_bet(self) -> int:
        return (self.level if self.opened else 0) + self.house.max_bet

    def moves(self, player: str | None) -> list[Move]:
        if player is None:
            return []
        total, all_in = self.call(player)
        if self.owed(player) > 0:
            price = self.house.money(total - self.total(player))
            moves = [Move(f"Call {price}", Call, player=player, amount=total)]
        else:
            moves = [Move("Check", Check, player=player)]
        if not all_in and not self.why_no_raise(player):
            least, most = self.bounds(player)
            if (reach := self.reach(player)) is not None:
                least, most = min(least, reach), min(most or reach, reach)
            label, kind = ("Raise to", Raise) if self.level else ("Bet", Bet)
            moves.append(Move(label, kind, amount(least, most), player=player))
            if self.may_bet_big and least < (big := min(self._big_bet(), reach or MOST_CENTS)):
                moves.append(Move(label, kind, amount(big, big), player=player))
        if self._must_bet(player) and moves[1:]:
            del moves[0]
            if self.checks == "opener-bets":
                return moves
        return [*moves, Move("Fold", Fold, player=player)]

    def _must_bet(self, player: str) -> bool:
        forced = self.checks == "no" or (self.checks != "yes" and not self.acted)
        return forced and not self.level and not self.why_no_raise(player)

    def faults(self, turn: Turn) -> list[Flag]:
        player, level = turn.player, self.level
        if not isinstance(turn, Wager) or (total := turn.amount) is None:
            if type(turn) is Check and self._must_bet(player):
                return [Flag("against_the_rules", say("{} could not check.", Name(player)))]
            if type(turn) is not Check or (owed := self.owed(player)) <= 0:
                return []
            text = say("{} checked while owing {}.", Name(player), self.house.money(owed))
            return [Flag("check_facing_bet", text)]
        if type(turn) is Call:
            owed = max(level, self.big_blind)
            if total in (level, owed) or (total < owed and turn.all_in):
                return []
            text = say(
                "{} called {}; the bet was {}.",
                Name(player),
                self.house.money(total),
                self.house.money(level),
            )
            return [Flag("short_call" if total < level else "over_call", text)]
        if total > level and (why := self.why_no_raise(player)):
            return [Flag("no_raise", why)]
        least, most = self.bounds(player)
        if self.limit == "fixed" and self.play.table.chips.all_in:
            # A bet left short by an all-in may be completed, or raised in full.
            least, most = min(least, self.full + self.unit), level + self.unit
            least = least if least > level else most
        if self.may_bet_big and total > least and (turn.all_in or total == self._big_bet()):
            most = self._big_bet()
        short = total < least and not (turn.all_in or self._covers_the_rest(player, total))
        if short or total > (most or total):
            made, due = self.house.money(total), span(least, most, self.house)
            return [Flag("bet_size", say("{} made it {}; expected {}.", Name(player), made, due))]
        return []

    def _covers_the_rest(self, player: str, total: int) -> bool:
        """Whether a total is as much as anyone else still in could put in."""
        table = self.play.table
        for rival in table.live:
            if rival != player and rival not in table.chips.all_in:
                reach = self.reach(rival)
                if reach is None or reach > total:
                    return False
        return True

    def note(self, turn: Turn) -> bool:
        """Counts a turn that has just been applied, and says if the player has now answered."""
        player = turn.player
        total = self.total(player)
        if self.level < total <= self.big_blind and type(turn) is Call:
            self.level = self.full = total
            self.opened = total >= self.unit
        elif total > self.level:
            opened, fixed = self.opened, self.limit == "fixed"
            rise = total - self.level if opened or self.limit in ("pot", "no") else total
            rise = total - self.full if fixed and opened else rise
            if self.may_bet_big and rise >= self.house.max_bet:
                self.unit = self.rise = self.house.max_bet
                self.may_bet_big = False
            full = rise >= self.rise or (turn.get("all_in", False) and self._is_full(rise))
            self.raises += opened and full
            self.opened = opened or total >= self.unit or (fixed and full)
            self.full = total if full else self.full
            if not fixed:
                self.rise = max(self.rise, rise)
            self.level, self.raiser = total, player
        elif total < self.level and type(turn) is Check:
            return self.acted.get(player) == self.level
        self.acted[player] = self.level
        return True


def _short_blind(play: Play) -> int:
    all_in = play.table.chips.all_in
    if not all_in or (play.house.bring_in and showing_now(play)):
        return 0
    due = blinds_due(play.start, play.house)
    return max((blind for player, blind in due.items() if player in all_in), default=0)


def _has_open_pair(play: Play) -> bool:
    """Whether the house allows the big bet for two up cards that pair, or that nobody recorded."""
    if not (play.house.open_pair and play.house.limit == "fixed"):
        return False
    showing = ([card[0] for card in faces(up_cards(play, p))] for p in play.table.live)
    return any(len(ranks) == 2 and (ranks[0] == ranks[1] or "?" in ranks) for ranks in showing)
