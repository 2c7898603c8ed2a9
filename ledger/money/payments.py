"""The payments that have been marked, and the plan that clears what is left. It needs no store."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, NotRequired, cast

from pydantic import Field
from typing_extensions import TypedDict

from ledger.events.club import Paid, Unpaid
from ledger.folds.dues import BOX, Due, itemised
from ledger.folds.history import Entry
from ledger.folds.night import Night
from ledger.logs.club import Club
from ledger.logs.night import NightLog
from ledger.money import plans
from ledger.money.pay_at import PayLink, ways_to_pay, with_amount
from ledger.money.plans import Transfer
from ledger.values.words import counted, listed, over_or_short
from ledger.views.funds import fund_entries

BOX_NAME = "The cash box"
MOST_LISTED = 50

_Handover = TypedDict(
    "_Handover",
    {
        "from": Annotated[str, Field(description="The name of who pays.")],
        "to": Annotated[str, Field(description="The name of who is paid.")],
        "amount": Annotated[int, Field(description="How much, in cents.")],
        "from_id": Annotated[str | None, Field(description="The payer's id, or null for the box.")],
        "to_id": Annotated[str | None, Field(description="The payee's id, or null for the box.")],
    },
)


class Payment(_Handover):
    pay: NotRequired[PayLink]
    """How to pay it, if the payee has said where they are paid."""


class PaymentMade(_Handover):
    seq: int
    """Its `seq` among the club's events."""
    at: str
    night: int | None
    """The night that it settles, if it is for just one."""


@dataclass(frozen=True, slots=True)
class Part:
    why: str
    """What it is for."""
    amount: int
    """The cents that it adds to what they are owed."""


@dataclass(frozen=True, slots=True)
class Balance:
    id: str | None
    """None for the cash box."""
    name: str
    """The player's name, or the cash box's."""
    amount: int
    """What they are still owed, or if negative, owe."""
    parts: list[Part]
    """What the amount is made up of."""


@dataclass(frozen=True, slots=True)
class LooseEnd:
    night: int
    text: str
    """What is left unsettled, in a sentence."""


@dataclass(frozen=True, slots=True)
class Settlement:
    payments: list[Payment]
    """The payments that clear what is owed."""
    fewest: bool
    """It is proven that no plan has fewer payments."""
    explanation: list[str]
    """Why the plan is as it is, in sentences."""
    balances: list[Balance]
    """What each party is owed or owes."""
    paid: list[PaymentMade]
    """The latest first."""
    loose_ends: list[LooseEnd]
    """Nights with money that is not accounted for."""
    pooled: bool = False
    """What this night still shows may be paid already, by a payment that was for no one night."""
    square: bool = False
    """This night's debts were cleared together with those of other nights."""
    version: str = ""
    """Changes whenever what is owed does. Send it as `owed` with a payment."""


def night_alone(
    log: NightLog, banker: str | None, also: Sequence[Due] = (), notes: Sequence[str] = ()
) -> Settlement:
    """One night's plan. Only the whole ledger knows what else, in `also`, has cleared its debts."""
    club, night = log.club, log.state_by_id
    night = night._replace(funds=club.fund_names.on(night.funds))
    paid = paid_for(log)
    owed = [*itemised(night, club.roster.main), *handed_over(paid), *also]
    ends = []
    if night.is_owed and night.unassigned:
        text = loose_end("this night", night.unassigned, club.book.house.currency)
        ends.append(LooseEnd(log.id, text))
    kept = (entry.text for entry in fund_entries(log))
    plan = plan_for(club, owed, paid, banker, [*_about(log.state), *notes, *kept], ends)
    if night.opened.simulated:  # Nobody should send real money for it.
        for due in plan.payments:
            due.pop("pay", None)
    return plan


def paid_for(log: NightLog) -> list[PaymentMade]:
    return [made for made in payments_made(log.club) if made["night"] == log.id]


def payments_made(club: Club) -> list[PaymentMade]:
    """In the order they were marked, without those taken back."""
    standing: dict[int, tuple[Entry, Paid]] = {}
    for entry in club.entries:
        if type(entry.event) is Paid:
            standing[entry.seq] = (entry, entry.event)
        elif type(entry.event) is Unpaid:
            standing.pop(entry.event.target, None)
    main = club.roster.main
    return [
        {
            **_payment(club, Transfer(main(paid.player or BOX), main(paid.to or BOX), paid.amount)),
            "seq": entry.seq,
            "at": entry.stamp.data().get("tapped_at", entry.at),
            "night": paid.night,
        }
        for entry, paid in standing.values()
    ]


