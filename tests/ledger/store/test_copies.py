"""Backups, restoring, and the log as JSON Lines."""

import datetime as dt
import gc
import json
import os
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from ledger import Ledger
from ledger.events import parse_event
from ledger.store import backups, clock, derived, log, restoring, tables
from tests.ledger.money.club import nets
from tests.ledger.store.scenes import evening, note, rows, sql, tamper
from tests.support import KEY, night_with


def names(ledger):
    return sorted(path.name for path in ledger.database.backups.folder.glob("*"))


def told(run):
    assert run.exit_code == 0, run.stderr
    return json.loads(run.stdout)


def test_backups_taken_during_a_night_are_each_a_true_beginning_of_it(either, tmp_path):
    night = evening(either)
    with ThreadPoolExecutor(1) as pool:
        tapping = pool.submit(lambda: [note(either, night, f"tap {n}") for n in range(40)])
        copies = [either.database.backups.take(to=tmp_path / f"copy{n}") for n in range(3)]
        tapping.result()

    for copy in copies:
        assert restoring.restore(f"{copy.file}.db", copy.file).seal == copy.seal
        with Ledger(f"{copy.file}.db") as restored:
            assert rows(restored) == rows(either)[: copy.events]


def test_closing_a_night_makes_a_backup_that_holds_the_close(either, tmp_path):
    night = evening(either)
    assert names(either) == []

    either.record(night, {"type": "close"})
    either.database.backups.wait()

    [made] = either.database.backups.folder.iterdir()
    assert restoring.restore(tmp_path / "new.db", made).events == 8


def test_a_backup_that_fails_does_not_fail_the_close(ledger, caplog):
    ledger.database.backups.folder.write_text("in the way")

    night = evening(ledger, close=True)
    ledger.database.backups.wait()

    assert ledger.night(night).closed
    assert "not backed up" in caplog.text


def test_old_automatic_backups_are_pruned_and_no_others(ledger):
    def name(month, day, why="night-closed"):
        return f"2020-{month:02}-{day:02}T230000Z-000000001-{why}.db"

    folder = ledger.database.backups.folder
    folder.mkdir()
    others = [name(1, 1, "by-hand"), name(1, 1, "before-upgrade"), "mine.db"]
    for each in [*others, *(name(month, day) for month in range(1, 10) for day in (7, 14, 21))]:
        (folder / each).touch()
    (folder / ".making-long-ago").mkdir()
    os.utime(folder / ".making-long-ago", (0, 0))

    backups.prune(folder)

    latest = [name(8, 14), name(8, 21), name(9, 7), name(9, 14), name(9, 21)]
    assert names(ledger) == sorted([*others, *latest, *(name(month, 21) for month in (4, 5, 6, 7))])


def close_a_night(ledger, monkeypatch, year):
    """Returns the backup that was made."""
    monkeypatch.setattr(clock, "now", lambda: dt.datetime(year, 1, 1, tzinfo=dt.UTC))
    ledger.record(ledger.open_night(), {"type": "close"})
    ledger.database.backups.wait()
    [made] = ledger.database.backups.folder.glob(f"{year}-*-night-closed.*")
    return made


def test_with_the_clock_set_back_the_newest_backups_are_still_those_kept(either, monkeypatch):
    made = [close_a_night(either, monkeypatch, year) for year in range(2030, 2021, -1)]

    assert [backup.exists() for backup in made] == [False] * 3 + [True] * 6


def test_after_a_restore_new_backups_are_kept_and_so_are_those_it_left_behind(ledger, monkeypatch):
    evening(ledger)
    early = ledger.database.backups.take().file
    for _ in range(20):
        note(ledger, 1, "undone by the restore")
    before = [close_a_night(ledger, monkeypatch, year) for year in range(2030, 2036)]
    restoring.restore(ledger.database.file, early)

    after = [close_a_night(ledger, monkeypatch, year) for year in range(2020, 2027)]

    assert [backup.exists() for backup in before + after] == [True] * 6 + [False] + [True] * 6


