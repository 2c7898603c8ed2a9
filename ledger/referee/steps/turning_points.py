"""Moments at which the whole hand may change course."""

from typing import ClassVar

from ledger.events.hand import Announce, Choose, Decline
from ledger.referee.hooks import Rank, Step
from ledger.referee.play import Play
from ledger.referee.prompts import Move
from ledger.referee.reading import hand_showing
from ledger.showdown import Verdict


class Control(Step):
    """The best hand showing may collapse the hand, which leaves its pot for the next."""

    word = "control"
    takes: ClassVar = (Choose, Decline)

    def play(self, play: Play) -> None:
        if play.start.last:
            return
        player = max(play.seats(), key=lambda player: hand_showing(play, player))
        moves = [
            Move("Play on", Decline, player=player),
            Move("Collapse it", Choose, player=player, choice="collapse"),
        ]
        if not play.declined(player, play.ask("control", f"{player} has control", player, moves)):
            collapse(play, f"{player} had the best hand showing and collapsed the hand")


class LowIfLast(Step):
    """If the latest up card is of this `rank`, the lowest hand wins instead."""

    word = "low-if-last"
    rank: Rank

    def play(self, play: Play) -> None:
        if play.up_cards and play.up_cards[-1].face[0] == self.rank:
            play.auto(Announce, topic="direction", value="low")


def collapse(play: Play, why: str) -> None:
    """Ends the hand unpaid, unless the table has said that this one is the last."""
    if not play.start.last:
        reason = f"{why}, so the pot stays for the next."
        play.end(Verdict({}, carry=play.table.chips.pot, reasons=(reason,)))
