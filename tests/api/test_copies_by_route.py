"""Downloading a copy, restoring one and checking the ledger, as the Club page does."""

import datetime as dt
import gzip
import json
import re
import sqlite3
from contextlib import closing

import pytest

from ledger import Ledger
from ledger.errors import Malformed
from ledger.store import clock
from tests.api.phones import Phone
from tests.apps import client_on
from tests.support import night_with


def download(client):
    answer = client.post("/copies", json={})
    assert answer.status_code == 200
    return answer.content


def upload(client, content):
    headers = {"Content-Type": "application/octet-stream"}
    return client.post("/restores", content=content, headers=headers)


def restore(client, checked):
    return client.post(f"/restores/{checked['id']}", json={})


def test_a_restore_says_what_it_loses_and_happens_once_when_told(ledger, client):
    first = night_with(ledger, "Ann", "Bob")
    key = client.post("/players/Ann/keys", json={}).json()["key"]
    copy, sealed = download(client), ledger.verify().seal
    ledger.record(first, {"type": "buy_in", "player": "Ann", "amount": 500})
    second = night_with(ledger, "Ann", date=dt.date(2026, 3, 21))
    ledger.record_for_club({"type": "paid", "player": "Ann", "to": "Bob", "amount": 100})
    before = ledger.verify().seal

    checked = upload(client, copy).json()

    assert (checked["nights"], checked["latest"], checked["related"]) == (1, "2026-03-14", True)
    assert [(n["id"], n["whole"]) for n in checked["lost_nights"]] == [
        (second, True),
        (first, False),
    ]
    assert (checked["lost_club_events"], checked["phones"]) == (1, 1)
    assert ledger.verify().seal == before

    done = restore(client, checked).json()

    assert ledger.verify().seal == sealed
    assert Phone(client, key).get("/me").status_code == 401
    with Ledger(done["kept"]) as old:
        assert old.verify().seal == before

    night_with(ledger, "Cy")
    assert restore(client, checked).json() == done
    assert len(ledger.nights()) == 2


def test_a_restore_says_that_a_withdrawn_night_will_come_back(ledger, client):
    withdraw = {"type": "retract", "target": 1, "reason": "Entered twice"}
    before, since = night_with(ledger, "Ann"), night_with(ledger, "Bob")
    ledger.record(before, withdraw)
    copy = download(client)
    ledger.record(since, withdraw)
    ledger.record(night_with(ledger, "Cy"), withdraw)

    assert upload(client, copy).json()["withdrawn_nights"] == 1


def test_what_was_recorded_after_the_check_is_not_lost_unasked(ledger, client):
    night_with(ledger, "Ann")
    checked = upload(client, download(client)).json()
    assert (checked["lost_nights"], checked["lost_club_events"]) == ([], 0)
    night_with(ledger, "Bob")

    assert restore(client, checked).status_code == 412
    assert restore(client, {"id": "another"}).status_code == 404
    assert len(ledger.nights()) == 2


def test_another_clubs_copy_is_called_that(ledger, client, tmp_path):
    night_with(ledger, "Ann")
    with Ledger(tmp_path / "other.db") as other:
        night_with(other, "Zed")
        copy = other.database.backups.take().file.read_bytes()

    checked = upload(client, copy).json()

    assert (checked["related"], [n["whole"] for n in checked["lost_nights"]]) == (False, [True])


@pytest.mark.parametrize(
    "spoil",
    [
        lambda copy: b"",
        lambda copy: b"Date,Ann,Bob\n",
        lambda copy: copy[: len(copy) // 2],
        lambda copy: copy.replace(b'"amount":1000', b'"amount":9000'),
    ],
    ids=["empty", "a sheet", "cut short", "altered"],
)
def test_a_file_that_is_no_whole_copy_is_refused(ledger, client, spoil):
    night_with(ledger, "Ann")
    before = ledger.verify().seal

    refused = upload(client, spoil(download(client)))

    assert refused.status_code == 422
    assert refused.json()["detail"].startswith("That file was not restored")
    assert not re.search("upload|--db|pokerlog restore", refused.json()["detail"])
    assert ledger.verify().seal == before


def test_a_file_in_the_wrong_place_or_cut_short_is_told_so(ledger, client):
    copy = download(client)
    assert "Sheets go to Import" in upload(client, b"Date,Ann,Bob\n").json()["detail"]
    assert "cut short" in upload(client, copy[:-100]).json()["detail"]
    with pytest.raises(Malformed, match="restore it under Club"):
        ledger.import_sheet(copy, "copy.db", {})


def test_a_copy_is_overdue_only_when_it_is_old_and_lacks_a_real_night(ledger, client, monkeypatch):
    began = clock.now()

    def after(days):
        monkeypatch.setattr(clock, "now", lambda: began + dt.timedelta(days))
        found = client.get("/copies").json()
        return found["nights_since"], found["overdue"]

    ledger.open_night(simulated=True)
    assert (after(90), after(0)) == ((0, False), (0, False))
    night = night_with(ledger, "Ann")
    assert (after(29), after(31)) == ((1, False), (1, True))
    assert client.get("/copies").json()["downloaded"] is None

    download(client)
    assert client.get("/copies").json()["downloaded"][:10] == str(clock.now().date())
    assert after(90) == (0, False)
    ledger.record(night, {"type": "cash_out", "player": "Ann", "amount": 1000})
    assert (after(60), after(62)) == ((1, False), (1, True))


def test_a_restore_is_no_download_and_what_was_downloaded_stays_safe(ledger, client):
    def after_restoring(copy):
        restore(client, upload(client, copy).json())
        found = client.get("/copies").json()
        return bool(found["downloaded"]), found["nights_since"]

    night_with(ledger, "Ann")
    one_night = ledger.database.backups.take().file.read_bytes()
    assert after_restoring(one_night) == (False, 1)

    night_with(ledger, "Bob")
    download(client)
    night_with(ledger, "Cy")
    assert after_restoring(ledger.database.backups.take().file.read_bytes()) == (True, 1)
    assert after_restoring(one_night) == (True, 0)


def test_the_check_names_an_altered_event(ledger, client):
    night_with(ledger, "Ann")
    assert client.post("/checks", json={}).json()["ok"]
    with closing(sqlite3.connect(ledger.database.file)) as file, file:
        for (name,) in file.execute(
            "SELECT name FROM sqlite_master WHERE type='trigger'"
        ).fetchall():
            file.execute(f"DROP TRIGGER {name}")
        file.execute("UPDATE events SET body = replace(body, '1000', '9000')")

    found = client.post("/checks", json={}).json()

    assert (found["ok"], "was changed" in found["problems"][0]) == (False, True)


def test_postgres_takes_a_copy_only_while_empty_and_gives_an_export(ledger, client, postgres):
    night_with(ledger, "Ann", "Bob")
    sealed = ledger.verify()
    with Ledger(postgres) as served, client_on(served) as host:
        assert restore(host, upload(host, download(client)).json()).json() == {"kept": None}
        assert host.post("/checks", json={}).json()["seal"] == sealed.seal

        answer = host.post("/copies", json={})
        refused = upload(host, answer.content)

        assert answer.headers["content-disposition"].endswith('.jsonl.gz"')
        assert (
            json.loads(gzip.decompress(answer.content).splitlines()[0])["events"] == sealed.events
        )
        assert refused.json()["detail"] == host.get("/copies").json()["cannot_restore"]
    night_with(ledger, "Cy")
    assert restore(client, upload(client, answer.content).json()).status_code == 200
    assert ledger.verify().seal == sealed.seal
