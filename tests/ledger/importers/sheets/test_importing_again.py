"""A sheet that is mended and brought in again, after the ledger has added to its nights."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from ledger.importers.sheets import parsing
from ledger.importers.sheets.answers import Question
from tests.support import night_with

SHEET = "Date,Ann,Bob,Cy\n2025-01-02,5,-2,-3\n2025-01-09,15,-20,4\n"
MENDED = SHEET.replace("15,", "14,")
LOAN = {"type": "debt", "player": "Bob", "to": "Ann", "amount": 1000}


@pytest.fixture
def bring(ledger):
    def run(sheet, name="poker.csv", dry_run=False, **answers):
        return ledger.import_sheet(sheet.encode(), name, answers, dry_run=dry_run)

    return run


@pytest.fixture
def lived_in(ledger, bring):
    """Bob borrowed $10 and has paid back $4; Cy bought $9 of pizza, and gets the odd $1."""
    bring(SHEET)
    ledger.record(2, LOAN)
    ledger.record(2, {"type": "cost", "player": "Cy", "amount": 900, "reason": "pizza"})
    ledger.record(2, {"type": "note", "text": "Ann's birthday"})
    ledger.record(2, {"type": "assign", "player": "Cy"})
    ledger.record_for_club(
        {"type": "paid", "player": "Bob", "to": "Ann", "amount": 400, "night": 2}
    )


OWED = {"Ann": 300, "Bob": -900, "Cy": 600}


def owed(ledger, night=None):
    return {b.name: b.amount for b in ledger.settle(night).balances if b.amount}


def nets(ledger):
    report = ledger.report()
    return report.nights, {player.name: player.net for player in report.players}


def notes(ledger, night):
    return [note.text for note in ledger.night(night).notes]


def test_a_mended_cell_keeps_what_was_added_to_its_night(ledger, bring, lived_in):
    preview = bring(MENDED, dry_run=True)
    night = bring(MENDED).read[1].night

    assert preview.read[1].changes == [
        "Ann goes from +$15 to +$14.",
        "It keeps 1 loan, 1 shared cost, 1 note and 1 payment.",
        "The bank is $2 over, and that is put on Cy as before.",
    ]
    assert owed(ledger) == owed(ledger, night) == OWED
    assert notes(ledger, night) == ["Ann's birthday"]
    assert nets(ledger) == (2, {"Ann": 1900, "Bob": -2200, "Cy": 300})
    assert ledger.verify().ok


def test_undoing_it_takes_back_the_figures_and_nothing_else(ledger, bring, lived_in):
    night = bring(MENDED).read[1].night
    ledger.record(night, LOAN | {"player": "Cy", "amount": 50})
    note = next(e.seq for e in ledger.events(night) if e.event.type == "note")
    ledger.record(night, {"type": "retract", "target": note, "reason": "It was not"})
    events = ledger.verify().events

    preview = ledger.preview_undo(2)
    assert ledger.verify().events == events
    undone = ledger.undo_import(2)

    assert (preview.withdrawn, preview.restored) == (undone.withdrawn, undone.restored) == (1, 1)
    assert preview.changes == [
        "2025-01-09 goes back to the figures it had before, and keeps 2 loans, 1 shared cost "
        "and 1 payment."
    ]
    assert owed(ledger) == owed(ledger, 2) == OWED | {"Ann": 350, "Cy": 550}
    assert notes(ledger, 2) == []
    assert nets(ledger) == (2, {"Ann": 2000, "Bob": -2200, "Cy": 200})
    assert ledger.verify().ok


@pytest.mark.parametrize("order", [(3, 2), (2, 3)])
def test_two_mendings_are_undone_in_either_order(ledger, bring, lived_in, order):
    bring(MENDED)
    bring(SHEET.replace("15,", "13,"))
    for number in order:
        ledger.undo_import(number)
        assert owed(ledger) == OWED
    assert (owed(ledger, 2), notes(ledger, 2)) == (OWED, ["Ann's birthday"])


@pytest.mark.parametrize(
    "sheet",
    [
        SHEET.replace("Cy\n", "Cy,Dee\n").replace(",4\n", ",4,1\n"),
        SHEET.replace(",4\n", ",\n"),
    ],
)
def test_a_player_added_or_left_out_changes_nobodys_debts(ledger, bring, lived_in, sheet):
    assert bring(sheet).read[1].outcome == "replaces"
    assert owed(ledger) == OWED
    ledger.undo_import(2)
    assert (owed(ledger), nets(ledger)[1]["Cy"]) == (OWED, 200)


def test_a_difference_shared_by_everyone_does_not_disguise_the_night(ledger, bring):
    bring("Date,Ann,Bob,Cy\n2025-01-09,15,-20,2")
    ledger.record(1, {"type": "assign", "how": "evenly"})
    bring("Date,Ann,Bob,Cy\n2025-01-09,18,-20,2")
    assert nets(ledger) == (1, {"Ann": 1800, "Bob": -2000, "Cy": 200})


def test_undoing_a_first_import_says_what_goes_with_it(ledger, lived_in):
    assert ledger.preview_undo(1).changes == [
        "2025-01-09 takes 1 loan, 1 shared cost and 1 note with it.",
        "For 2025-01-09, Bob paid Ann $4, which is then owed back.",
    ]


def test_undoing_the_import_that_made_a_night_owed_says_what_is_owed_back(ledger, bring):
    for still_owed in (False, True):
        bring("Date,Ann,Bob\n2025-01-02,5,-5", owed=still_owed)
    paid = {"type": "paid", "player": "Bob", "to": "Ann", "amount": 200, "night": 2}
    ledger.record_for_club(paid)

    assert ledger.preview_undo(2).changes[1:] == [
        "2025-01-02 counts as paid up again, so its results are no longer owed.",
        "For 2025-01-02, Bob paid Ann $2, which is then owed back.",
    ]
    ledger.undo_import(2)
    assert owed(ledger) == {"Ann": -200, "Bob": 200}


@pytest.mark.parametrize(("first", "kept"), [(True, "owed stay owed"), (False, "paid stay paid")])
def test_a_mended_night_says_when_it_is_not_owed_as_answered(bring, first, kept):
    bring(SHEET, owed=first)
    assert kept not in " ".join(bring(MENDED, owed=first, dry_run=True).warnings)
    assert " ".join(bring(MENDED, owed=not first, dry_run=True).warnings).count(kept) == 1


@pytest.mark.parametrize("still_owed", [True, False])
def test_undoing_an_import_warns_of_payments_made_for_all_nights(ledger, bring, still_owed):
    bring("Date,Ann,Bob\n2025-01-02,5,-5", owed=still_owed)
    assert ledger.preview_undo(1).changes == []
    ledger.record_for_club({"type": "paid", "player": "Bob", "to": "Ann", "amount": 500})
    assert ("owed back" in " ".join(ledger.preview_undo(1).changes)) == still_owed


@pytest.mark.parametrize("date", ["2025-01-16", "2025-01-02", "2024-01-09"])
def test_a_night_whose_date_was_moved_counts_once(ledger, bring, lived_in, date):
    before = nets(ledger)
    done = bring(SHEET.replace("2025-01-09", date), "poker (1).csv")

    (moved,) = (night for night in done.read if night.outcome != "known")
    assert (moved.outcome, moved.changes[0]) == ("replaces", "It was dated 2025-01-09.")
    assert (nets(ledger), owed(ledger)) == (before, OWED)
    ledger.undo_import(2)
    assert sorted(str(night.date) for night in ledger.nights()) == ["2025-01-02", "2025-01-09"]


@pytest.mark.parametrize(("changed", "more"), [("replace", 0), ("keep", 0), ("add", 1)])
@pytest.mark.parametrize(
    ("first", "then", "name"),
    [
        (SHEET, MENDED, "poker.csv"),
        ("Date,Ann,Bob\n2025-01-09,5,-5", None, "poker.csv"),
        ("Date,Ann,Bob,Cy\n2025-01-09,5,-2,-3", None, "other.csv"),
    ],
)
def test_a_night_that_may_have_moved_is_asked_about(
    ledger, bring, first, then, name, changed, more
):
    nights = bring(first).nights
    moved = (then or first).replace("01-09", "01-16")
    with pytest.raises(Question, match=r"2025-01-16 is much like night \d of 2025-01-09"):
        bring(moved, name)
    bring(moved, name, changed=changed)
    assert nets(ledger)[0] == nights + more


def test_two_players_may_end_alike_day_after_day(ledger, bring):
    for day in (1, 2, 3):
        done = bring(f"Date,Ann,Bob\n2025-01-0{day},5,-5")
    assert nets(ledger) == (3, {"Ann": 1500, "Bob": -1500})
    assert "night 2 of 2025-01-02 has the same results" in done.warnings[0]


def test_a_new_night_that_ends_like_one_still_in_the_sheet_is_new(ledger, bring):
    bring(SHEET)
    assert bring(f"{SHEET}2025-01-16,15,-20,4", cells="results").read[2].outcome == "new"


@pytest.mark.parametrize("earlier", [0, 1, 2])
def test_the_name_with_more_nights_is_the_one_to_keep(bring, earlier):
    rows = ["2025-01-02,50,,-50", "2025-01-09,,7,-7", "2025-01-16,,-9,9"]
    head = "Date,Jenifer,Jennifer,Bob"
    if earlier:
        bring("\n".join([head, *(rows[:1] if earlier == 1 else rows[1:])]))
    (pair,) = bring("\n".join([head, *rows])).lookalikes
    assert (pair.name, pair.like) == ("Jenifer", "Jennifer")


def test_the_table_plays_on_while_a_file_is_being_read(ledger, bring, monkeypatch):
    read = parsing.read_sheet

    def slowly(*given):
        other.submit(night_with, ledger, "Ann", "Bob").result(timeout=30)
        return read(*given)

    monkeypatch.setattr(parsing, "read_sheet", slowly)
    with ThreadPoolExecutor() as other:
        assert [night.night for night in bring(SHEET).read] == [2, 3]


ONE_NIGHT = "Date,Ann,Bob,Cy,Dee\n2025-01-09,15,-20,8,-3"


@pytest.mark.parametrize("name", ["poker.csv", "poker (1).csv"])
@pytest.mark.parametrize("figures", ["14,-20,8,-3", "14,-20,9,-3"])
def test_one_night_with_another_date_and_figure_is_asked_about(ledger, bring, name, figures):
    bring(ONE_NIGHT)
    mended = f"Date,Ann,Bob,Cy,Dee\n2025-01-10,{figures}"
    with pytest.raises(Question, match="much like night 1 of 2025-01-09"):
        bring(mended, name)
    assert bring(mended, name, changed="replace").read[0].outcome == "replaces"
    assert (nets(ledger)[0], nets(ledger)[1]["Ann"]) == (1, 1400)


def test_next_weeks_night_may_share_a_figure(ledger, bring):
    bring(ONE_NIGHT)
    assert bring("Date,Ann,Bob,Cy,Dee\n2025-01-16,3,-20,-9,26").read[0].outcome == "new"
