"""Recording the transfer that mends a pot paid to the wrong player."""

from ledger.errors import Impossible
from ledger.events.corrections import Replace
from ledger.events.hand import Award
from ledger.events.night import Debt, Note
from ledger.intake.desk import Desk
from ledger.words import listed
from replays.accounts import paid_beside_due, transfer_text, transfers


def put_right(desk: Desk, night: int, number: int) -> str:
    """Makes the hand's award what was due, and says what must now change hands.

    Chips are handed over while both players still have them. After that it is a debt.
    """
    log = desk.night(night)
    recorded = log.referee(number)
    hand = recorded.hand
    moves = transfers(paid_beside_due(hand))
    if not moves or not hand.verdict:
        raise Impossible(f"Hand {number} has nothing to put right.")
    counted = {player for player, account in log.state.accounts.items() if account.net is not None}
    said = []
    records: list[Debt | Note] = []
    for move in moves:
        text = transfer_text(move, hand)
        if move.payer and move.payee and counted & {move.payer, move.payee}:
            reason = f"hand {number} was paid wrongly"
            records.append(
                Debt(
                    player=move.payer, to=move.payee, amount=move.amount, hand=number, reason=reason
                )
            )
            text += " (owed, as the chips were already cashed out)"
        elif counted & {move.payer, move.payee}:
            # The pot cannot owe or be owed, and only the table knows where those chips went.
            text += f" (no money has moved, as {move.payer or move.payee} had already cashed out)"
            advice = "Record a debt with whoever had those chips, or assign the bank's difference."
            records.append(Note(text=f"Hand {number}: {text}. {advice}", hand=number))
        said.append(text)
    award = next(
        line for line in reversed(recorded.lines) if line and isinstance(line.event, Award)
    )
    due = Award(payouts=hand.verdict.payouts, carry=hand.verdict.carry)
    reason = f"Put right: {listed(said)}."
    for event in (Replace(target=award.seq, event=due, reason=reason), *records):
        desk.record(night, event)
    return reason
