"""The tables derived from the log by the reducers alone."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from sqlalchemy import Connection, Table, delete, insert

from ledger.events.corrections import Amendment
from ledger.events.hand import Award, Roll, Show, Void
from ledger.events.night import Note
from ledger.history import Entry, corrected
from ledger.reducers.dues import BOX, dues
from ledger.reducers.night import Account, fold_night
from ledger.reducers.table import fold_table
from ledger.store.tables import hand_results, hands, nights, notes, results, stars

Rows: TypeAlias = Iterator[tuple[Table, dict[str, Any]]]

OF_A_NIGHT = (nights, notes, results, stars)
OF_A_HAND = (hands, hand_results)
TABLES = (*OF_A_NIGHT, *OF_A_HAND)


def rows(night: int, by_hand: Mapping[int, Sequence[Entry]]) -> dict[Table, list[dict[str, Any]]]:
    """What the derived tables should hold for some of a night's hands (0 is the night itself)."""
    found: dict[Table, list[dict[str, Any]]] = {table: [] for table in TABLES}
    for hand, entries in by_hand.items():
        for table, row in _hand_rows(hand, entries) if hand else _night_rows(entries):
            found[table].append({"night": night, **row})
    return found


def update(
    connection: Connection,
    night: int,
    by_hand: Mapping[int, Sequence[Entry]],
    changed: Collection[int],
) -> None:
    """Rewrites the rows of the hands that changed. A hand still being played has none."""
    ended = [hand for hand in changed if hand and any(map(_ends_a_hand, by_hand[hand]))]
    for table in OF_A_NIGHT if 0 in changed else ():
        connection.execute(delete(table).where(table.c.night == night))
    for table in OF_A_HAND if ended else ():
        connection.execute(delete(table).where(table.c.night == night, table.c.hand.in_(ended)))
    wanted = {hand: by_hand[hand] for hand in changed if not hand or hand in ended}
    for table, new in rows(night, wanted).items():
        if new:
            connection.execute(insert(table), new)


def _ends_a_hand(entry: Entry) -> bool:
    event = entry.event
    return isinstance(event.event if isinstance(event, Amendment) else event, Award | Void)


def _night_rows(entries: Sequence[Entry]) -> Rows:
    history = corrected(entries)
    night = fold_night(history)
    if night.withdrawn:
        return
    owed = dues(night)
    standing = {"closed": night.closed, "counts": night.counts, "unassigned": night.unassigned}
    yield (
        nights,
        night.opened.model_dump(exclude={"type", "provenance"}) | standing | {"box": owed[BOX]},
    )
    for player in dict.fromkeys([*night.seats, *filter(None, owed)]):
        account = night.accounts.get(player, Account())
        row = {
            "player": player,
            "buy_ins": len(account.buy_ins),
            "bought": sum(account.buy_ins),
            "cash_out": account.cash_out,
            "net": account.net,
            "estimate": account.estimate,
            "adjustment": account.adjustment,
            "owed": owed[player],
        }
        yield results, row
    for hand in night.stars:
        yield stars, {"hand": hand}
    for seq, note, *_ in history:
        if isinstance(note, Note):
            yield notes, {"seq": seq, **note.model_dump(exclude={"type"})}


def _hand_rows(hand: int, entries: Sequence[Entry]) -> Rows:
    history = corrected(entries)
    table = fold_table(history, cards=False)
    chips = table.chips
    if not table.start or not chips.ending:
        return
    void, took = isinstance(chips.ending, Void), chips.payouts
    shown = any(type(line.event) in (Show, Roll) for line in reversed(history))
    beaten = len(table.live) > 1 and not took.keys() >= set(table.live)
    key = {"hand": hand, "game": table.start.game}
    ending = {"pot": chips.final_pot, "void": void, "showdown": shown and beaten}
    yield hands, key | ending | {"first_seq": entries[0].seq, "last_seq": entries[-1].seq}
    for player, net in table.nets.items():
        yield hand_results, key | {"player": player, "took": took.get(player, 0), "net": net}
