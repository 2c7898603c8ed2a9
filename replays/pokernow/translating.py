"""A site's hand as pokerlog's events. The referee does the rest."""

from collections.abc import Iterator, Mapping

from ledger.events import hand as e
from ledger.events.hand import SHOWDOWN, HandEvent
from ledger.rules.referee.follow import Hand, follow
from ledger.values.cards import Card
from replays.pokernow.dealing import Dealt
from replays.pokernow.site_hands import STREETS, SiteHand
from replays.pokernow.wording import Said

_WAGERS: dict[str, type[e.Call | e.Bet | e.Raise]] = {
    "call": e.Call,
    "bet": e.Bet,
    "raise": e.Raise,
}


def refereed(hand: SiteHand, dealt: Dealt, names: Mapping[str, str], owner: str | None) -> Hand:
    """What the site paid is the hand's award. `owner` held the cards that the log calls its own."""
    return follow([*dealt.events, *_Events(hand, names).of(owner)], dealt.book, explain=False)


class _Events:
    def __init__(self, hand: SiteHand, names: Mapping[str, str]) -> None:
        self._hand, self._names = hand, names
        self._street = 1
        self._shown: dict[str, tuple[Card, ...]] = {}

    def of(self, owner: str | None) -> Iterator[HandEvent]:
        hand, names, number = self._hand, self._names, self._hand.number
        if owner:
            yield e.Deal(hand=number, street=1, player=names[owner], cards=hand.own, up=False)
        boards, runs = _boards(hand)
        live, shows = dict.fromkeys(hand.players), []
        late: list[Said] = []
        level = 0
        for said in hand.play:
            verb, street = said.verb, self._street
            if verb == "fold":
                live.pop(said.id, None)
                yield e.Fold(hand=number, street=street, player=names[said.id])
            elif verb == "check":
                yield e.Check(hand=number, street=street, player=names[said.id])
            elif verb in _WAGERS:
                # The earliest logs say "raises" for a first bet too.
                kind = e.Bet if verb == "raise" and street > 1 and not level else _WAGERS[verb]
                if level := said.amounts[0]:
                    yield kind(
                        hand=number,
                        street=street,
                        player=names[said.id],
                        amount=level,
                        all_in=said.all_in,
                    )
            elif verb in STREETS:
                if STREETS[verb] > street:
                    self._street, level = STREETS[verb], 0
                    if cards := boards.get(verb):
                        yield e.Deal(hand=number, street=self._street, place="board", cards=cards)
            elif verb == "end":
                shows, late = late, []
            elif said.cards and said.players:
                late.append(said)
        if runs:
            yield e.Runs(hand=number, street=SHOWDOWN, cards_again=len(runs))
            yield e.Deal(hand=number, street=SHOWDOWN, place="board", run=2, cards=runs)
        yield from self._shows(shows)
        yield from self._mucked(list(live))
        payouts = {names[player]: amount for player, amount in hand.payouts.items() if amount}
        yield e.Award(hand=number, street=SHOWDOWN, payouts=payouts)
        yield from self._shows(late)
        yield from self._bounties()

    def _shows(self, lines: list[Said]) -> Iterator[HandEvent]:
        for said in lines:
            before = self._shown.get(said.id, ())
            new = tuple([card for card in said.cards if card not in before])
            if new and said.id in self._hand.players:
                self._shown[said.id] = before + new
                name = self._names[said.id]
                yield e.Show(hand=self._hand.number, street=SHOWDOWN, player=name, cards=new)

    def _mucked(self, live: list[str]) -> Iterator[HandEvent]:
        """The site shows a winning hand, so whoever kept theirs hidden and won nothing gave up."""
        hand = self._hand
        if len(live) < 2:
            return
        whole = max(map(len, hand.shown.values()), default=1)
        won = {said.id for said in hand.play if said.verb == "won"}
        for player in live:
            if player not in won and len(hand.shown.get(player, ())) < whole:
                yield e.Fold(hand=hand.number, street=SHOWDOWN, player=self._names[player])

    def _bounties(self) -> Iterator[HandEvent]:
        hand, names = self._hand, self._names
        lots: dict[tuple[str, int, str], list[str]] = {}
        for payer, payee, amount, why in hand.handed:
            if payer in hand.players and payee in hand.players:
                lots.setdefault((payee, amount, why), []).append(names[payer])
        for (payee, amount, why), payers in lots.items():
            yield e.Bounty(
                hand=hand.number,
                street=SHOWDOWN,
                player=names[payee],
                amount=amount,
                players=tuple(dict.fromkeys(payers)),
                reason=why,
            )


def _boards(hand: SiteHand) -> tuple[dict[str, tuple[Card, ...]], tuple[Card, ...]]:
    """Each street's cards, the first board's before the second's; and those of a second run."""
    boards: dict[str, tuple[Card, ...]] = {}
    again: tuple[Card, ...] = ()
    for said in hand.play:
        if said.verb in STREETS:
            if "run" in said.words:
                again += said.cards
            else:
                boards[said.verb] = boards.get(said.verb, ()) + said.cards
    return boards, again
