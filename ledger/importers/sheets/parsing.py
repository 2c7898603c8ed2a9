"""From a file's bytes to its nights. Nothing here touches the ledger."""

from collections import Counter

from ledger.errors import Malformed
from ledger.folds.roster import folded
from ledger.importers.sheets.answers import Answers, Lacking, Question
from ledger.importers.sheets.checks import check_table, check_workbook
from ledger.importers.sheets.columns import Columns, find_columns
from ledger.importers.sheets.grid import find_grid
from ledger.importers.sheets.grid_nights import read_grid
from ledger.importers.sheets.headed_rows import find_table
from ledger.importers.sheets.headings import words
from ledger.importers.sheets.laid_out import given_columns, given_grid
from ledger.importers.sheets.model import (
    Reading,
    Row,
    SheetNight,
    Unrecognised,
    quoted,
    within_limit,
)
from ledger.importers.sheets.pokernow import is_poker_now, read_poker_now
from ledger.importers.sheets.proposing import draft
from ledger.importers.sheets.rows import read_rows
from ledger.importers.sheets.text import text_rows
from ledger.importers.sheets.workbook import is_workbook, workbook_tabs
from ledger.intake.nights import MOST_SEATS
from ledger.values.house import MOST_CENTS
from ledger.values.words import listed


def tabs_of(data: bytes, answers: Answers, reading: Reading) -> dict[str, list[Row]]:
    """A text file is one tab, with no name."""
    within_limit(len(data), "bytes")
    if data.startswith(b"%PDF"):
        raise Malformed("This is a PDF. Save it as XLSX or CSV, and import that.")
    if data.startswith(b"SQLite format"):
        raise Malformed(
            "This is a database. If it is a copy of your ledger, restore it under Club."
        )
    if is_workbook(data):
        return workbook_tabs(data, answers, reading)
    return {"": text_rows(data, answers, reading)}


def read_sheet(data: bytes, answers: Answers) -> Reading:
    """Raises a `Question` where the file could be read two ways, and `Malformed` where none."""
    reading = Reading()
    tabs = tabs_of(data, answers, reading)
    if is_workbook(data):
        _read_workbook(tabs, answers, reading)
    else:
        read_table(tabs[""], "", answers, reading)
    within_limit(len(reading.nights), "nights")
    names = [folded(line.player) for night in reading.nights for line in night.lines]
    within_limit(len(names), "results")
    within_limit(len(set(names)), "players")
    for night in reading.nights:
        if len(night.lines) + len(night.present) > MOST_SEATS:
            raise Malformed(f"{night.date} has more than the limit of {MOST_SEATS} players.")
        if any(max(abs(e.net), sum(e.buy_ins), e.cash_out or 0) > MOST_CENTS for e in night.lines):
            raise Malformed(f"The amounts on {night.date} are too large to be a night's money.")
    reading.nights.sort(key=lambda night: night.date)
    if answers.date and all(night.date != answers.date for night in reading.nights):
        first = reading.nights[0].date
        reading.warnings.append(
            f"By the file's own dates the first night is {first}, not the date given (--date)."
        )
    return reading


def read_table(
    rows: list[Row], tab: str, answers: Answers, reading: Reading, *, among_tabs: bool = False
) -> None:
    columns = find_columns(find_table(rows, tab, answers, reading), answers)
    layout = answers.layout
    reading.layout = layout or draft(columns, "figures")
    if not columns.table.rows:
        raise Unrecognised("There are no rows under the headings.")
    if columns.table.headings[:3] == ["entry", "at", "order"]:
        reading.layout = None
        raise Malformed(
            "This is a Poker Now log of hands, which is not read as a sheet. Import the CSV file "
            "that the site gave, on the Import page or with the import command."
        )
    if layout:
        columns = given_columns(columns, layout)
        if layout.across == "figures":
            read_rows(columns, answers, reading)
        else:
            read_grid(given_grid(columns, layout), answers, reading)
    elif is_poker_now(columns):
        reading.layout = None
        read_poker_now(columns, answers, reading)
    elif grid := find_grid(columns, answers):
        read_grid(grid, answers, reading)
    else:
        _not_side_by_side(columns)
        read_rows(columns, answers, reading)
    within_limit(len(reading.nights), "nights")
    # What a program wrote, be it Poker Now or pokerlog, needs no doubting.
    if reading.layout and not {"partial", "simulated"} <= set(columns.table.headings):
        check_table(reading, answers, among_tabs=among_tabs)
    if not reading.nights:
        why = " ".join(reading.skipped[:3])
        raise Unrecognised(f"No results were found. {why}".strip())


