"""The evening's log: 1 open, 2 Ann joins, 3 her buy-in, 4 Bob joins, 5 his, 6 and 7 cash-outs."""

import json
import re

import pytest

from ledger.errors import Malformed
from ledger.store import log, upkeep
from ledger.store.rebuilding import quietly
from tests.ledger.store.scenes import evening, note, rows, sql, tamper

MORE_FOR_ANN = "UPDATE events SET body = replace(body, '1350', '1850') WHERE position = 6"


def problems(ledger, seal=None):
    return upkeep.verify(ledger.database, quietly, seal).problems


@pytest.mark.parametrize(
    ("meddling", "named"),
    [
        ([MORE_FOR_ANN], "Event 6 of the log (night 1, seq 4) was changed."),
        (
            ["DELETE FROM events WHERE position IN (3, 5)"],
            "Event 3 of the log is missing. The next is the club, seq 2.",
        ),
        (
            [
                "UPDATE events SET position = 99 WHERE position = 3",
                "UPDATE events SET position = 3 WHERE position = 5",
                "UPDATE events SET position = 5 WHERE position = 99",
            ],
            "Event 3 of the log (night 1, seq 2) was moved to 5.",
        ),
    ],
    ids=["changed", "missing", "reordered"],
)
def test_verify_names_the_first_event_that_is_wrong(either, meddling, named):
    evening(either)

    tamper(either, *meddling)

    assert problems(either)[0] == named


@pytest.mark.parametrize(
    "change",
    [
        "night = 2000000000",
        "night = 'x'",
        "seq = 77",
        "hand = 4",
        "at = 'noon'",
        "origin = 'rule'",
        "after = 1",
        "format = 0",
        "body = 'not json'",
        "body = x'ff00'",
        "hash = ''",
    ],
)
def test_every_column_is_covered_and_no_nonsense_stops_the_check(ledger, change):
    evening(ledger)

    tamper(ledger, f"UPDATE events SET {change} WHERE position = 1")

    assert problems(ledger)[0].startswith("Event 1 of the log (night ")


def test_a_seal_holds_as_the_log_grows(either):
    night = evening(either)
    seal = either.verify().seal

    note(either, night, "later")

    assert problems(either, f" {seal.upper()} ") == []
    with pytest.raises(Malformed, match="not a seal"):
        problems(either, seal[:-1])


def test_only_a_seal_shows_that_the_log_was_cut(either):
    evening(either)
    seal = either.verify().seal

    tamper(either, "DELETE FROM events WHERE position = 7")
    either.rebuild()

    assert problems(either) == []
    assert "cut short" in problems(either, seal)[0]


def test_only_a_seal_shows_that_the_whole_chain_was_rewritten(either):
    evening(either)
    seal = either.verify().seal

    tamper(either, MORE_FOR_ANN)
    previous = "0" * 64
    for row in rows(either):
        previous = log.link(previous, row[:-1])
        sql(either, f"UPDATE events SET hash = '{previous}' WHERE position = {row.position}")
    either.rebuild()

    assert problems(either) == []
    assert "rewritten" in problems(either, seal)[0]


def test_the_command_exits_non_zero_and_names_the_event(ledger, pokerlog):
    evening(ledger)
    well = json.loads(pokerlog("verify", "--json").stdout)
    assert (well["ok"], well["events"]) == (True, 7)
    assert pokerlog("verify", "--seal", well["seal"]).exit_code == 0
    assert pokerlog("verify", "--seal", "7-0000-0000-0000-0000").exit_code == 1

    tamper(ledger, MORE_FOR_ANN)

    run = pokerlog("verify", "--json")
    assert (run.exit_code, json.loads(run.stdout)["ok"]) == (1, False)
    assert "Event 6 of the log" in run.stderr


@pytest.mark.parametrize("path", ["/nights/1/recap", "/reports/2026/report.html"])
def test_the_recap_and_the_report_carry_a_seal_that_verify_checks(ledger, client, path):
    evening(ledger)

    seal = re.search(r"\b7(-[0-9a-f]{4}){4}\b", client.get(path).text)[0]

    assert problems(ledger, seal) == []
    tamper(ledger, "DELETE FROM events WHERE position = 7")
    assert "cut short" in problems(ledger, seal)[0]
