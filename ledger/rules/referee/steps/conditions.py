"""Steps that say whether the rest of their street is played, and for whom."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from ledger.events.hand import Bet, Choose, Decline, Raise
from ledger.rules.referee.asking import ask, ask_each, declined
from ledger.rules.referee.hooks import Step
from ledger.rules.referee.play import Play
from ledger.rules.referee.prompts import Flag, Move
from ledger.rules.referee.situations import SITUATIONS, Situation, noted
from ledger.rules.referee.spreads import is_unsure, spread
from ledger.rules.referee.steps.centre import from_next_seat
from ledger.rules.referee.table_cards import faces, hand_showing, up_cards
from ledger.rules.showdown.which import Which
from ledger.values.house import House
from ledger.values.offers import Offers
from ledger.values.sentences import Name, say


class Condition(Step):
    conditional = True
    interrupts = True

    def go_on_for(self, play: Play, players: list[str]) -> None:
        """With nobody left, only an `otherwise` or a `repeat` is left of the street."""
        play.memory[Otherwise, len(play.interrupting)] = [p for p in play.due() if p not in players]
        ahead = play.ahead
        while not players and ahead[1:] and not (type(ahead[1]) is Otherwise or ahead[1].repeats):
            del ahead[1]
        if players and (play.picked is not None or players != play.seats()):
            play.picked = tuple(players)


class Otherwise(Condition):
    """The rest of the street is for the players whom the last `if`, `unless`, `provided` or `may`
    left out.
    """

    word = "otherwise"

    def told(self, house: House) -> str:
        return "Otherwise:"

    def play(self, play: Play) -> None:
        left_out = play.memory.get((Otherwise, len(play.interrupting)), [])
        play.picked = None
        self.go_on_for(play, [player for player in left_out if player in play.table.live])


class If(Condition):
    """The rest of the street is only for players who have such cards, and is skipped if none has.

    Cards on the board or the table count for everyone. Where they were not recorded, it asks.
    """

    word = "if"
    takes: ClassVar = (Choose, Decline)
    wanted: ClassVar[bool] = True
    which: Which = Field(title="Which cards")

    def told(self, house: House) -> str:
        return f"Only {'with' if self.wanted else 'without'} {self.which.phrase()}:"

    def play(self, play: Play) -> None:
        players = play.due()
        if self.which.reads.isdisjoint(("down", "up")):
            having = players if self._having(play, players[:1], "Is there any of: {}?") else []
        else:
            having = self._having(play, players, "Who has {}?")
        self.go_on_for(play, [player for player in players if (player in having) == self.wanted])

    def _having(self, play: Play, players: list[str], question: str) -> list[str]:
        having, unsure = [], []
        for player in players:
            cards = spread(play, player)
            found = self.which.locate(cards)
            if is_unsure(self.which, cards) and not (found and self.which.steady):
                unsure.append(player)
            elif found:
                having.append(player)

        def moves(player: str) -> list[Move]:
            yes = Move("Yes", Choose, player=player, choice="yes")
            return [Move("No", Decline, player=player), yes]

        text = question.format(self.which.phrase("their"))
        for player, answer in ask_each(play, "holds", text, unsure, moves, "implied"):
            # Where nobody is asked, the steps that hang on the answer are left out.
            if not declined(play, player, answer) or (play.unasked and not self.wanted):
                having.append(player)
        return having


class Unless(If):
    """The rest of the street is only for players who have no such cards."""

    word = "unless"
    wanted = False


class Provided(Condition):
    """The rest of the street is played only in this `situation`."""

    word = "provided"
    situation: Situation

    @property
    def follows_from(self) -> str | None:
        return SITUATIONS[self.situation].needs

    def told(self, house: House) -> str:
        return f"Only if {SITUATIONS[self.situation].words}:"

    def play(self, play: Play) -> None:
        self.go_on_for(play, play.due() if SITUATIONS[self.situation].holds(play) else [])


_WHO = {
    "everyone": "everyone",
    "others": "everyone else",
    "left": "the player on their left",
    "right": "the player on their right",
    "chosen": "another player of their choice",
    "dealer": "the dealer, or else the last player still in",
    "in-turn": "one player, a seat further left each time",
    "best-showing": "the best hand showing",
    "worst-showing": "the worst hand showing",
    "opener": "whoever made the hand's first bet",
    "raiser": "whoever bet or raised last",
    "drew": "those who drew",
    "in": "those who went in",
    "out": "those who did not go in",
    "winners": "the winners",
    "losers": "the losers",
}
Who = Literal[
    "everyone",
    "others",
    "left",
    "right",
    "chosen",
    "dealer",
    "in-turn",
    "best-showing",
    "worst-showing",
    "opener",
    "raiser",
    "drew",
    "in",
    "out",
    "winners",
    "losers",
]


class For(Condition):
    """The steps after this, up to the next `for` or the end of the street, are for these players.

    `others`, `left`, `right` and `chosen` go by the players whom the steps were for until now.
    """

    word = "for"
    takes: ClassVar = (Choose,)
    who: Annotated[Who, Offers(_WHO)] = "everyone"

    @property
    def follows_from(self) -> str | None:
        return self.who if self.who in ("drew", "in", "out", "winners", "losers") else None

    def told(self, house: House) -> str:
        return f"For {_WHO[self.who]}:"

    def play(self, play: Play) -> None:
        players = tuple(dict.fromkeys(self._players(play)))
        play.picked = None if (self.word, self.who) == ("for", "everyone") else players
        ahead = play.ahead
        while play.picked == () and ahead[1:] and not _picks_afresh(ahead[1]):
            del ahead[1]

    def _players(self, play: Play) -> list[str]:
        seats = play.seats()
        now = seats if play.picked is None else list(play.picked)
        match self.who:
            case "drew" | "in" | "out" | "winners" | "losers":
                return noted(play, self.who)
            case "opener" | "raiser":
                events = (moment.event for moment in play.moments)
                bettors = [event.player for event in events if isinstance(event, Bet | Raise)]
                return bettors[:1] if self.who == "opener" else bettors[-1:]
            case "left" | "right":
                rings = ([p for p in play.left_of(player) if p != player] for player in now)
                return [ring[0 if self.who == "left" else -1] for ring in rings if ring]
            case "chosen":
                return [victim for player in now for victim in _chosen_by(play, player)]
            case "best-showing" | "worst-showing":
                return self._by_hand_showing(play)
            case "everyone":
                return seats
            case "others":
                return [player for player in seats if player not in now]
        return seats[-1:] if self.who == "dealer" else from_next_seat(play, For)[:1]

    def _by_hand_showing(self, play: Play) -> list[str]:
        seats = play.seats()
        if all(face[0] != "?" for player in seats for face in faces(up_cards(play, player))):
            end = max if self.who == "best-showing" else min
            return [end(seats, key=lambda player: hand_showing(play, player))]
        moves = [Move(player, Choose, player=player, choice="showing") for player in seats]
        answer = ask(play, "showing", f"Who has {_WHO[self.who]}?", None, moves)
        if not (answer or play.unasked):
            play.flags.append(Flag("not_recorded", f"Who had {_WHO[self.who]} was not recorded."))
        return [answer.event.player] if answer else []


class Only(For):
    """Of the players whom the steps were for until now, only these go on, up to the next `for`."""

    word = "only"
    wanted: ClassVar[bool] = True

    def told(self, house: House) -> str:
        return f"Of them, {'only' if self.wanted else 'all but'} {_WHO[self.who]}:"

    def _players(self, play: Play) -> list[str]:
        named = super()._players(play)
        now = play.seats() if play.picked is None else play.picked
        return [player for player in now if (player in named) == self.wanted]


class Except(Only):
    """Of the players whom the steps were for until now, all but these go on."""

    word = "except"
    wanted = False


def _picks_afresh(step: Step) -> bool:
    return step.repeats or type(step) in (For, Otherwise)


def _chosen_by(play: Play, player: str) -> list[str]:
    moves = [
        Move(other, Choose, player=player, choice="pick", target_player=other)
        for other in play.left_of(player)
        if other != player
    ]
    answer = moves and ask(play, "choose", say("{} to pick a player", Name(player)), player, moves)
    return [answer.event.target_player] if answer else []