def _not_side_by_side(columns: Columns) -> None:
    def twice(role: str) -> bool:
        said = Counter(words(columns.table.headings[n]) for n in columns.all(role))
        return max(said.values(), default=0) > 1

    # One person's log may give its net twice, the second time as a running total.
    nets = [columns.table.columns[n] for n in columns.all("net")]
    several = columns["player"] is None and all(len({own[n] for own in nets}) > 1 for n in (0, -1))
    if twice("cash-out") or (
        twice("net") and (several or twice("date") or not columns.all("date"))
    ):
        raise Malformed(
            "The headings come more than once, as if tables stood side by side. Put them one "
            "under another, or say which columns to read (--column net=LETTER)."
        )


def _read_workbook(tabs: dict[str, list[Row]], answers: Answers, whole: Reading) -> None:
    read: dict[str, Reading] = {}
    refused: dict[str, Malformed] = {}
    chosen = chosen_tabs(tabs, answers, whole)
    for name in chosen:
        try:
            read_table(tabs[name], name, answers, reading := Reading(), among_tabs=len(chosen) > 1)
            read[name] = reading
        except Malformed as refusal:
            refused[name] = refusal
    if not all(reading.undated for reading in read.values()):
        for name in [name for name, reading in read.items() if reading.undated]:
            del read[name]
            whole.skipped.append(f"Tab {quoted(name)}: no dates, so it is taken for a summary.")
    for name, why in sorted(refused.items(), key=lambda tab: isinstance(tab[1], Unrecognised)):
        # Beside a tab of nights, one with no dates or no players is a summary of it.
        if read and isinstance(why, Unrecognised | Lacking):
            whole.skipped.append(f"Tab {quoted(name)}: no table of nights.")
        elif len(tabs) == 1:
            raise why
        elif isinstance(why, Question):
            raise why.about(f"Tab {quoted(name)}")
        else:
            raise Malformed(f"Tab {quoted(name)}: {why} One tab can be read alone (--sheet TAB).")
    if not read:
        raise Unrecognised("The workbook is empty.")
    for name, reading in sorted(read.items(), key=lambda tab: -_detail(tab[1])):
        tab = f"Tab {quoted(name)}: " if len(tabs) > 1 else ""
        known = Counter(map(_gist, whole.nights))
        if not Counter(map(_gist, reading.nights)) - known:
            whole.skipped.append(f"{tab}the same nights as another tab.")
            continue
        if any(map(_seats(whole.nights).__contains__, _seats(reading.nights))):
            raise Question(
                "More than one tab has results for the same players and dates. Which is wanted?",
                "sheet",
                {each: f"{len(found.nights)} nights" for each, found in read.items()},
            )
        whole.nights += reading.nights
        whole.understood += [tab + text for text in reading.understood]
        whole.skipped += [tab + text for text in reading.skipped]
        whole.warnings += [tab + text for text in reading.warnings]
        within_limit(len(whole.nights), "nights")
    if len(chosen) > 1:
        check_workbook(whole, answers)


def chosen_tabs(tabs: dict[str, list[Row]], answers: Answers, reading: Reading) -> list[str]:
    if answers.sheet:
        found = [name for name in tabs if name.casefold() == answers.sheet.casefold()]
        if not found:
            there = listed(map(quoted, tabs))
            raise Malformed(f"There is no tab {quoted(answers.sheet)}. The tabs are {there}.")
        return found[:1]
    if (own := tabs.get("Results")) and {"night", "partial", "simulated"} <= set(own[0].cells):
        reading.understood.append("This is pokerlog's own export; its Results tab is read.")
        return ["Results"]
    return [name for name, rows in tabs.items() if rows]


def _detail(reading: Reading) -> int:
    return sum(2 + bool(line.buy_ins) for night in reading.nights for line in night.lines)


def _gist(night: SheetNight) -> tuple[object, ...]:
    return night.date, *sorted((folded(line.player), line.net) for line in night.lines if line.net)


def _seats(nights: list[SheetNight]) -> set[tuple[object, str]]:
    return {(night.date, folded(line.player)) for night in nights for line in night.lines}
