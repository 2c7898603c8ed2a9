"""Who has a claim on one share of a pot: the best hand, or as the game's `winner` rule says."""

from collections.abc import Sequence

from msgspec import Struct

from ledger.rules.showdown.contest import Contest, Finding
from ledger.rules.showdown.model import Made
from ledger.rules.showdown.poker_shares import Poker
from ledger.rules.showdown.reasons import with_hand, won
from ledger.values.sentences import (
    Name,
    say,
)
from ledger.values.words import names

PARTNERS = {"best-and-partner": ("right", -1), "best-and-left-partner": ("left", 1)}


class Claim(Struct, frozen=True):
    label: str
    winners: tuple[str, ...]
    reasons: Sequence[str] = ()
    hands: tuple[Made, ...] = ()
    doubt: tuple[str, ...] = ()
    deciding: str = ""
    """The one of `reasons` that decided it, if hands were compared."""


def claims(contest: Contest, players: Sequence[str], rule: str) -> list[Claim]:
    """The even parts that this share is paid in. There are none when nobody qualifies."""
    label, named = contest.label, contest.named(players)
    share = contest.share
    if isinstance(share, Poker) and (share.place > 1 or share.middle) and not named:
        return _placed(contest, players, None if share.middle else share.place)
    best = contest.best(players)
    if not best.players:
        return []
    rest = [player for player in players if player not in best.players]

    if rule == "second-best" and not named:
        second = contest.best(rest)
        if second.players:
            wording = "{} had the best hand{}, which wins nothing here."
            top = say(wording, names(best.players), with_hand(contest, best.players[0]))
            claim = _claim(contest, "second best", second, rest, best.doubt, lost=best.players)
            reasons = [top, *claim.reasons]
            return [Claim(label, claim.winners, reasons, claim.hands, claim.doubt, top)]
    if rule == "top-two" and len(best.players) == 1:
        second = contest.best(rest)
        if second.players:
            first = _claim(contest, "first place", best, players)
            return [first, _claim(contest, "second place", second, rest)]
    claim = _claim(contest, label, best, players)
    # A table that names several winners has already counted the partner.
    if rule in PARTNERS and len(players) > 1 and len(named) < 2:
        side, step = PARTNERS[rule]
        partners = {players[(players.index(w) + step) % len(players)]: w for w in best.players}
        wording = f"{{}} shared in it, as the nearest player in the pot to the {side} of {{}}."
        reasons = [say(wording, Name(partner), Name(of)) for partner, of in partners.items()]
        return [claim, Claim("partner", tuple(p for p in players if p in partners), reasons)]
    return [claim]


def _placed(contest: Contest, players: Sequence[str], place: int | None) -> list[Claim]:
    """The claim of the hand in this place, where hands that tie count as one; or in the middle."""
    places: list[Finding] = []
    ranked: list[str] = []
    while len(places) != place:
        finding = contest.best([player for player in players if player not in ranked])
        if finding.doubt:
            return [Claim(contest.label, tuple(players), doubt=finding.doubt)]
        if not finding.players:
            break
        places.append(finding)
        ranked += finding.players
    if len(places) < (place or 1):
        return []
    chosen = ranked[-1 if place else (len(ranked) - 1) // 2]
    finding = next(each for each in places if chosen in each.players)
    lost = ranked[: ranked.index(finding.players[0])]
    rest = [player for player in players if player not in lost]
    return [_claim(contest, contest.label, finding, rest, lost=lost)]


def _claim(
    contest: Contest,
    prize: str,
    finding: Finding,
    players: Sequence[str],
    doubt: tuple[str, ...] = (),
    lost: Sequence[str] = (),
) -> Claim:
    winners = finding.players
    if doubt or finding.doubt or not contest.explain:
        return Claim(prize, winners, doubt=doubt + finding.doubt)
    if contest.named(players):
        return Claim(prize, winners, [say("The table named {} for {}.", names(winners), prize)])
    rivals = [player for player in players if player not in winners]
    hands = map(contest.made, [*lost, *winners, *contest.in_order(rivals)])
    reasons, deciding = won(contest, prize, winners, rivals)
    return Claim(prize, winners, reasons, tuple(filter(None, hands)), deciding=deciding)
