"""The showdown: cuts the pots, judges each on its own, and pays it or says what it must be told."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import TypeVar

from ledger.rules.showdown import reasons
from ledger.rules.showdown.bars import GHOST, UNWON
from ledger.rules.showdown.claims import PARTNERS, Claim, claims
from ledger.rules.showdown.contest import Contest
from ledger.rules.showdown.declares import Lineup, after_declare
from ledger.rules.showdown.model import Portion, Pot, Showdown, Undecided, Verdict
from ledger.rules.showdown.poker_shares import Poker
from ledger.rules.showdown.pots import UNCALLED, cut_pots, parts, split
from ledger.rules.showdown.scoring import Scoring
from ledger.rules.showdown.unknowns import Unseen
from ledger.values.cards import is_known
from ledger.values.house import House
from ledger.values.sentences import (
    Name,
    say,
)
from ledger.values.words import listed, names

T = TypeVar("T")


def judge(showdown: Showdown, scoring: Scoring, house: House) -> Verdict | Undecided:
    """Who is due what and why, or the unrecorded cards and declares that could change it."""
    return _Judge(showdown, scoring, house).verdict()


class _Judge:
    def __init__(self, showdown: Showdown, scoring: Scoring, house: House) -> None:
        self.showdown, self.scoring, self.house = showdown, scoring, house
        self.shares = scoring.shares_after(showdown.facts)
        self.contests: list[Contest] = []
        alone = bool(scoring.ghost and scoring.ghost.even_alone) and not showdown.last
        self.fewest = 1 if alone else 2
        """How many players it takes for a pot to be contested."""
        if len(showdown.holdings) >= self.fewest:
            unseen = Unseen(showdown, scoring.deck)
            self.contests = [
                Contest(share, dealt, showdown, scoring, house, unseen)
                for share, dealt in zip(self.shares, scoring.shares, strict=True)
            ]
        self.doubt: list[tuple[Contest, str]] = []
        self.undeclared: set[str] = set()
        self.deciding: list[str] = []
        """What decided each contest, main pot first, and a failed "both" before the cards."""

    def verdict(self) -> Verdict | Undecided:
        pots = self._pots()
        if self.doubt or self.undeclared:
            return self._undecided()
        due, carry = dict.fromkeys(self.showdown.players, 0), 0
        for pot in pots:
            carry += pot.amount - sum(sum(each.payouts.values()) for each in pot.portions)
            for portion in pot.portions:
                for player, amount in portion.payouts.items():
                    due[player] += amount
        payouts = {player: amount for player, amount in due.items() if amount}
        if not self.showdown.explain:
            return Verdict(payouts, pots, carry)
        rules = []
        if self.contests:
            rules = reasons.rules_in_force(self.showdown, self.scoring, self.shares, self.house)
        said = (why for pot in pots for portion in pot.portions for why in portion.reasons)
        reason = self.deciding[0] if self.deciding else next(said, "")
        return Verdict(payouts, pots, carry, tuple(rules), reason=reason)

    def _pots(self) -> tuple[Pot, ...]:
        """Only the main pot can stay for want of a winner, and then the side pots stay with it."""
        may_stay = self.scoring.unwon.startswith("stays") and not self.showdown.last
        pots: list[Pot] = []
        for pot in cut_pots(self.showdown, self.house):
            stays = may_stay and pots and not pots[0].portions and pot.name != UNCALLED
            pots.append(pot if stays else self._judged(pot, may_stay=may_stay and not pots))
            self.fewest = 2
        return tuple(pots)

    def _undecided(self) -> Undecided:
        haunted = (contest.cards(GHOST) for contest, _ in self.doubt if contest.has_ghost)
        ghost = any(not all(map(is_known, cards.held)) for cards in chain(*haunted))
        hands = [(p, cards) for contest, p in self.doubt for cards in contest.cards(p)]
        asked = {player for player, cards in hands if not all(map(is_known, cards.held))}
        doubted = dict.fromkeys(self.doubt)
        heaps = {p for contest, p in doubted if any(map(contest.reader.is_heap, contest.cards(p)))}
        return Undecided(
            cards=tuple(player for player in self.showdown.players if player in asked),
            board=any(not all(map(is_known, cards.board)) for _, cards in hands),
            ghost=ghost,
            declares=tuple(player for player in self.showdown.players if player in self.undeclared),
            heaps=tuple(player for player in self.showdown.players if player in heaps),
        )

    def _judged(self, pot: Pot, *, may_stay: bool = False) -> Pot:
        """A pot that stays has no portions."""
        if pot.name == UNCALLED:
            return _whole(pot, UNCALLED)
        if len(pot.players) < self.fewest:
            wording = "{} took it without showing: nobody else could win it."
            said = [say(wording, Name(player)) for player in pot.players]
            return _whole(pot, self._every_share, *said)
        if self.showdown.named and (named := self._named_outright(pot)):
            return self._paid(pot, [[[named]]], [])

        lineup = self._lineup(pot.players)
        if lineup is None:
            return pot
        self.doubt += lineup.doubt
        self.deciding += lineup.slips
        found = {
            c: claims(c, players, self.scoring.winner) for c, players in lineup.players.items()
        }
        said = lineup.reasons
        for contest in self.contests:
            label, others = contest.label, [c for k in found if k is not contest for c in found[k]]
            if not found[contest]:
                why = "qualified for" if lineup.players[contest] else "was left going for"
                kin = any(found[k] for k in found if _board(k) == _board(contest) is not None)
                whole_of = "that board's part" if kin else "the pot"
                rest = f", so its part went with the rest of {whole_of}" if others else ""
                said.append(f"Nobody {why} {label}{rest}.")
            elif _changes_nothing(found[contest], others):
                said.append(f"Nobody else could have qualified for {label}, so it changed nothing.")
                found[contest] = []
            elif self._is_even_either_way(pot, found[contest]):
                either = "Whoever had the better hand, the two players shared equally."
                found[contest] = [Claim(label, pot.players, [either])]
            self.doubt += [(contest, p) for claim in found[contest] for p in claim.doubt]
        by_board: dict[int | None, list[Sequence[Claim]]] = {}
        for contest in filter(found.get, found):
            by_board.setdefault(_board(contest), []).append(found[contest])
        boards = list(by_board.values())
        if not boards and self.scoring.unwon != "shared":
            said += [why for c in found for why in reasons.fell_short(c, lineup.players[c])]
            return self._unwon(pot, said, stays=may_stay)
        if not boards:
            left = tuple(p for p in pot.players if any(p in ps for ps in lineup.players.values()))
            why = say("With no winner, the pot went to {}.", names(left))
            boards = [[[Claim(self._every_share, left, [why])]]]
        return self._paid(pot, boards, said)

    @property
    def _every_share(self) -> str:
        return listed([share.label for share in self.shares])

    def _unwon(self, pot: Pot, said: list[str], *, stays: bool) -> Pot:
        """A pot that nobody qualified for stays, or else is judged with nothing to qualify for."""
        if stays:
            self.deciding += said[1:2] or said
            outcome = f"So {UNWON[self.scoring.unwon]}."
            return replace(pot, reasons=(*pot.reasons, *said, outcome))
        shares = tuple(share.unqualified() for share in self.scoring.shares)
        easier = replace(self.scoring, shares=shares, ghost=None, unwon="shared")
        again = _Judge(self.showdown, easier, self.house)
        outcome = f"So {UNWON['best-wins']}."
        pot = again._judged(replace(pot, reasons=(*pot.reasons, *said, outcome)))
        self.doubt += again.doubt
        self.deciding += again.deciding
        return pot

    def _named_outright(self, pot: Pot) -> Claim | None:
        """The claim to a pot of several shares that the table awarded whole."""
        naming = next((n for n in self.showdown.named if {*n.players} & {*pot.players}), None)
        if naming and naming.share is None and len(self.contests) > 1:
            winners = tuple(player for player in pot.players if player in naming.players)
            said = (
                "{} took the whole pot."
                if naming.by_play
                else "The table named {} for the whole pot."
            )
            return Claim(self._every_share, winners, [say(said, names(winners))])
        return None

    def _is_even_either_way(self, pot: Pot, share: Sequence[Claim]) -> bool:
        """Whether a doubt is only over which of two players takes which of two equal halves."""
        # Tied winners are each other's partners, so that pot must also quarter evenly.
        pieces = ({"top-two": 2} | dict.fromkeys(PARTNERS, 4)).get(self.scoring.winner)
        return (
            pieces is not None
            and bool(share[0].doubt)
            and len(pot.players) == 2
            and [c.needs_qualifying for c in self.contests] == [False]
            and pot.amount % (pieces * self.house.chip) == 0
        )

    def _lineup(self, players: Sequence[str]) -> Lineup | None:
        """Who contests each share; nothing while a declare is missing."""
        declares = self.scoring.declare != "no" and len(self.contests) > 1
        if not declares or all(contest.named(players) for contest in self.contests):
            return Lineup({contest: list(players) for contest in self.contests})
        declared = {player: self.showdown.holdings[player].declare for player in players}
        if missing := [player for player in players if not declared[player]]:
            self.undeclared.update(missing)
            return None
        return after_declare(self.contests, declared, self.house)

    def _paid(
        self, pot: Pot, boards: Sequence[Sequence[Sequence[Claim]]], said: Sequence[str]
    ) -> Pot:
        """Cuts a pot between the boards, then each board's shares, then each share's claims."""
        house = self.house

        def evenly(things: Sequence[T], amount: int) -> Iterable[tuple[T, int]]:
            return zip(things, parts(amount, len(things), house.chip), strict=True)

        owed = [
            pair
            for shares, for_board in evenly(boards, pot.amount)
            for share, amount in evenly(shares, for_board)
            for pair in evenly(share, amount)
        ]
        portions = []
        for claim, amount in owed:
            payouts = split(amount, claim.winners, house.chip)
            self.deciding += [claim.deciding] if claim.deciding else []
            how = reasons.shared(amount, payouts, house, half=len(owed) == 2)
            portions.append(
                Portion(claim.label, amount, payouts, claim.hands, (*claim.reasons, *how))
            )
        cut = reasons.divided([p.share for p in portions], [p.amount for p in portions], house)
        return Pot(pot.name, pot.amount, pot.players, tuple(portions), (*pot.reasons, *said, *cut))


def _board(contest: Contest) -> int | None:
    return contest.share.board if isinstance(contest.share, Poker) else None


def _whole(pot: Pot, label: str, *reasons: str) -> Pot:
    """A pot that at most one player can win."""
    portion = Portion(label, pot.amount, dict.fromkeys(pot.players, pot.amount), (), reasons)
    return Pot(pot.name, pot.amount, pot.players, (portion,), pot.reasons)


def _changes_nothing(share: Sequence[Claim], others: Sequence[Claim]) -> bool:
    """Whether the only player who might qualify for a share takes the rest of the pot anyway."""
    winners = {winner for claim in (*share, *others) for winner in claim.winners}
    sure_of_the_rest = any(not claim.doubt for claim in others)
    return bool(share[0].doubt) and sure_of_the_rest and len(winners) == 1
