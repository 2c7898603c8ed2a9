"""What a night in play asks for must not grow with the years that came before it."""

from sqlalchemy import event

from api.access import viewer_key
from ledger.demo import simulate
from tests.support import night_with

READS = (
    *("/nights/2", "/nights/2/hands/1", "/nights/2/events?after=3", "/nights/2/settlement"),
    *("/nights", "/players", "/reports/all", "/settlement", "/hands", "/access", "/house"),
)


def test_taps_and_the_reading_after_them_search_the_log_and_never_scan_it(ledger, client):
    simulate(ledger, ["baseball"], 2, 1, lambda done, total: None)
    night = night_with(ledger, "Ann", "Bob")
    ledger.record(night, {"type": "start", "game": "razz"})
    asked = {}

    def note(_connection, _cursor, statement, parameters, _context, many):
        if not many and statement.startswith("SELECT"):
            asked[statement] = parameters

    for engine in (ledger.database.engine, client.app.state.face_down.database.engine):
        event.listen(engine, "before_cursor_execute", note)
    for amount in (100, 200):
        rebuy = {"type": "buy_in", "player": "Ann", "amount": amount}
        assert client.post(f"/nights/{night}/events", json=rebuy).is_success
        for path in READS:
            for headers in ({}, {"Authorization": f"Bearer {viewer_key()}"}):
                assert client.get(path, headers=headers).is_success, path

    with ledger.database.transaction() as connection:
        scanning = [
            statement
            for statement, parameters in asked.items()
            for step in connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {statement}", parameters)
            if step.detail.startswith("SCAN events")
        ]
    assert any("DISTINCT events.night" in statement for statement in asked)
    assert scanning == []
