"""A night in a few plain lines, to paste into the group's chat."""

import datetime as dt
from collections.abc import Iterator

from ledger.money.pay_at import PayLink
from ledger.money.payments import Settlement
from ledger.values.period import day
from ledger.values.words import chips, counted, gain, listed, money, ordinal, over_or_short
from ledger.views.night import HandSummary, NightView, SeatView
from ledger.views.tournament import EntrantView

_DEALS = {"chips": " by chips.", "icm": " by ICM.", "agreed": "."}
MAYBE_PAID = "Some of this may be paid already, so ask the host what is left."


def recap(night: NightView, settlement: Settlement, currency: str, seal: str | None) -> str:
    if night.withdrawn:
        return f"Night {night.id} was withdrawn."
    when = day(night.date, month=True) if night.month else f"{night.date:%a} {day(night.date)}"
    title = night.title or ("Tournament" if night.tournament else "Poker")
    heading = f"{title}, {when}" + " (simulated)" * night.simulated
    ranked = winners_first(night)
    results = [_result(seat, night, currency) for seat in ranked]
    if night.tournament:
        nets = {seat.name: seat.net for seat in night.players}
        results = [_finish(each, nets[each.name], currency) for each in night.tournament.players]
    paragraphs = [
        [heading],
        results,
        list(_happenings(night, currency)),
        [*_cash_box(night, settlement, currency), *_settling(night, settlement, currency)],
        [f"Seal {seal}"] if seal else [],
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def winners_first(night: NightView) -> list[SeatView]:
    return sorted(night.players, key=lambda seat: (seat.net is None, -(seat.net or 0)))


def won_hands(night: NightView) -> list[HandSummary]:
    return [hand for hand in night.hands if hand.status == "paid" and hand.winners]


def biggest_pot(night: NightView) -> tuple[str, HandSummary | None]:
    """What to call it, and its hand. A tournament has none, as its pots are not money."""
    won = won_hands(night)
    sized = [hand for hand in won if not (hand.uncounted or night.tournament)]
    label = "Biggest pot" if len(sized) == len(won) else "Biggest counted pot"
    return label, max(sized, key=lambda hand: hand.pot, default=None)


def _result(seat: SeatView, night: NightView, currency: str) -> str:
    if seat.net is None:
        playing = seat.buy_ins and not night.counts
        return f"{seat.name}: {'still playing' if playing else 'result not known'}"
    net = gain(seat.net, currency) if seat.net else "even"
    asides = [counted(len(seat.buy_ins), "buy-in")] if len(seat.buy_ins) > 1 else []
    if seat.from_funds:
        asides.append(f"with {gain(seat.from_funds, currency)} from a fund")
    if seat.adjustment:
        asides.append(f"with {gain(seat.adjustment, currency)} from the bank")
    aside = f" ({', '.join(asides)})" if asides else ""
    return f"{seat.name} {'about ' * seat.estimate}{net}{aside}"


def _finish(player: EntrantView, net: int | None, currency: str) -> str:
    if not player.place:
        return f"{player.name}: still playing"
    asides = winnings_and_buys(player, currency)
    aside = f" ({', '.join(asides)})" * any(asides)
    result = "" if net is None else f" {gain(net, currency) if net else 'even'}"
    return f"{ordinal(player.place)} {player.name}{result}{aside}"


def winnings_and_buys(player: EntrantView, currency: str) -> list[str]:
    asides = [
        f"prize {money(player.prize, currency)}" * bool(player.prize),
        f"bounties {money(player.bounties, currency)}" * bool(player.bounties),
        counted(player.rebuys, "rebuy") * bool(player.rebuys),
        counted(player.add_ons, "add-on") * bool(player.add_ons),
    ]
    return list(filter(None, asides))


def _happenings(night: NightView, currency: str) -> Iterator[str]:
    if night.tournament and (deal := _DEALS.get(night.tournament.paid or "")):
        yield f"It ended in a deal{deal}"
    paid = won_hands(night)
    label, biggest = biggest_pot(night)
    for hand in paid:
        if hand is biggest or hand.starred:
            what = label if hand is biggest else "Starred"
            size = chips(hand.pot) if night.tournament else money(hand.pot, currency)
            size = "an uncounted pot" if hand.uncounted else size
            yield f"{what}: {size} to {listed(hand.winners)} at {hand.name}"
    for note in night.notes:
        if note.shared:
            whose = note.author or note.player
            yield f"{whose}: {note.text}" if whose else note.text
    for debt in night.debts:
        amount = money(debt.amount, currency)
        if debt.to:
            yield f"{debt.player} owes {debt.to} {amount}" + f" ({debt.reason})" * bool(debt.reason)
        else:
            sharing = listed(debt.players) or "everyone"
            yield f"{debt.player} paid {amount} for {debt.reason or 'a cost'}, shared by {sharing}"
    yield from (entry.text for entry in night.funds)
    if shared := sum(seat.adjustment for seat in night.players):
        yield f"The bank was {over_or_short(shared, currency)}, which is counted above."
    if off := night.unassigned:
        yield f"The bank is {over_or_short(off, currency)}."


def _cash_box(night: NightView, settlement: Settlement, currency: str) -> Iterator[str]:
    played = night.tournament.history if night.tournament else []
    if not (any(entry.cash for entry in night.entries) or any(each.cash for each in played)):
        return
    box = sum(seat.cash for seat in night.players)
    if box < 0:
        yield f"The cash box paid out {money(-box, currency)} more than it took for chips."
    else:
        yield f"The cash box should hold {money(box, currency)} from the night's chips."
    if night.counts and not (settlement.payments or settlement.paid or settlement.square):
        yield "Nobody owes anything."


def _settling(night: NightView, settlement: Settlement, currency: str) -> Iterator[str]:
    if settlement.payments:
        yield "To settle this night alone:" if settlement.pooled else "To settle up:"
    elif settlement.paid or settlement.square:
        yield "All settled."
    for payment in settlement.payments:
        yield f"{payment['from']} pays {payment['to']} {money(payment['amount'], currency)}"
        if not settlement.pooled and (pay := payment.get("pay")):
            yield pay.link + f" (it used to be {pay.before})" * _changed_lately(pay, night)
    if settlement.payments and settlement.pooled:
        yield MAYBE_PAID


def _changed_lately(pay: PayLink, night: NightView) -> bool:
    return bool(pay.before) and (night.date - dt.date.fromisoformat(pay.changed_at[:10])).days < 60
