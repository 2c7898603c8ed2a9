"""Lay games: challenges within a hand, and a pot that waits for someone to earn enough lays."""

from dataclasses import replace
from typing import ClassVar, Literal

from pydantic import Field

from ledger.events.hand import Choose, Decline, HandEvent, Lay, Pay, Show, Win
from ledger.referee.hooks import Series, Step
from ledger.referee.play import Play
from ledger.referee.prompts import Flag, Move, Prompt, some_of
from ledger.referee.reading import show_moves, showdown
from ledger.showdown import Share, Undecided, Verdict, judge, split
from ledger.words import counted, listed


class Challenge(Step):
    """Each player says "in" or not, starting one seat further left each hand of the series.

    A lone "in" earns a lay. Otherwise those in compare their best `size` cards, `high` or `low`,
    and each loser pays the winner the amount in the pot, up to the `cap`.
    """

    word = "challenge"
    takes: ClassVar = (Choose, Decline, Show, Win, Pay)
    way: Literal["high", "low"] = "high"
    size: int = Field(5, ge=1, le=5)
    cap: int = Field(500, ge=0)

    def play(self, play: Play) -> None:
        def moves(player: str) -> list[Move]:
            return [
                Move("Not in", Decline, player=player),
                Move("In", Choose, player=player, choice="in"),
            ]

        text = f"In or not? {self.way.title()}, {counted(self.size, 'card')}"
        asked = play.round("challenge", text, play.seats(play.start.round - 1), moves, "implied")
        challengers = [player for player, answer in asked if not play.declined(player, answer)]
        if len(challengers) == 1:
            play.follows(Lay, player=challengers[0])
            series = play.recipe.ending
            if isinstance(series, Lays) and play.table.lays[challengers[0]] >= series.count:
                play.end()
        elif challengers:
            self._settle(play, challengers, self._winners(play, challengers))

    def _winners(self, play: Play, challengers: list[str]) -> list[str]:
        share = Share.parse(f"{self.way} size={self.size}")
        scoring = replace(play.recipe.scoring, shares=(share,))
        win = Move("Name the winner", Win, some_of(challengers))

        def wants(event: HandEvent) -> bool:
            return isinstance(event, Win | Show)

        while True:
            while tap := play.tape.find(play.street, lambda e: bool(e.street) and wants(e)):
                play.take(tap)
            # A notional pot of a chip each, so that the judge names every tied winner.
            table = replace(showdown(play, challengers), staked={}, all_in=frozenset())
            outcome = judge(
                replace(table, dead_money=len(challengers) * play.house.chip), scoring, play.house
            )
            if isinstance(outcome, Verdict):
                return [player for player in play.table.players if player in outcome.payouts]
            text = f"Who won between {listed(challengers)}?"
            prompt = Prompt(
                "compare", text, outcome.cards, lambda p: show_moves(play, p) if p else [win], "any"
            )
            if not (tap := play.next(prompt, wants)):
                play.flags.append(Flag("not_recorded", f"{text} It was not recorded."))
                return []
            play.take(tap)

    def _settle(self, play: Play, challengers: list[str], winners: list[str]) -> None:
        pot = play.table.chips.pot
        shares = split(min(pot, self.cap or pot), winners, play.house.chip) if winners else {}
        for loser in (player for player in challengers if player not in winners):
            for winner, share in shares.items():
                play.follows(
                    Pay, player=loser, to=winner, amount=share, reason="losing a challenge"
                )


class Lays(Series):
    """The pot stays, and everyone antes again, until a player has `count` lays.

    If the table stops the series, the most lays takes the pot.
    """

    word = "lays"
    count: int = Field(5, ge=1, le=20)

    def verdict(self, play: Play) -> Verdict | Undecided:
        table, pot = play.table, play.table.chips.pot
        most = max(table.lays.get(player, 0) for player in table.players)
        if most < self.count and not play.start.last:
            reason = f"Nobody has {self.count} lays yet, so the pot stays for the next hand."
            return Verdict({}, carry=pot, reasons=(reason,))
        winners = [player for player in table.players if table.lays.get(player, 0) == most]
        why = "The series was stopped. " if most < self.count else ""
        reason = f"{why}{listed(winners)} took the pot with {counted(most, 'lay')}."
        return Verdict(split(pot, winners, play.house.chip), reasons=(reason,))
