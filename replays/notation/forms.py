"""The grammar: one form for each kind of event, used both to write and to read."""

from typing import NamedTuple

from ledger.events import hand as e


class Clause(NamedTuple):
    """Optional words after a form. They hold a field, or `sets` one."""

    words: str
    sets: tuple[str, object] | None = None


class Form(NamedTuple):
    kind: type[e.HandEvent]
    words: str
    """Fields are in braces; `who` is a player or a place."""
    clauses: tuple[Clause, ...] = ()


def _flag(word: str, field: str | None = None, value: object = True) -> Clause:
    return Clause(word, (field or word.replace("-", "_"), value))


_ALL_IN, _AROUND = _flag("all-in"), _flag("around")
_UP, _DOWN = _flag("up"), _flag("down", "up", False)
_PILE, _BECAUSE = Clause("in hand {pile}"), Clause("because {reason}")

FORMS = (
    Form(e.Ante, "{player} anted {amount}", (_ALL_IN,)),
    Form(e.Post, "{player} posted {amount}", (_ALL_IN, _AROUND)),
    Form(e.Check, "{player} checked", (_AROUND,)),
    Form(e.Bet, "{player} bet {amount}", (_ALL_IN, _AROUND)),
    Form(e.Raise, "{player} raised to {amount}", (_ALL_IN, _AROUND)),
    Form(e.Call, "{player} called", (Clause("{amount}"), _flag("free"), _ALL_IN, _AROUND)),
    Form(e.Fold, "{player} folded", (_AROUND,)),
    Form(
        e.Pay,
        "{player} paid",
        (Clause("{amount}"), Clause("to {to}"), Clause("for {reason}"), _ALL_IN),
    ),
    Form(e.Bid, "{player} bid {amount}"),
    Form(e.Pass, "{player} passed {cards} to {to}"),
    Form(e.Decline, "{player} passed"),
    Form(e.Choose, "{player} chose {choice}", (Clause("against {target_player}"),)),
    Form(e.Switch, "{player} switched to {game}"),
    Form(e.Declare, "{player} declared {way}"),
    Form(e.Lay, "{player} earned a lay"),
    Form(e.AddRule, "{player} added {rule}"),
    Form(e.Deal, "{who} got {cards}", (_DOWN, _UP, _PILE)),
    Form(e.Roll, "{who} rolled {cards}", (_PILE,)),
    Form(e.Show, "{who} showed {cards}", (_PILE,)),
    Form(e.Discard, "{who} discarded {cards}", (_UP, _DOWN, Clause("into {into}"), _PILE)),
    Form(
        e.Take,
        "{player} took {cards}",
        (_UP, _DOWN, Clause("from {source}"), Clause("from {place}")),
    ),
    Form(e.Win, "{players} won", (Clause("{share}"),)),
    Form(e.Shuffle, "shuffled"),
    Form(e.Announce, "now {topic}", (Clause("is {value}"),)),
    Form(e.Done, "done", (Clause("with {step}"),)),
    Form(e.Skip, "skipped"),
    Form(e.CountPot, "counted {amount}"),
    Form(
        e.Award,
        "paid",
        (
            Clause("{payouts}"),
            Clause("to {winners}"),
            Clause("pot {pot}"),
            Clause("leaving {carry}"),
            _BECAUSE,
        ),
    ),
    Form(e.Void, "void", (_flag("keeping-antes", "keep_antes"), _BECAUSE)),
)

SPELLINGS = {
    present: past
    for past, presents in {
        "anted": "antes ante",
        "posted": "posts post",
        "checked": "checks check",
        "bet": "bets",
        "raised": "raises raise",
        "called": "calls call",
        "folded": "folds fold mucks mucked",
        "paid": "pays pay",
        "bid": "bids",
        "passed": "passes pass declines declined stands stood",
        "chose": "chooses choose says said",
        "switched": "switches switch",
        "declared": "declares declare",
        "earned": "earns",
        "added": "adds add",
        "got": "gets get",
        "rolled": "rolls roll",
        "showed": "shows show",
        "discarded": "discards discard",
        "took": "takes take",
        "won": "wins win",
        "skipped": "skip",
        "centre": "center",
        "all-in": "allin",
    }.items()
    for present in presents.split()
}
"""Other words a person may type for those that are written."""

PLACES = ("board", "centre", "turned", "ghost", "muck")
PLAYER_FIELDS = ("player", "to", "source", "target_player")
MONEY_FIELDS = ("amount", "pot", "carry")

RESERVED = frozenset(
    word
    for form in FORMS
    for words in (form.words, *(clause.words for clause in form.clauses))
    for word in words.split()
    if word[0] != "{"
) | {*PLACES, *SPELLINGS, "street", "showdown", "nobody", "and"}