def marked_paid(payment: Payment, night: int | None, banker: str | None = None) -> Paid:
    """The event that says a payment of a plan was made."""
    payer, payee = payment["from_id"] and payment["from"], payment["to_id"] and payment["to"]
    return Paid(player=payer, to=payee, amount=payment["amount"], night=night, banker=banker)


def plan_for(
    club: Club,
    owed: Sequence[Due],
    paid: Sequence[PaymentMade],
    banker: str | None,
    notes: list[str],
    ends: list[LooseEnd],
) -> Settlement:
    """`owed` takes in the payments already made, so it adds up to what is left."""
    balances = _balances(club, owed)
    left = {balance.id or BOX: balance.amount for balance in balances if balance.amount}
    plan = plans.steady(left, [_transfer(made) for made in paid])
    transfers = plans.through(banker, left) if banker else plan.transfers
    payments = [cast(Payment, _payment(club, transfer)) for transfer in transfers]
    ways, currency = ways_to_pay(club), club.book.house.currency
    for due in payments:
        if way := ways.get(due["to_id"] or BOX):
            due["pay"] = with_amount(way, due["amount"], currency, due["to"])
    payments.sort(key=lambda p: (p["from_id"] == (banker or ""), p["from"].casefold(), p["to"]))
    why = _why(plan, len(left), len(transfers), banker and club.roster.name(banker))
    return Settlement(
        payments=payments,
        fewest=plan.proven and len(transfers) == len(plan.transfers),
        explanation=[why, *notes],
        balances=balances,
        paid=list(paid[::-1][:MOST_LISTED]),
        loose_ends=ends,
    )


def _why(plan: plans.Plan, parties: int, count: int, banker: str | None) -> str:
    payments = counted(count, "payment")
    if not parties:
        return "Nobody owes anything."
    if banker:
        direct = len(plan.transfers)
        cost = f" Paying directly would take {direct}." if direct < count else ""
        return f"Those who owe pay {banker}, who pays those who are owed: {payments}.{cost}"
    if not plan.proven:
        return (
            f"{parties} balances are too many to try every plan, so these {payments} come from a "
            "heuristic. They clear everything, but a shorter plan may exist."
        )
    if parties - count == 1:
        return (
            f"No smaller group among the {parties} balances cancels out, so the fewest possible "
            f"is {payments}."
        )
    return (
        f"The {parties} balances fall into at most {parties - count} groups that cancel out. Each "
        f"group takes one payment fewer than it has members, so the fewest possible is {payments}."
    )


def _about(night: Night) -> Iterator[str]:
    if night.is_paid_history:
        yield "This night was imported, so its results count as paid."
    elif night.opened.settled:
        yield "This night was settled at the time, so nothing is owed for the chips."
    elif night.opened.partial or night.opened.month:
        yield "Only some results are known, so nothing is owed for the chips."
    elif not night.counts and (waiting := night.yet_to_cash_out):
        verb = "cashes" if len(waiting) == 1 else "cash"
        yield f"The chips are left out until {listed(waiting)} {verb} out."
    if night.opened.simulated:
        yield "This night is simulated, and adds nothing to what anyone really owes."


def loose_end(when: str, unassigned: int, currency: str, *, tournament: bool = False) -> str:
    if not unassigned:
        kind = "tournament" if tournament else "night"  # The two often share a date.
        return f"The {kind} of {when} is unfinished, so its chips are not included."
    return (
        f"The bank for {when} is {over_or_short(unassigned, currency)}. That much is held back "
        "from the cash box or the largest balances until it is assigned."
    )


def handed_over(paid: Iterable[PaymentMade]) -> Iterator[Due]:
    for payer, payee, amount in map(_transfer, paid):
        yield Due(payer, amount, "paid")
        yield Due(payee, -amount, "received")


def _balances(club: Club, owed: Iterable[Due]) -> list[Balance]:
    parts: dict[str, Counter[str]] = {}
    for party, amount, why in owed:
        parts.setdefault(party, Counter())[why] += amount
    balances = [
        Balance(party or None, party_name(club, party), own.total(), itemized)
        for party, own in parts.items()
        if (itemized := [Part(why, amount) for why, amount in own.items() if amount])
    ]
    return sorted(balances, key=lambda balance: (-balance.amount, balance.name))


def _payment(club: Club, transfer: Transfer) -> _Handover:
    payer, payee, amount = transfer
    return {
        "from": party_name(club, payer),
        "to": party_name(club, payee),
        "amount": amount,
        "from_id": payer or None,
        "to_id": payee or None,
    }


def _transfer(payment: _Handover) -> Transfer:
    return Transfer(payment["from_id"] or BOX, payment["to_id"] or BOX, payment["amount"])


def party_name(club: Club, party: str) -> str:
    return club.roster.name(party) if party else BOX_NAME