def test_a_backups_name_is_put_on_the_disk_with_its_new_folder(ledger, monkeypatch):
    synced, fsync = [], os.fsync
    monkeypatch.setattr(
        os, "fsync", lambda file: synced.append(os.fstat(file).st_ino) or fsync(file)
    )

    made = ledger.database.backups.take().file

    assert synced == [path.stat().st_ino for path in (made, made.parent, made.parent.parent)]


def test_only_a_copy_made_by_hand_during_play_goes_gently_to_the_disk(ledger, monkeypatch):
    rests = []
    monkeypatch.setattr(backups, "SLICE_BYTES", 4096)
    monkeypatch.setattr(backups, "time", SimpleNamespace(sleep=rests.append))
    night_with(ledger, "Ann")
    ledger.database.backups.take("night-closed")
    assert rests == []

    made = ledger.database.backups.take()
    assert len(rests) == made.file.stat().st_size // 4096 - 1
    assert backups.end_of(made.file).position == made.events

    rests.clear()
    later = clock.now() + dt.timedelta(hours=1)
    monkeypatch.setattr(clock, "now", lambda: later)
    ledger.database.backups.take()
    assert rests == []


def test_an_older_ledger_is_backed_up_before_it_is_migrated(either, place, tmp_path):
    evening(either)
    sql(either, *(f"DROP TABLE {table.name}" for table in (*derived.TABLES, tables.player_keys)))
    sql(either, "UPDATE alembic_version SET version_num = '0001'")

    with Ledger(place) as migrated:
        assert nets(migrated) == {"Ann": 350, "Bob": -350}

    [made] = either.database.backups.folder.glob("*before-upgrade*")
    before = made.read_bytes()
    assert restoring.restore(tmp_path / "new.db", made).events == 7
    assert made.read_bytes() == before


def test_restore_keeps_the_old_ledger_and_a_running_server_sees_the_new(ledger, pokerlog):
    night = evening(ledger)
    backup = told(pokerlog("backup", "--json"))
    note(ledger, night, "after the backup")

    done = told(pokerlog("restore", backup["file"], "--json"))

    assert (done["events"], done["seal"]) == (7, backup["seal"])
    assert ledger.night(night).notes == []
    with Ledger(done["kept"]) as kept:
        assert kept.night(night).notes[0].text == "after the backup"


@pytest.mark.parametrize("length", [0, 10, 5000])
def test_restore_replaces_a_ledger_too_damaged_to_open(pokerlog, tmp_path, length):
    file = tmp_path / "ledger.db"
    with Ledger(file) as ledger:
        evening(ledger)
        backup = ledger.database.backups.take().file
    file.write_bytes(damaged := file.read_bytes()[:length])

    done = told(pokerlog("restore", backup, "--json"))

    assert Path(done["kept"]).read_bytes() == damaged or not damaged
    assert told(pokerlog("verify", "--json"))["events"] == 7


@pytest.mark.parametrize("fault", ["tampered", "cut", "empty", "text"])
def test_a_bad_backup_is_refused_before_anything_is_touched(ledger, pokerlog, tmp_path, fault):
    evening(ledger)
    backup = ledger.database.backups.take(to=tmp_path / "copy.db").file
    if fault == "tampered":
        with Ledger(backup) as copy:
            tamper(copy, "UPDATE events SET at = '' WHERE position = 2")
    else:
        backup.write_bytes({"cut": backup.read_bytes()[:9000], "empty": b"", "text": b"hi"}[fault])
    before = ledger.database.file.read_bytes()

    run = pokerlog("restore", backup)

    assert (run.exit_code, ledger.database.file.read_bytes(), names(ledger)) == (1, before, [])
    assert "copy.db was not restored" in run.stderr


def test_postgres_is_restored_only_when_empty(ledger, postgres, pokerlog):
    evening(ledger)
    backup = ledger.database.backups.take().file

    assert told(pokerlog("restore", backup, "--db", postgres, "--json"))["events"] == 7
    assert "never overwritten" in pokerlog("restore", backup, "--db", postgres).stderr


