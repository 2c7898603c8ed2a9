"""The end of a hand: the showdown, the verdict, and what the table paid."""

from dataclasses import replace

from msgspec import structs

from ledger.errors import Impossible
from ledger.events.hand import (
    SHOWDOWN,
    AddRule,
    Announce,
    Award,
    Bounty,
    CountPot,
    Deal,
    Declare,
    Discard,
    Fold,
    HandEvent,
    Pay,
    Show,
    Skip,
    Stayed,
    Void,
    Win,
)
from ledger.folds.cards import source
from ledger.rules.referee.asking import Waiting, wait
from ledger.rules.referee.facts import topics
from ledger.rules.referee.play import Play
from ledger.rules.referee.prompts import Flag
from ledger.rules.referee.recipe import Recipe
from ledger.rules.referee.runs import after_the_betting
from ledger.rules.referee.showdown_prompts import (
    cards_went_unseen,
    change_that_matters,
    showdown_prompt,
)
from ledger.rules.referee.table_cards import cards_speak, faces, show_at_once
from ledger.rules.referee.unread import UnreadEvent
from ledger.rules.showdown import Named, Undecided, Verdict, split
from ledger.values.cards import UNKNOWN
from ledger.values.sentences import Faces, Name, joined, say
from ledger.values.words import counted, listed

Outcome = Verdict | Undecided


def _outcome(play: Play) -> Outcome:
    series, table = play.recipe.ending, play.table
    named = table.wins and not play.start.argued
    if play.only_the_end and len(table.live) > 1 and not (play.memory.get(Stayed) or named):
        return Undecided(stayed=True)
    if not play.explain and _is_unopposed(play):
        return Verdict({table.live[0]: table.chips.pot})
    outcome = play.ruling or (series.verdict(play) if series else cards_speak(play))
    if isinstance(outcome, Verdict) and not play.ruling and (topic := change_that_matters(play)):
        return Undecided(changed=topic)
    if isinstance(outcome, Verdict) and play.notes:
        return replace(outcome, reasons=(*play.notes, *outcome.reasons))
    return outcome


def _is_unopposed(play: Play) -> bool:
    """Whether the last player in has covered every stake, which leaves nothing to judge."""
    table, recipe = play.table, play.recipe
    if len(table.live) != 1 or play.ruling or recipe.ending or recipe.scoring.ghost:
        return False
    staked = table.stakes
    return staked.get(table.live[0]) == max(staked.values(), default=0) > 0


def pay_out(play: Play, found: list[Outcome]) -> None:
    """Takes what was recorded at the showdown. `found` ends with the outcome as it then stands."""
    play.steps = []
    play.next_street(SHOWDOWN)
    _count_as_paid(play)
    if not play.ruling and (not play.recipe.ending or play.recipe.ending.shows_down):
        show_at_once(play, play.table.live)
    while True:
        # Cards shown after the pot was paid still count towards what was due.
        paid = Award in play.unread.kinds
        items = [
            item
            for item in play.unread
            if type(item.event) not in (Award, Void)
            and not (paid and is_bounty(item.event, play.recipe))
        ]
        for item in sorted(items, key=lambda item: type(item.event) is AddRule):
            if item in play.unread:
                _take(play, item)
        if items or not found:
            _check_runs(play)
            found.append(_outcome(play))
        if play.unread.head:
            break
        wait(play, showdown_prompt(play, found[-1]))
    while item := play.unread.head:
        award(play, item, found[-1])
    if play.start.argued and isinstance(found[-1], Undecided):
        raise Waiting(showdown_prompt(play, found[-1]))


def is_bounty(event: HandEvent, recipe: Recipe) -> bool:
    """Chips handed over at the showdown are one too, in a game that calls for none itself."""
    handed = (
        isinstance(event, Pay) and event.to and event.amount and event.street in (None, SHOWDOWN)
    )
    return type(event) is Bounty or bool(handed and recipe.has_showdown and not recipe.ending)


def _check_runs(play: Play) -> None:
    if not (plan := play.runs) or play.memory.get(Skip):
        return
    cards, texts = play.table.cards, []
    if plan.cards_again > after_the_betting(play.recipe, play.moments):
        texts.append("The board was run again from a street where betting was still possible.")
    for run in range(2, plan.times + 1):
        if len(cards.of_run(run)) > plan.cards_again:
            texts.append(f"Run {run} has only {counted(plan.cards_again, 'card')} of its own.")
    flags = (Flag("against_the_rules", text) for text in texts)
    play.flags += [flag for flag in flags if flag not in play.flags]


def _count_as_paid(play: Play) -> None:
    """Where the bets were not recorded, what was paid is the only word on the size of the pot."""
    if not (play.only_the_end or (play.start.argued and play.memory.get(Skip))):
        return
    paid = next((item.event for item in play.unread if type(item.event) is Award), None)
    if not isinstance(paid, Award) or paid.uncounted or CountPot in play.unread.kinds:
        return
    if (taken := sum(paid.payouts.values()) if paid.payouts else paid.pot) is not None:
        play.infer(CountPot, amount=taken + paid.carry)


def award(play: Play, item: UnreadEvent, outcome: Outcome) -> None:
    event = item.event
    first = play.table.chips.ending
    if isinstance(event, Award):
        item.event = event = _spelt_out(play, event, outcome)
    if first and isinstance(event, Award | Void):
        ended = "paid" if isinstance(first, Award) else "voided"
        text = f"The hand had already been {ended}, so this moves no money."
        play.take(item, [Flag("late_ending", f"{text} To change how it ended, mend it.")])
    elif isinstance(event, Award):
        play.take(item, _faults(play, event, outcome))
        if series := play.recipe.ending:
            series.paid(play, event)
    else:
        play.take(item)


