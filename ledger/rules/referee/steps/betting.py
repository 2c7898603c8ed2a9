"""A betting round, kept in step with a table that skips, repeats and acts out of turn."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from pydantic import Field

from ledger.events.hand import Bet, Call, Check, Done, Fold, HandEvent, Post, Raise, Turn, Wager
from ledger.rules.referee.asking import next_wanted, take_answer
from ledger.rules.referee.hooks import Step, Trigger
from ledger.rules.referee.limits import Checks, Round
from ledger.rules.referee.play import Play
from ledger.rules.referee.prompts import Blank, Flag, Move, Prompt, Shortcut, amount
from ledger.rules.referee.situations import note
from ledger.rules.referee.stakes import (
    OPENERS,
    LastRound,
    Opener,
    bring_in,
    opener,
    opener_by,
    post_blinds,
    post_own_blinds,
    showing_now,
)
from ledger.rules.referee.unread import UnreadEvent
from ledger.values.house import House
from ledger.values.offers import Offers
from ledger.values.sentences import Name, say
from ledger.values.words import counted

_TURNS = (Fold, Call, Check, Raise, Bet, Post)


class BettingRound(Step):
    """A betting round. With `lone-calls`, a player alone in a direction may only check or call.

    An `opener` overrules the house's order: the dealer's `left`, the `high` or `low` hand showing,
    the last `raiser`, the player `after-raiser`, or the `next` player each round. With `checks=no`
    it is bet or fold, with `not-opener` that holds for the opener, and with `opener-bets` the
    opener cannot fold either. So many `blinds` are posted, from the least bet and doubling.
    """

    word = "bet"
    takes: ClassVar = _TURNS
    tells = ("bet",)
    lone_calls: bool = Field(False, title="A player alone in a direction may only call")
    opener: Annotated[Opener | None, Offers(OPENERS)] = Field(None, kw_only=True)
    checks: Checks = Field("yes", kw_only=True, title="Checking allowed")
    blinds: int = Field(0, ge=0, le=3, kw_only=True)

    def told(self, house: House) -> str:
        said = "Bet" + (f", opened by {OPENERS[self.opener]}." if self.opener else ".")
        rules = {
            "yes": "",
            "no": " Nobody may check.",
            "not-opener": " The opener must bet or fold.",
            "opener-bets": " The opener must bet.",
        }
        alone = " A player alone in a direction may only check or call." * self.lone_calls
        said += f" It begins with {counted(self.blinds, 'blind')}." * bool(self.blinds)
        return said + rules[self.checks] + alone

    def play(self, play: Play) -> None:
        first = self.opener and opener_by(play, self.opener, play.memory.get(BettingRound))
        if self.blinds and len(play.table.live) > 1:
            first = post_own_blinds(play, self.blinds)
        bet(play, first, _alone_in_their_way(play) if self.lone_calls else (), self.checks)


def _alone_in_their_way(play: Play) -> list[str]:
    ways = {p: d.way for p, d in play.table.declares.items() if p in play.table.live}
    going = Counter(ways.values())
    return [player for player, way in ways.items() if going[way] + going["both"] == 1]


def bet(
    play: Play, first: str | None = None, call_only: Sequence[str] = (), checks: Checks = "yes"
) -> None:
    last: LastRound | None = play.memory.get(BettingRound)
    if last is None and play.start.bomb:
        # The next round is opened by whoever would have opened this one.
        play.memory[BettingRound] = LastRound(1, play.seats()[-1], None, frozenset())
        return
    brought_in = None
    # The game's own blinds take the place of the house's.
    forced = last is None and not (first and play.table.chips.bets.get(play.street))
    if forced and play.house.bring_in and showing_now(play):
        first, posted = bring_in(play)
        if posted:
            brought_in, first = first, play.left_of(first)[0]
    elif forced and (blind := post_blinds(play)):
        first = play.left_of(blind)[0]
    first = first or opener(play, last)
    number = last.number + 1 if last else 1
    betting = Round(play, number, first, call_only, checks)
    if brought_in:
        betting.acted[brought_in] = betting.level
    _Turns(play, betting).run()
    # A round that went unrecorded is taken to have had a bet in it.
    note(play, "bet", [betting.raiser or first] if betting.raiser or not betting.acted else [])
    showing = showing_now(play) if play.house.order == "home" else frozenset()
    play.memory[BettingRound] = LastRound(number, first, betting.raiser, showing)


class _Turns:
    def __init__(self, play: Play, betting: Round) -> None:
        self.play, self.betting = play, betting
        self.told = False
        """The recorder closed the round, so the turns that are inferred need no flag."""
        self.closing: Done | None = None

    def run(self) -> None:
        play, betting = self.play, self.betting
        if play.skipping and (play.only_the_end or not betting.level):
            return
        while True:
            if not self.told:
                self._take_those_in_turn()
            due = betting.due()
            item = self._next(due) if due and not self.told else self._left_over()
            if item and isinstance(item.event, Done):
                self.told, self.closing = True, play.take(item)
                self._open_for(item.event)
            elif due and due != betting.due():
                continue
            elif item:
                self._step(item, due)
            elif due:
                self._fill_in(due[0], self.told)
            else:
                self._fold_the_rest()
                return

    def _take_those_in_turn(self) -> None:
        """Takes the turns that were recorded in order, which need no prompt."""
        play, unread = self.play, self.play.unread
        while (item := unread.head) and type(item.event) in _TURNS and item.street == play.street:
            if not (item.who and self.betting.is_next(item.who)):
                return
            play.asked.add("bet")
            self._take(item, in_turn=True)

    def _instead(self, player: str) -> list[tuple[Trigger, Move]]:
        """What the game lets a player who faces a bet do in place of their turn."""
        if not self.play.triggers or self.betting.owed(player) <= 0:
            return []
        return [(t, move) for t in self.play.triggers for move in t.turn_moves(self.play, player)]

    def _moves(self, player: str | None) -> list[Move]:
        instead = self._instead(player) if player else []
        return [*self.betting.moves(player), *(move for _, move in instead)]

    def _take_instead(self, item: UnreadEvent, player: str) -> None:
        play, level, offered = self.play, self.betting.level, self._instead(player)
        answer = take_answer(play, item, [move for _, move in offered])
        owner = next(trigger for trigger, move in offered if move is answer.move)
        play.interrupt(
            lambda trigger: trigger.on_turn(play, answer, level) if trigger is owner else None
        )
        self.betting.acted[player] = level
        self.betting.pass_turn(player)

    def _next(self, due: list[str]) -> UnreadEvent | None:
        owed = self.betting.owed(due[0])
        price = say(": {} to call", self.play.house.money(owed)) if owed > 0 else ""
        text = say("{} to act{}", Name(due[0]), price)
        prompt = Prompt(
            "bet", text, tuple(due), self._moves, "implied", lambda: self._shortcuts(due)
        )
        return next_wanted(self.play, prompt, self._belongs)

    def _shortcuts(self, due: list[str]) -> list[Shortcut]:
        betting, live = self.betting, self.play.table.live
        able = tuple(player for player in live if player not in self.play.table.chips.all_in)
        out = Blank("out", "players", 0, len(live) - 1, able)
        whole = Move("Whole round", Done, amount(betting.bounds(due[0])[0]), out, step="bet")
        shortcuts = [Shortcut("whole-round", whole)]
        if owing := tuple(player for player in due if betting.owed(player) > 0):
            shortcuts.append(Shortcut("rest-fold", Move("Rest fold", Done, step="bet", out=owing)))
        return shortcuts

    def _open_for(self, done: Done) -> None:
        """Somebody brought the round up to its amount, and the first who stayed stands for them."""
        play, betting = self.play, self.betting
        if not done.amount or done.amount <= betting.level:
            return
        out = {*done.out, *play.table.chips.all_in}
        if player := next((p for p in betting.ring if p in play.table.live and p not in out), None):
            kind = Raise if betting.level else Bet
            betting.note(play.infer(kind, player=player, amount=done.amount))
            betting.pass_turn(player)

    def _fold_the_rest(self) -> None:
        """Those said to have folded who were owing nothing, and so were never due."""
        for player in self.closing.out if self.closing else ():
            if player in self.play.table.live:
                self.play.infer(Fold, player=player)

    def _belongs(self, event: HandEvent) -> bool:
        if isinstance(event, Done):
            return event.step == "bet"
        player = event.who
        if player not in self.play.table.live:
            return False
        if isinstance(event, Turn):
            return True
        return player in self.betting.due() and any(
            m.is_about(event) for _, m in self._instead(player)
        )

    def _left_over(self) -> UnreadEvent | None:
        """What was recorded for this round after it seemed to be over."""
        head = self.play.unread.head
        if head is None or (head.street or 0) > self.play.street:
            return None
        if head.street is None:
            # With no street given, only a call or a raise must be this round's: neither can open
            # one.
            late = isinstance(head.event, Call | Raise) and self._belongs(head.event)
            return head if late else None
        items = self.play.unread.within(self.play.street)
        return next((t for t in items if t.street and self._belongs(t.event)), None)

    def _step(self, item: UnreadEvent, due: list[str]) -> None:
        turn = item.event
        if not isinstance(turn, Turn):
            if due[0] in turn.named():
                self._take_instead(item, due[0])
            else:
                self._fill_in(due[0], said=True)
            return
        if due and turn.player == due[0]:
            self._take(item, in_turn=True)
            return
        said = self.told or turn.around
        late, raised = self._late_turn(due[0]) if turn.player in due else (None, None)
        if turn.player in due and late is None:
            self._fill_in(due[0], said)
        elif late and (said or raised or self._is_answered_by(late, turn)):
            self._take(late, in_turn=True, flags=[] if said else [_out_of_turn(turn, due)])
        else:
            self._take(item, in_turn=False, flags=[_out_of_turn(turn, due)])

    def _late_turn(self, player: str) -> tuple[UnreadEvent | None, int | None]:
        """A skipped player's own turn, recorded late, and the level of any raise it came after."""
        raised = None
        for item in self.play.unread.within(self.play.street):
            turn = item.event
            if not isinstance(turn, Turn):
                continue
            if turn.player != player:
                if isinstance(turn, Bet | Raise) and turn.amount > self.betting.level:
                    raised = raised or turn.amount
            elif raised is None:
                return (item if turn.street or isinstance(turn, Call | Fold) else None), None
            elif isinstance(turn, Check):
                return (item if turn.street and self.betting.owed(player) <= 0 else None), raised
            else:
                earlier = isinstance(turn, Wager) and (turn.amount or raised) < raised
                return (item if earlier and not turn.get("all_in") else None), raised
        return None, None

    def _is_answered_by(self, late: UnreadEvent, turn: Turn) -> bool:
        """Whether a turn only makes sense as the answer to a bet that was recorded after it."""
        if not isinstance(late.event, Bet | Raise):
            return False
        return isinstance(turn, Call) and (turn.amount or 0) > self.betting.level

    def _take(self, item: UnreadEvent, *, in_turn: bool, flags: Sequence[Flag] = ()) -> None:
        betting = self.betting
        turn: Any = item.event
        if type(turn) is Fold:
            self.play.take(item, flags)
        else:
            if type(turn) is not Check:
                item.event = turn = betting.spelt_out(turn)
            self.play.apply(item, (*flags, *betting.faults(turn)))
            in_turn = betting.note(turn) and in_turn
        if in_turn:
            betting.pass_turn(turn.player)

    def _fill_in(self, player: str, said: bool) -> None:
        play, betting = self.play, self.betting
        if self.closing and player in self.closing.out:
            play.infer(Fold, player=player)
        elif betting.owed(player) <= 0:
            betting.note(play.infer(Check, player=player))
        elif not said and play.unread.has_gone(player):
            play.presume_fold(player)
        else:
            total, all_in = betting.call(player)
            owed = play.house.money(total - betting.total(player))
            text = say("{} owed {} and played on, so a call is presumed.", Name(player), owed)
            flag = Flag("presumed_call", text)
            flags = () if said else (flag,)
            betting.note(play.infer(Call, *flags, player=player, amount=total, all_in=all_in))
        self.betting.pass_turn(player)


def _out_of_turn(turn: Turn, due: list[str]) -> Flag:
    whose = f"it was {due[0]}'s turn" if due else "the round was over"
    return Flag("out_of_turn", say("{} acted out of turn: {}.", Name(turn.player), whose))
