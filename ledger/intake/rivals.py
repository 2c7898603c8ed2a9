"""Whether another device got there first, with what may be the same thing."""

from collections.abc import Iterator

from ledger.errors import Stale
from ledger.events import Event
from ledger.events.club import Paid, Unpaid
from ledger.events.corrections import Correction, Insert, Retract
from ledger.events.funds import FundIn, FundOut
from ledger.events.hand import Award, Deal, HandEvent, Start, Turn, Void
from ledger.events.night import Assign, BuyIn, CashOut, Close, Cost, Debt, Note, Result
from ledger.events.tournament import Enter, Knockout, Prizes, Schedule, Terms
from ledger.folds.history import Entry, retracted
from ledger.folds.roster import Roster
from ledger.logs.club import Club
from ledger.logs.night import NightLog

_STANDS_ALONE = (
    *(BuyIn, CashOut, Result, Debt, Cost, Note, Assign),
    *(FundIn, FundOut, Knockout, Terms, Schedule),
)
"""Taking back one of these takes nothing else with it."""


class Crossed(Stale):
    """Carries the other device's entry, so that a person can compare the two."""

    def __init__(self, clash: str, rival: Entry, *, may_replace: bool = False) -> None:
        super().__init__(f"Meanwhile, {clash}.")
        self.rival, self.may_replace = rival, may_replace


def in_night(night: NightLog, mine: Event, device: str | None, seen: int) -> Iterator[Crossed]:
    """What another device may have entered too, or overtaken, since `seen`."""
    for entry in _by_others(night.stored[seen:], device):
        theirs = night.named(entry)
        clash = _clash(night, mine, theirs.event)
        if clash and entry.seq not in retracted(night.hands[entry.hand]):
            twins = type(mine) is type(theirs.event) and isinstance(mine, _STANDS_ALONE)
            yield Crossed(clash, theirs, may_replace=twins)


def in_club(club: Club, mine: Event, device: str | None, seen: int) -> Iterator[Crossed]:
    """Payments that another device has marked since `seen`, from the same payer or to the payee.

    Either end counts, because the other device may have followed another plan for the same debt.
    """
    if not isinstance(mine, Paid):
        return
    later, roster = club.entries[seen:], club.roster
    undone = {entry.event.target for entry in later if isinstance(entry.event, Unpaid)}
    for entry in _by_others(later, device):
        if not isinstance(entry.event, Paid) or entry.seq in undone:
            continue
        theirs = entry.event.renamed(roster.name)
        ends = ((mine.player, theirs.player), (mine.to, theirs.to))
        apart = mine.night and theirs.night and mine.night != theirs.night
        if not apart and any(roster.find(a or "") == roster.find(b or "") for a, b in ends):
            payer, payee = (name or "the cash box" for name in (theirs.player, theirs.to))
            amount = club.book.house.money(theirs.amount)
            clash = f"it has been marked that {payer} paid {payee} {amount}"
            yield Crossed(clash, entry.renamed(roster.name))


def _by_others(entries: list[Entry], device: str | None) -> Iterator[Entry]:
    """A device's own earlier taps are no surprise to it."""
    recorded = (entry for entry in entries if entry.origin == "recorded")
    return (entry for entry in recorded if not (device and entry.stamp.device == device))


def _clash(night: NightLog, mine: Event, theirs: Event) -> str | None:
    money, roster = night.club.book.house.money, night.club.roster
    if isinstance(mine, Correction):
        if isinstance(theirs, Close):
            return "the night has been closed"
        if isinstance(mine, Retract) and mine.target == 1:
            return "more has been recorded in this night"
        if isinstance(theirs, Correction) and theirs.target == mine.target:
            return "that entry has been mended"
    mine, theirs = (each.event if isinstance(each, Insert) else each for each in (mine, theirs))
    player = theirs.get("player")
    twins = type(mine) is type(theirs) and (
        not player or roster.find(mine.get("player") or "") == roster.find(player)
    )
    match theirs:
        case BuyIn() if twins:
            return f"a buy-in of {money(theirs.amount)} has been recorded for {player}"
        case CashOut() if twins:
            return f"{player} has been cashed out for {money(theirs.amount)}"
        case Enter() if twins and theirs.kind == mine.get("kind"):
            return f"{player}'s {theirs.kind} has been recorded"
        case Knockout() if twins:
            return f"{player} has been knocked out"
        case Enter() | Knockout() if isinstance(mine, Prizes):
            return f"{player} has {'been knocked out' if theirs.type == 'knockout' else 'paid in'}"
        case Terms() | Schedule() if twins:
            return f"someone has changed the tournament's {theirs.type}"
        case Result() if twins:
            return f"a result has been recorded for {player}"
        case Debt() if twins:
            return f"it has been recorded that {player} owes {theirs.to} {money(theirs.amount)}"
        case Cost() if twins:
            return f"it has been recorded that {player} paid {money(theirs.amount)} for a cost"
        case FundIn() if twins:
            return f"{money(theirs.amount)} has been put into {theirs.fund}"
        case FundOut() if twins:
            return f"{money(theirs.amount)} has been paid out of {theirs.fund}"
        case Note() if twins and (theirs.text, theirs.author) == (
            mine.get("text"),
            mine.get("author"),
        ):
            return "the same note has been added"
        case Assign() if isinstance(mine, Assign):
            return "someone has said who bears the difference"
        case Start() if twins:
            return f"hand {theirs.hand} has been dealt"
        case Award() | Void() if isinstance(mine, Award | Void):
            return f"hand {theirs.hand} has ended" if mine.hand in (None, theirs.hand) else None
        case Deal() if {mine.get("up"), theirs.up} == {True, False}:
            return None
        case Turn() if isinstance(mine, Turn) and _same_turn(roster, mine, theirs):
            return f"that step of hand {theirs.hand} has been recorded for {player}"
        case HandEvent() if twins and mine.get("hand") == theirs.hand:
            whose = f" for {player}" if player else ""
            return f"that step of hand {theirs.hand} has been recorded{whose}"
    return None


def _same_turn(roster: Roster, mine: Turn, theirs: Turn) -> bool:
    """Whatever each says that the player did."""
    same_round = mine.hand in (None, theirs.hand) and mine.street in (None, theirs.street)
    return same_round and roster.find(mine.player) == roster.find(theirs.player)
