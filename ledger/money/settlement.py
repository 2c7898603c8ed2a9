"""Who still owes whom over all the nights, and what that means for any one of them."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf

from ledger.events.club import Paid, Unpaid
from ledger.events.night import Ask, BuyIn, DownCards, Note, Open, Seat, SitOut, Star
from ledger.folds.dues import Due, added_up, dues, itemised
from ledger.folds.history import Entry
from ledger.logs.night import NightLog
from ledger.money.funds import funds
from ledger.money.payments import (
    LooseEnd,
    PaymentMade,
    Settlement,
    handed_over,
    loose_end,
    night_alone,
    paid_for,
    payments_made,
    plan_for,
)
from ledger.store.results import Records
from ledger.values.period import day

NIGHTS_ITEMISED = 3
POOLED = (
    "Payments have since been made against all nights together, so some of this may be paid "
    "already. The plan for all nights shows what is left."
)


def settle_all(records: Records, banker: str | None) -> Settlement:
    paid = _real_payments(records)
    owed = list(_over_all_nights(records, paid))
    currency = records.club.book.house.currency
    ends = [
        LooseEnd(
            night.id,
            loose_end(day(night.date), night.unassigned, currency, tournament=night.tournament),
        )
        for night in records.loose_ends()
    ]
    notes = ["Simulated nights owe nothing."] if records.simulated() else []
    notes += [fund.text for fund in funds(records) if fund.keepers]
    return replace(
        plan_for(records.club, owed, paid, banker, notes, ends), version=version(records)
    )


def settle_night(records: Records, log: NightLog, banker: str | None) -> Settlement:
    night = log.state_by_id
    left = added_up([*itemised(night, log.club.roster.main), *handed_over(paid_for(log))])
    owing = not night.opened.simulated and any(left.values())
    square = owing and _is_square(records, log, left)
    pooled = owing and is_pooled(records, log)
    also, notes = [], [POOLED] * pooled
    if square:
        also = [Due(party, -amount, "settled with other nights") for party, amount in left.items()]
        notes = ["This night was settled together with others."]
    plan = night_alone(log, banker, also, notes)
    return replace(plan, pooled=pooled, square=square, version=version(records))


def left_over_all(records: Records) -> Counter[str]:
    """What each player, and the cash box, is still owed."""
    left = records.owed()
    left.update(added_up(handed_over(_real_payments(records))))
    return left


def left_for(records: Records, log: NightLog) -> Counter[str]:
    """What each player, and the cash box, is still owed for one night."""
    left = dues(log.state_by_id, log.club.roster.main)
    left.update(added_up(handed_over(paid_for(log))))
    real = not log.state_by_id.opened.simulated
    return Counter() if real and _is_square(records, log, left) else left


def version(records: Records) -> str:
    marked = sum(type(entry.event) in (Paid, Unpaid) for entry in records.club.entries)
    return hashlib.sha256(repr((marked, _key(left_over_all(records)))).encode()).hexdigest()[:16]


def is_pooled(records: Records, log: NightLog) -> bool:
    """Whether a payment for no one night has been made since this night could owe anything.

    It does not matter who paid, because the plan for all nights can clear a debt through others.
    """
    general = [made for made in payments_made(log.club) if made["night"] is None]
    return bool(general) and general[-1]["seq"] > _owing_from(records, log.hands[0])


def has_been_paid_on(records: Records, log: NightLog) -> bool:
    return bool(paid_for(log)) or is_pooled(records, log)


def _owing_from(records: Records, entries: Sequence[Entry]) -> float:
    """The club's last event before a night could owe anything."""
    provenance = entries[0].event.get("provenance")
    if provenance and provenance.replaces:  # It took over the debts of the night it replaced.
        earlier = _owing_from(records, records.outside_hands(provenance.replaces))
        if earlier < inf:
            return earlier
    # Last week's debts are often paid as a night begins, before it can have any of its own.
    early = Open | Seat | SitOut | Ask | BuyIn | Note | DownCards | Star
    began = next((entry for entry in entries if not isinstance(entry.event, early)), None)
    return (began and records.club_seq_before(began.night, began.seq)) or inf


def _is_square(records: Records, log: NightLog, left: Counter[str]) -> bool:
    """Whether its players owe nothing now, or the whole club has been square since this night."""
    overall = left_over_all(records)
    if not any(overall[party] for party, amount in left.items() if amount):
        return True
    by_night, general = records.owed_by_night(), []
    for made in _real_payments(records):
        if made["night"]:
            by_night.setdefault(made["night"], Counter()).update(added_up(handed_over([made])))
        else:
            general.append(made)
    # Maps each running total of the payments for no one night to the `seq` of the next such
    # payment.
    cleared: dict[object, float] = {}
    running: Counter[str] = Counter()
    for made in general:
        cleared[_key(running)] = made["seq"]
        running.subtract(added_up(handed_over([made])))
    cleared[_key(running)] = inf
    running = Counter()
    for night, owed in sorted(by_night.items()):
        running.update(owed)
        next_payment = cleared.get(_key(running)) if night >= log.id else None
        if next_payment and next_payment >= _owing_from(records, records.outside_hands(night)) + 1:
            return True
    return False


def _key(balances: Counter[str]) -> tuple[tuple[str, int], ...]:
    return tuple(sorted(each for each in balances.items() if each[1]))


def _real_payments(records: Records) -> list[PaymentMade]:
    simulated = records.simulated()
    return [made for made in payments_made(records.club) if made["night"] not in simulated]


def _over_all_nights(records: Records, paid: Sequence[PaymentMade]) -> Iterator[Due]:
    """The last few nights one by one, after a single figure for all that came before them."""
    lately = records.lately_owed(NIGHTS_ITEMISED)
    first = lately[0].night if lately else 0
    began = records.club_seq_before(first, 1)
    earlier, since = records.owed(), []
    for night in lately:
        earlier.subtract(night.amounts)
    for made in paid:
        if made["night"] < first if made["night"] else made["seq"] <= began:
            earlier.update(added_up(handed_over([made])))
        else:
            since.append(made)
    yield from (Due(party, amount, "carried over") for party, amount in earlier.items())
    for night in lately:
        yield from (Due(party, amount, day(night.date)) for party, amount in night.amounts.items())
    yield from handed_over(since)
