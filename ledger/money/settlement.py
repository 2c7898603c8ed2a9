"""Who still owes whom, for one night or over them all, and why."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypedDict

from ledger.books import Club, NightLog
from ledger.events.club import Paid, Unpaid
from ledger.events.night import BuyIn, Note, Open, Seat, SitOut, Star
from ledger.history import Entry, corrected
from ledger.money import plans
from ledger.money.period import day
from ledger.money.plans import Transfer
from ledger.reducers.dues import BOX, Due, itemised
from ledger.reducers.night import Night, fold_night
from ledger.store.results import Records
from ledger.words import counted, listed, over_or_short

BOX_NAME = "The cash box"
MOST_LISTED = 50
NIGHTS_ITEMISED = 3

Payment = TypedDict(
    "Payment", {"from": str, "to": str, "amount": int, "from_id": str | None, "to_id": str | None}
)


class PaymentMade(Payment):
    seq: int
    at: str
    night: int | None


@dataclass(frozen=True, slots=True)
class Part:
    why: str
    amount: int


@dataclass(frozen=True, slots=True)
class Balance:
    id: str | None
    """None for the cash box."""
    name: str
    amount: int
    """What they are still owed, or if negative, owe."""
    parts: list[Part]


@dataclass(frozen=True, slots=True)
class LooseEnd:
    night: int
    text: str


@dataclass(frozen=True, slots=True)
class Settlement:
    payments: list[Payment]
    fewest: bool
    """It is proven that no plan has fewer payments."""
    explanation: list[str]
    balances: list[Balance]
    paid: list[PaymentMade]
    """The latest first."""
    loose_ends: list[LooseEnd]
    pooled: bool = False
    """What this night still shows may be paid already, by a payment that was for no one night."""


def settle_all(records: Records, banker: str | None) -> Settlement:
    simulated = records.simulated()
    paid = [made for made in payments_made(records.club) if made["night"] not in simulated]
    dues = list(_over_all_nights(records, paid))
    currency = records.club.book.house.currency
    ends = [
        LooseEnd(night.id, _loose_end(day(night.date), night.unassigned, currency))
        for night in records.loose_ends()
    ]
    notes = ["Simulated nights owe nothing."] if simulated else []
    return _settlement(records.club, dues, paid, banker, notes, ends)


def settle_night(log: NightLog, banker: str | None) -> Settlement:
    club, night = log.club, fold_night(corrected(log.hands[0]))
    everything = payments_made(club)
    paid = [made for made in everything if made["night"] == log.id]
    dues = [*itemised(night, club.roster.main), *_handed_over(paid)]
    currency = club.book.house.currency
    ends = []
    if night.balances and night.unassigned and not night.opened.imported:
        ends.append(LooseEnd(log.id, _loose_end("this night", night.unassigned, currency)))
    owing = not night.opened.simulated and any(each.amount for each in _balances(club, dues))
    pooled = owing and _pooled(log, everything)
    notes = list(_about(log.state, pooled))
    return _settlement(club, dues, paid, banker, notes, ends, pooled)


def _pooled(log: NightLog, paid: Iterable[PaymentMade]) -> bool:
    """Whoever made the payment: the plan for all nights can clear a debt through other people."""
    # Last week's debts are often paid as a night begins, before it can have any of its own.
    early = Open | Seat | SitOut | BuyIn | Note | Star
    began = next((entry.at for entry in log.hands[0] if not isinstance(entry.event, early)), None)
    return began is not None and any(made["night"] is None and made["at"] >= began for made in paid)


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
            "at": entry.at,
            "night": paid.night,
        }
        for entry, paid in standing.values()
    ]


def marked_paid(payment: Payment, night: int | None) -> Paid:
    """The event that says a payment of a plan was made."""
    payer, payee = payment["from_id"] and payment["from"], payment["to_id"] and payment["to"]
    return Paid(player=payer, to=payee, amount=payment["amount"], night=night)


def _settlement(
    club: Club,
    dues: Sequence[Due],
    paid: Sequence[PaymentMade],
    banker: str | None,
    notes: list[str],
    ends: list[LooseEnd],
    pooled: bool = False,
) -> Settlement:
    """`dues` takes in the payments already made, so it adds up to what is left."""
    balances = _balances(club, dues)
    left = {balance.id or BOX: balance.amount for balance in balances if balance.amount}
    plan = plans.steady(left, [_transfer(made) for made in paid])
    transfers = plans.through(banker, left) if banker else plan.transfers
    payments = [_payment(club, transfer) for transfer in transfers]
    payments.sort(key=lambda p: (p["from_id"] == (banker or ""), p["from"].casefold(), p["to"]))
    why = _why(plan, len(left), len(transfers), banker and club.roster.name(banker))
    return Settlement(
        payments=payments,
        fewest=plan.proven and len(transfers) == len(plan.transfers),
        explanation=[why, *notes],
        balances=balances,
        paid=list(paid[::-1][:MOST_LISTED]),
        loose_ends=ends,
        pooled=pooled,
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


def _about(night: Night, pooled: bool) -> Iterator[str]:
    if night.opened.imported:
        yield "This night was imported, so its results count as paid."
    elif night.opened.partial or night.opened.month:
        yield "Only some results are known, so nothing is owed for the chips."
    elif not night.counts and (waiting := night.yet_to_cash_out):
        verb = "cashes" if len(waiting) == 1 else "cash"
        yield f"The chips are left out until {listed(waiting)} {verb} out."
    if night.opened.simulated:
        yield "This night is simulated, and adds nothing to what anyone really owes."
    if pooled:
        yield (
            "Payments have since been made against all nights together, so some of this may "
            "be paid already. The plan for all nights shows what is left."
        )


def _loose_end(when: str, unassigned: int, currency: str) -> str:
    if not unassigned:
        return f"The night of {when} is unfinished, so its chips are not included."
    return (
        f"The bank for {when} is {over_or_short(unassigned, currency)}. That much is held back "
        "from the cash box or the largest balances until it is assigned."
    )


def _over_all_nights(records: Records, paid: Sequence[PaymentMade]) -> Iterator[Due]:
    """The last few nights one by one, after a single figure for all that came before them."""
    lately = records.lately_owed(NIGHTS_ITEMISED)
    first, began = (lately[0].night, lately[0].opened_at) if lately else (0, "")
    earlier, since = records.owed(), []
    for night in lately:
        earlier.subtract(night.amounts)
    for made in paid:
        if made["night"] < first if made["night"] else made["at"] < began:
            earlier[made["from_id"] or BOX] += made["amount"]
            earlier[made["to_id"] or BOX] -= made["amount"]
        else:
            since.append(made)
    yield from (Due(party, amount, "carried over") for party, amount in earlier.items())
    for night in lately:
        yield from (Due(party, amount, day(night.date)) for party, amount in night.amounts.items())
    yield from _handed_over(since)


def _handed_over(paid: Iterable[PaymentMade]) -> Iterator[Due]:
    for payer, payee, amount in map(_transfer, paid):
        yield Due(payer, amount, "paid")
        yield Due(payee, -amount, "received")


def _balances(club: Club, dues: Iterable[Due]) -> list[Balance]:
    parts: dict[str, Counter[str]] = {}
    for party, amount, why in dues:
        parts.setdefault(party, Counter())[why] += amount
    balances = [
        Balance(party or None, _name(club, party), own.total(), itemized)
        for party, own in parts.items()
        if (itemized := [Part(why, amount) for why, amount in own.items() if amount])
    ]
    return sorted(balances, key=lambda balance: (-balance.amount, balance.name))


def _payment(club: Club, transfer: Transfer) -> Payment:
    payer, payee, amount = transfer
    return {
        "from": _name(club, payer),
        "to": _name(club, payee),
        "amount": amount,
        "from_id": payer or None,
        "to_id": payee or None,
    }


def _transfer(payment: Payment) -> Transfer:
    return Transfer(payment["from_id"] or BOX, payment["to_id"] or BOX, payment["amount"])


def _name(club: Club, party: str) -> str:
    return club.roster.name(party) if party else BOX_NAME
