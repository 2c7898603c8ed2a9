"""A night as one picture. It holds no notes, since some are private."""

from collections.abc import Iterator

from ledger.money.payments import Settlement
from ledger.money.picture import (
    Panel,
    Picture,
    PictureRow,
    PictureTable,
    PictureTile,
    PictureTiles,
    figure,
)
from ledger.money.recap import MAYBE_PAID, biggest_pot, winners_first, winnings_and_buys, won_hands
from ledger.values.period import day
from ledger.values.places import places_by
from ledger.values.words import counted, listed, money, over_or_short
from ledger.views.night import NightView, SeatView
from ledger.views.tournament import EntrantView


def recap_picture(night: NightView, plan: Settlement, currency: str, seal: str | None) -> Picture:
    paid = [hand for hand in night.hands if hand.status == "paid"]
    facts = [counted(len(night.players), "player")]
    if night.players and all(seat.buy_ins or seat.net is None for seat in night.players):
        bought = sum(sum(seat.buy_ins) for seat in night.players)
        facts += [f"{money(bought, currency)} bought in"] * bool(bought)
    facts += [f"{counted(len(paid), 'hand')} recorded"] * bool(paid)
    kind = "tournament" if night.tournament else "poker"
    return Picture(
        file=f"{kind}-{night.date}",
        eyebrow=night.title
        or (kind.capitalize() if night.month else f"{night.date:%A} night {kind}"),
        title=day(night.date, night.month),
        subtitle="This night was withdrawn." if night.withdrawn else " · ".join(facts),
        panels=[] if night.withdrawn else list(_panels(night, plan, currency)),
        small_print=list(_small_print(night, plan, currency)),
        seal=seal,
        simulated=night.simulated,
    )


def _panels(night: NightView, plan: Settlement, currency: str) -> Iterator[Panel]:
    ranked = winners_first(night)
    rows = [_result(seat, night, currency) for seat in ranked]
    if night.tournament:
        nets = {seat.name: seat.net for seat in ranked}
        rows = [_finish(each, nets[each.name], currency) for each in night.tournament.players]
    if rows:
        yield PictureTable("", rows)
    if tiles := list(_hands(night, currency)):
        yield PictureTiles(tiles)
    if plan.payments:
        rows = [
            PictureRow(due["from"], money(due["amount"], currency), to=due["to"])
            for due in plan.payments
        ]
        yield PictureTable("To settle this night alone" if plan.pooled else "To settle up", rows)


def _result(seat: SeatView, night: NightView, currency: str) -> PictureRow:
    bought = money(sum(seat.buy_ins), currency)
    asides = [f"{counted(len(seat.buy_ins), 'buy-in')}, {bought}"] * (len(seat.buy_ins) > 1)
    asides += [f"{money(seat.from_funds, currency)} from a fund"] * bool(seat.from_funds)
    aside = " · ".join(asides)
    if seat.net is None:
        playing = seat.buy_ins and not night.counts
        return PictureRow(seat.name, "still playing" if playing else "not known", aside=aside)
    # A place among only some of the results would mislead.
    place = places_by({each.id: each.net for each in night.players if each.net is not None})[
        seat.id
    ]
    whole = night.counts and not night.partial
    net = figure(seat.net, currency, seat.estimate) if seat.net else "even"
    return PictureRow(seat.name, net, seat.net, place if whole else None, aside)


def _finish(player: EntrantView, net: int | None, currency: str) -> PictureRow:
    aside = " · ".join(winnings_and_buys(player, currency))
    if net is None:
        return PictureRow(
            player.name, "out" if player.place else "still in", None, player.place, aside
        )
    return PictureRow(
        player.name, figure(net, currency) if net else "even", net, player.place, aside
    )


def _hands(night: NightView, currency: str) -> Iterator[PictureTile]:
    label, biggest = biggest_pot(night)
    if biggest:
        took = f"{listed(biggest.winners)}, at {biggest.name}"
        yield PictureTile(label, money(biggest.pot, currency), took)
    for hand in [hand for hand in won_hands(night) if hand.starred and hand is not biggest][:3]:
        size = "" if hand.uncounted or night.tournament else f"{money(hand.pot, currency)} "
        yield PictureTile("Starred", listed(hand.winners), f"{size}at {hand.name}")


def _small_print(night: NightView, plan: Settlement, currency: str) -> Iterator[str]:
    if night.partial:
        yield "Only some results are known."
    yield from (entry.text for entry in night.funds)
    if shared := sum(seat.adjustment for seat in night.players):
        yield f"The bank was {over_or_short(shared, currency)}, which the results take in."
    if night.unassigned:
        yield f"The bank is {over_or_short(night.unassigned, currency)}."
    if plan.payments and night.debts:
        yield "The payments take in loans and shared costs."
    if plan.payments and plan.paid:
        yield "Payments already made are left out."
    if plan.payments and plan.pooled:
        yield MAYBE_PAID
    if not plan.payments and (plan.paid or plan.square):
        yield "All settled."