@pytest.mark.parametrize("command", ["backup", "export"])
def test_a_copy_overwrites_nothing_and_needs_a_ledger(ledger, pokerlog, tmp_path, command):
    evening(ledger)

    assert "overwrites nothing" in pokerlog(command, ledger.database.file).stderr
    assert "no ledger at" in pokerlog(command, "--db", tmp_path / "typo.db").stderr
    assert ledger.verify().events == 7


def test_the_log_moves_to_postgres_and_back_with_the_same_hashes(
    ledger, postgres, pokerlog, tmp_path
):
    note(ledger, evening(ledger), 'Zoë said "♠"\n\u2028')
    ledger.journal.once("tap", "request", lambda intake: {"first": True})
    there, back = tmp_path / "there.jsonl.gz", tmp_path / "back.jsonl"

    told(pokerlog("export", there, "--json"))
    told(pokerlog("load", there, "--db", postgres, "--json"))
    told(pokerlog("export", back, "--db", postgres, "--json"))
    told(pokerlog("load", back, "--db", tmp_path / "new.db", "--json"))

    assert back.read_bytes() == pokerlog("export").stdout_bytes
    assert KEY not in back.read_text()
    for place in (postgres, tmp_path / "new.db"):
        with Ledger(place) as moved:
            assert (rows(moved), moved.verify().ok) == (rows(ledger), True)
            assert nets(moved) == {"Ann": 350, "Bob": -350}
            assert moved.journal.once("tap", "request", lambda intake: {"first": False}) == {
                "first": True
            }
    assert "only into an empty one" in pokerlog("load", back).stderr


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda lines: [line.replace(":1350", ":1850") for line in lines], "event 6 was changed"),
        (lambda lines: lines[:3] + lines[4:], "Line 4 of the export: event 3 is missing"),
        (lambda lines: lines[:-1], "stops short"),
        (lambda lines: [*lines, lines[-1]], "more here"),
        (lambda lines: lines[1:], "not what pokerlog export writes"),
        (lambda lines: [lines[0].replace(":7,", ":6,"), *lines[1:-1]], "heading names"),
        (lambda lines: [lines[0].replace('"format":2', '"format":3'), *lines[1:]], "Upgrade"),
        (lambda lines: [lines[0], "[" * 100_000], "Line 2"),
        (lambda lines: [lines[0], " " * 8_000_001], "longer than the limit"),
    ],
)
def test_a_spoilt_export_loads_nothing(ledger, pokerlog, tmp_path, spoil, cause):
    evening(ledger)
    (tmp_path / "log").write_text("\n".join(spoil(pokerlog("export").stdout.splitlines())))

    run = pokerlog("load", tmp_path / "log", "--db", tmp_path / "new.db")

    assert run.exit_code == 1
    assert cause in run.stderr
    assert told(pokerlog("verify", "--db", tmp_path / "new.db", "--json"))["events"] == 0


@pytest.mark.slow
def test_upkeep_holds_a_night_in_memory_and_never_the_log(ledger, tmp_path, monkeypatch):
    monkeypatch.setattr(log, "BATCH", 10)
    long_note = parse_event({"type": "note", "text": "x" * 10_000})

    def add(nights):
        with ledger.journal.write() as intake:
            for _ in range(nights):
                night = intake.open_night(parse_event({"type": "open", "date": "2026-03-14"}))
                for _ in range(20):
                    intake.record(night, long_note)

    def peak():
        usual = gc.get_threshold()
        gc.set_threshold(700)  # As the commands have it. The tests put collecting off.
        tracemalloc.start()
        assert ledger.rebuild() == ledger.verify().events
        with ledger.database.snapshot() as connection:
            backups.write_export(connection, tmp_path / "log", packed=False)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        gc.set_threshold(*usual)
        return most

    add(2)
    small = min(peak(), peak())
    add(18)

    assert peak() < 1.5 * small
