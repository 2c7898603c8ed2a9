"""What the pictures say."""

from api.reports.awards import awards
from ledger.money.player_year import taken_from
from tests.ledger.money.club import in_club, played, record
from tests.replays import arguments
from tests.support import night_with, tap_in
from tests.tournaments import Played


def year_of(client, player):
    pictures = client.get(f"/reports/2026/pictures?player={player}").json()["pictures"]
    return {picture["subtitle"]: picture for picture in pictures}


def rows(picture):
    return [(r["name"], r["figure"]) for each in picture["panels"] for r in each.get("rows", ())]


def queens(ledger, night):
    for _ in range(3):
        tap_in(ledger, night, arguments.QUEENS)


def test_a_players_year_rests_on_money_hands_and_shared_notes(ledger, client):
    night = night_with(ledger, "Ann", "Bob")
    queens(ledger, night)
    record(ledger, night, "cash_out", player="Ann", amount=1400)
    record(ledger, night, "cash_out", player="Bob", amount=600)
    record(ledger, night, "note", player="Ann", text="I was bluffing")
    record(ledger, night, "note", player="Ann", text="Kings all night", shared=True)
    played(ledger, "2026-04-01", Ann=-900, Bob=300, Cy=600)

    year = year_of(client, "Ann")

    assert year[""]["panels"][0]["figure"] == "−$5"
    assert year["The nights"]["panels"][0]["figure"] == "+$4"
    # Each hand's pot of 60 cents was half hers.
    assert rows(year["Best and worst games"]) == [("Follow the Queens", "+$0.90")]
    assert rows(year["Where the money went"]) == [("Bob", "+$1"), ("Cy", "−$6")]
    assert year["Best hand"]["panels"][0]["name"] == "Three kings"
    assert [panel["text"] for panel in year["Stories"]["panels"]] == ["Kings all night"]
    assert not {"Best hand", "Stories"} & year_of(client, "Bob").keys()
    for path in ("/reports/2026/pictures?player=Ann", f"/nights/{night}/picture"):
        assert "bluffing" not in client.get(path).text
    assert client.get("/reports/2025/pictures?player=Ann").json()["pictures"] == []
    assert client.get("/reports/2026/pictures?player=Zed").status_code == 404


def test_a_tournaments_chips_are_never_pictured_as_money(ledger, client):
    tournament = Played(ledger, "Ann Bob Cy", rebuy=2000, percents=[100])
    tournament.enter(player="Bob", kind="rebuy")
    queens(ledger, tournament.id)
    tournament.out("Cy", "Bob")
    tournament.prizes()

    picture = client.get(f"/nights/{tournament.id}/picture").json()

    assert rows(picture)[:3] == [("Ann", "+$60"), ("Bob", "−$40"), ("Cy", "−$20")]
    assert [panel["kind"] for panel in picture["panels"]] == ["table", "table"]
    assert year_of(client, "Ann").keys() == {"", "Where the money went"}


def test_a_pot_left_on_the_table_is_nobodys_loss_to_anyone():
    assert taken_from("ann", [{"ann": -300, "bob": 100, "cy": -100}]) == {"bob": -75}
    assert taken_from("ann", [{"ann": -5, "bob": -5}]) == {}


def test_whom_a_player_lost_to_adds_up_to_what_they_lost():
    lost = taken_from("ann", [{"ann": -200, "dee": -100, "bob": 100, "cy": 100, "ed": 100}])
    assert sorted(lost.values()) == [-67, -67, -66]


def test_an_add_on_is_told_and_is_no_comeback(ledger, client):
    tournament = Played(ledger, "Ann Bob", add_on=1000, percents=[100])
    tournament.enter(player="Ann", kind="add-on")
    assert client.get("/settlement").json()["loose_ends"][0]["text"].startswith("The tournament")
    tournament.out("Bob")
    tournament.prizes()

    text = client.get(f"/nights/{tournament.id}/recap").json()["text"]
    assert "1st Ann +$20 (prize $50, 1 add-on)" in text
    assert ledger.report().comebacks == []


def test_a_night_that_may_be_paid_says_so_in_the_chat(ledger, client):
    night = played(ledger, Ann=1000, Bob=-600, Cy=-400)
    paths = [f"/nights/{night}/{what}" for what in ("recap", "picture")]
    assert not any("paid already" in client.get(path).text for path in paths)
    in_club(ledger, "paid", player="Bob", to="Ann", amount=600)
    assert all("may be paid already" in client.get(path).text for path in paths)


def test_players_who_tie_for_a_nights_honour_share_it(ledger):
    played(ledger, "2026-03-14", Ann=5000, Bob=-2500, Cy=-2500)
    played(ledger, "2026-04-01", Ann=2500, Dee=-2500)

    def holders():
        return {honour.title: honour.who for honour in awards(ledger.report())}

    assert holders()["Night to forget"] == "Bob, Cy and Dee"
    played(ledger, "2026-05-01", Ann=2500, Ed=-2500)
    assert (holders()["Night to remember"], holders().get("Night to forget")) == ("Ann", None)


def test_bought_in_says_when_it_leaves_nights_out(ledger, client):
    played(ledger, Ann=500, Bob=-500)
    assert "at least $" not in client.get("/reports/2026/report.html").text
    night = ledger.open_night("2026-04-01")
    record(ledger, night, "result", player="Ann", net=100)
    record(ledger, night, "result", player="Bob", net=-100)

    for form in ("report.html", "pictures"):
        said = client.get(f"/reports/2026/{form}").text
        assert "at least $200 bought in" in said
        assert "recorded on 1 of 2 nights, and 2 results have only a net" in said


def test_a_nights_picture_says_why_its_results_fall_short(ledger, client):
    night = played(ledger, Ann=300, Bob=-1000)
    record(ledger, night, "fund_in", fund="Snacks", amount=700)
    (said,) = client.get(f"/nights/{night}/picture").json()["small_print"]
    assert "$7" in said
    assert "Snacks" in said
