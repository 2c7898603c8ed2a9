"""The stream of a night, on a real server."""

import json
import time
from contextlib import ExitStack

import httpx
import pytest

from api import keys
from api.routes import live
from ledger import Ledger
from tests.browser.conftest import Site
from tests.support import KEY, night_with

STREAM = "/nights/1/live"


@pytest.fixture
def site(ledger, monkeypatch):
    monkeypatch.setattr(live, "POLL_SECONDS", 0.01)
    night_with(ledger, "Ann")
    running = Site(ledger)
    running.start()
    yield running
    running.stop()


@pytest.fixture
def http(site):
    base, key = f"http://127.0.0.1:{site.port}/api/v1", {"Authorization": f"Bearer {KEY}"}
    with httpx.Client(base_url=base, headers=key, trust_env=False, timeout=30) as client:
        yield client


def seqs(response):
    lines = (line for line in response.iter_lines() if line.startswith("data:"))
    return (json.loads(line.removeprefix("data:"))["seq"] for line in lines)


def test_it_tells_of_another_ledgers_writes_and_ends_with_the_server(site, http, tmp_path):
    with http.stream("GET", STREAM) as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        heard = seqs(response)
        assert next(heard) == 2
        with Ledger(tmp_path / "ledger.db") as other:
            other.record(1, {"type": "buy_in", "player": "Bob", "amount": 500})
        assert next(seq for seq in heard if seq != 2) == 3
        site.stop()
        assert set(heard) <= {3}


def test_it_ends_when_its_key_is_rotated(http):
    viewer = {"Authorization": f"Bearer {keys.key_of('viewer')}"}
    with http.stream("GET", STREAM, headers=viewer) as response:
        heard = seqs(response)
        assert next(heard) == 2
        keys.rotate("viewer")
        assert set(heard) <= {2}


def test_one_stream_too_many_is_refused_until_another_closes(http, monkeypatch):
    def status():
        with http.stream("GET", STREAM) as response:
            return response.status_code

    monkeypatch.setattr(live, "MOST_STREAMS", 2)
    with ExitStack() as streams:
        for _ in range(2):
            assert streams.enter_context(http.stream("GET", STREAM)).status_code == 200
        assert status() == 503
    assert any(status() == 200 or time.sleep(0.05) for _ in range(200))


def test_it_needs_a_key_and_a_night(http):
    assert http.get("/nights/2/live").status_code == 404
    assert http.get(STREAM, headers={"Authorization": "Bearer wrong"}).status_code == 401