def _take(play: Play, item: UnreadEvent) -> None:
    event = item.event
    if isinstance(event, Deal) and event.street is None and not event.run:
        # After a skip, cards "dealt" where unrecorded ones lie are those cards, named late.
        lying = faces(play.table.cards.spots.get(source(event), ()))
        if lying.count(UNKNOWN) >= len(event.cards):
            item.event = event = Show(**event.model_dump(exclude={"type", "up"}))
    if isinstance(event, Fold) and play.table.live == (event.player,):
        play.apply(item, [Flag("unexpected", say("{} was the last one in.", Name(event.player)))])
    elif isinstance(event, AddRule) and (series := play.recipe.ending):
        play.take(item, series.faults(play, event))
    elif isinstance(event, Show) and (
        kept := [c[:2] for c in event.cards if c[0] in play.gone_ranks]
    ):
        text = say("{} should have been discarded.", Faces(" ".join(kept)))
        play.take(item, [Flag("against_the_rules", text)])
    elif isinstance(event, Stayed):
        play.memory[Stayed] = play.take(item)
        for player in play.table.live if {*event.players} & {*play.table.live} else ():
            if player not in event.players:
                play.auto(Fold, player=player)
    elif isinstance(event, Announce | Discard) and cards_went_unseen(play):
        play.take(item)
        if isinstance(event, Discard) and "emptied" in topics(play.recipe):
            emptied = [p for p in play.table.live if not play.table.cards.of(p)]
            play.named = [Named(tuple(emptied), by_play=True)] if emptied else []
    elif type(event) in (Show, Fold, Declare, Win, CountPot, Skip) or is_bounty(event, play.recipe):
        play.take(item)
    else:
        play.stray(item)


def _spelt_out(play: Play, event: Award, outcome: Outcome) -> Award:
    if event.payouts is not None:
        return event
    chips = play.table.chips
    unknown = play.only_the_end and event.pot is None and chips.counted is None and not event.carry
    uncounted = event.uncounted or (unknown and (play.start.depth == "showdown" or not chips.pot))
    spelt = _with_payouts(play, event, outcome)
    if not uncounted:
        return spelt
    return spelt.but(uncounted=True, winners=event.winners or tuple(_due_something(outcome)))


def _due_something(outcome: Outcome) -> list[str]:
    """Even from a pot in which no chip was recorded."""
    if isinstance(outcome, Undecided):
        return []
    shares = (portion.payouts for pot in outcome.pots for portion in pot.portions)
    return list(dict.fromkeys([*outcome.payouts, *(player for paid in shares for player in paid)]))


def _with_payouts(play: Play, event: Award, outcome: Outcome) -> Award:
    if event.winners and event.pot is None and not says_what_stays(event):
        event = event.but(carry=_stays(play, event.winners, outcome))
    pot = play.table.chips.pot - event.carry if event.pot is None else event.pot
    if event.winners:
        winners = [player for player in play.table.players if player in event.winners]
        payouts = split(max(pot, 0), winners, play.house.chip)
        return event.but(payouts=payouts, winners=(), pot=None)
    if event.carry:
        return event.but(payouts={}, pot=None)
    if isinstance(outcome, Undecided):
        flags = [flag.text for moment in play.moments for flag in moment.flags]
        why = f" The first thing amiss was: {flags[0]}" if flags else ""
        raise Impossible(f"There is no verdict to pay yet. Give {outcome.lacking}.{why}")
    return event.but(payouts=outcome.payouts, carry=outcome.carry, pot=None)


def says_what_stays(event: Award) -> bool:
    return bool(event.carry) or "carry" in event.model_fields_set


def _stays(play: Play, winners: tuple[str, ...], outcome: Outcome) -> int:
    """What the game keeps for its next hand when the table names these as the winners."""
    table, memory = play.table, dict(play.memory)
    if (
        play.recipe.ending
        and play.street == SHOWDOWN
        and play.stage
        and {*winners} <= {*table.live}
    ):
        play.table = structs.replace(table, wins=(Win(players=winners, street=play.street),))
        outcome = _outcome(play)
        play.table, play.memory = table, memory
    # Where nobody was due anything, paying someone is a choice to end the series.
    return outcome.carry if isinstance(outcome, Verdict) and outcome.payouts else 0


def _faults(play: Play, event: Award, outcome: Outcome) -> list[Flag]:
    money, pot = play.house.money, play.table.chips.pot
    if event.uncounted:
        due_to = _due_something(outcome)
        text = f"The pot went to {listed(event.winners)}, and was due to {listed(due_to)}."
        return [Flag("wrong_winner", text)] if due_to and {*due_to} != {*event.winners} else []
    payouts = {player: paid for player, paid in (event.payouts or {}).items() if paid}
    total = sum(payouts.values()) + event.carry
    if isinstance(outcome, Verdict) and (payouts, event.carry) != (outcome.payouts, outcome.carry):
        differences = [
            say("{} was paid {} and was due {}", Name(player), money(paid), money(due))
            for player in play.table.players
            if (paid := payouts.get(player, 0)) != (due := outcome.payouts.get(player, 0))
        ] or [f"{money(event.carry)} was left on the table, not {money(outcome.carry)}"]
        return [Flag("paid_not_due", say("{}.", joined("; ", differences)))]
    if total != pot and play.stage and not play.memory.get(Skip):
        return [Flag("paid_not_pot", f"{money(total)} was paid from a pot of {money(pot)}.")]
    return []
