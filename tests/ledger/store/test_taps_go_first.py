"""A report, a backup or other long work lets a tap by, and is still right."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from ledger import Ledger
from ledger.store import backups, precedence
from ledger.values.period import Period
from tests.support import night_with


def finish(ledger, night, anns):
    for player, amount in (("Ann", anns), ("Bob", 2000 - anns)):
        ledger.record(night, {"type": "cash_out", "player": player, "amount": amount})


def nets(ledger):
    return {player.name: (player.net, player.nights) for player in ledger.players()}


@pytest.mark.parametrize(("ends_the_hand", "readings"), [(False, 1), (True, 2)])
def test_a_report_lets_a_tap_by_and_begins_again_only_if_it_counts(either, ends_the_hand, readings):
    night = night_with(either, "Ann", "Bob")
    either.record(night, {"type": "start", "game": "five-draw"})
    award = {"type": "award", "winners": ["Ann"]}
    taps, seen = [award if ends_the_hand else {"type": "check", "player": "Ann"}], []

    def read(records):
        seen.append(records.hands.census([night]).games.total())
        if taps:
            with ThreadPoolExecutor() as elsewhere:
                elsewhere.submit(either.record, night, taps.pop()).result()
        return seen[-1]

    assert either.journal.read_aside(read) == int(ends_the_hand)
    assert len(seen) == readings


def test_a_report_that_is_always_overtaken_is_still_finished(ledger):
    night, tries = night_with(ledger, "Ann", "Bob"), []

    def read(records):
        if len(tries) < 3:
            tries.append(ledger.record(night, {"type": "buy_in", "player": "Ann", "amount": 5}))
        return records.nights(Period())[0].players[0].bought

    assert ledger.journal.read_aside(read) == 1015


def test_a_backup_lets_a_tap_by_and_holds_it(ledger, monkeypatch):
    night, copy_file, taps = night_with(ledger, "Ann", "Bob"), backups.copy_file, [1, 2]

    def overtaken(source, path, *, in_steps):
        if taps:
            source.rollback()
            ledger.record(night, {"type": "buy_in", "player": "Ann", "amount": taps.pop()})
        copy_file(source, path, in_steps=in_steps)

    monkeypatch.setattr(backups, "copy_file", overtaken)
    monkeypatch.setattr(backups, "PAGES_TO_A_STEP", 1)
    made = ledger.database.backups.take()

    assert list(made.file.parent.iterdir()) == [made.file]
    with Ledger(made.file) as copy:
        assert (copy.night(night).bank, copy.verify().events) == (2003, made.events)


def test_long_work_stops_for_a_tap_unless_the_tap_waits_for_it(monkeypatch):
    monkeypatch.setattr(precedence, "LONGEST_PAUSE_SECONDS", 60)
    done = threading.Event()

    def work():
        with precedence.giving_way():
            done.set()

    with precedence.answering_a_tap(stores=True):
        (worker := threading.Thread(target=work)).start()
        assert not done.wait(0.05)
        with precedence.waiting_for_the_ledger():
            assert done.wait(30)
    worker.join()


def test_the_list_of_players_follows_a_change_to_an_old_night(either):
    first, second = (night_with(either, "Ann", "Bob") for _ in range(2))
    finish(either, second, 1200)
    assert nets(either) == {"Ann": (200, 1), "Bob": (-200, 1)}
    finish(either, first, 1050)
    assert nets(either) == {"Ann": (250, 2), "Bob": (-250, 2)}
    finish(either, night_with(either, "Ann", "Bob"), 700)
    assert nets(either) == {"Ann": (-50, 3), "Bob": (50, 3)}
