"""The demo ledger is served while it fills, and a stopped run does not pass for a whole year."""

import threading

import pytest

from api import home
from api.demo_ledger import demo_ledger
from api.server import look_round
from ledger import Ledger
from ledger.errors import Impossible
from tests.support import KEY, night_with

NIGHTS = 3


def the_year(ledger):
    return [night for night in ledger.nights() if night.title == "Simulated weekly game"]


@pytest.fixture(autouse=True)
def _short_year(monkeypatch):
    monkeypatch.setattr("ledger.demo.NIGHTS_A_YEAR", NIGHTS)
    monkeypatch.setattr("ledger.demo.HANDS_A_NIGHT", 2)


@pytest.fixture
def _slow(monkeypatch):
    """Filling waits after its first night until it is stopped."""
    monkeypatch.setattr("api.demo_ledger._PAUSE_SECONDS", 600)


@pytest.mark.usefixtures("_slow")
def test_a_stopped_year_is_made_again_and_a_whole_one_is_kept(monkeypatch):
    with demo_ledger(print) as ledger:
        assert len(the_year(ledger)) < NIGHTS

    monkeypatch.setattr("api.demo_ledger._PAUSE_SECONDS", 0)
    complete = threading.Event()
    with demo_ledger(lambda said: "complete" in said and complete.set()) as ledger:
        assert complete.wait(60)
    with demo_ledger(print) as ledger:
        assert len({night.date for night in the_year(ledger)}) == NIGHTS
        assert len(ledger.nights()) == NIGHTS + 3
        told = [(night, note) for night in the_year(ledger) for note in night.notes]
        assert told
        for night, note in told:
            assert note.shared
            assert note.player in [player.name for player in night.players if player.net > 0]


@pytest.mark.usefixtures("_slow")
def test_it_opens_on_a_hand_in_play_an_argument_a_tournament_and_debts():
    with demo_ledger(print) as ledger:
        nights = {night.title: night for night in ledger.nights()}
        past = nights["Example night, to settle up"]
        argued, in_play = (
            ledger.hand(past.id, 1).hand,
            ledger.hand(nights["Example night"].id, 1).hand,
        )

        assert all(night.simulated for night in nights.values())
        assert (in_play.status, list(in_play.flags), list(argued.flags)) == ("playing", [], [])
        # Five of a kind beats a royal flush.
        assert [pot.winners for pot in past.starred] == [["Bob"]]
        assert sum(payment["amount"] for payment in ledger.settle(past.id).payments) == 1725 + 850
        assert ledger.night(nights["Example tournament"].id).tournament.pool == 8 * 2000


@pytest.mark.usefixtures("_slow")
def test_a_night_somebody_recorded_in_it_is_never_thrown_away():
    with demo_ledger(print) as ledger:
        night = night_with(ledger, "Zed")
    with demo_ledger(print) as ledger:
        assert ledger.night(night).players[0].name == "Zed"


@pytest.mark.usefixtures("_slow")
def test_the_demo_goes_where_db_says_but_never_into_a_real_ledger(
    ledger, pokerlog, tmp_path, monkeypatch
):
    served = []
    monkeypatch.setattr("api.server.run", lambda it, *_, **__: served.append(it.database.file))
    night_with(ledger, "Zed")
    before = ledger.verify().seal

    pokerlog("serve", "--demo", "--db", tmp_path / "mine.db")
    pokerlog("serve", "--demo")
    refused = pokerlog("serve", "--demo", "--db", ledger.database.file)

    assert served == [tmp_path / "mine.db", tmp_path / "data/pokerlog/demo.db"]
    assert (refused.exit_code, "is a real ledger" in refused.stderr) == (1, True)
    assert ledger.verify().seal == before


def test_nothing_is_made_up_in_a_ledger_with_a_real_night_among_simulated_ones(ledger):
    ledger.open_night(simulated=True)
    night_with(ledger, "Zed")

    with demo_ledger(print, str(ledger.database.file)) as served:
        assert len(served.nights()) == 2


def test_a_look_round_is_refused_where_the_real_ledger_is_the_demos_file():
    with Ledger(home.demo_ledger()) as real:
        with pytest.raises(Impossible, match="demo's own file"):
            look_round(real, KEY, 8000, lan=False).start()
        assert real.nights() == []
