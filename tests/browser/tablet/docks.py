"""Takes a table through every kind of dock, and stops at each."""

LONG_NAMES = (
    "Christopher Adams",
    "Christopher Baker",
    "Maximiliana",
    "Bartholomew",
    "Anne-Marie",
    "Konstantinos",
    "Wilhelmina",
    "Oluwaseun",
    "Guadalupe",
)


def docks(table, ledger, players):
    """Scenes are set through the ledger, which is quicker than tapping, and the page follows."""
    first, second, *_ = players

    def record(kind, **fields):
        ledger.record(table.night, {"type": kind, **fields})

    def start(game, depth, prompt, dealt_in=players):
        record("start", game=game, depth=depth, players=dealt_in, dealer=dealt_in[-1])
        table.prompts(prompt)

    def two_hands_of_stud(game):
        start(game, "showdown", "Who stayed", players[:7])
        record("stayed", players=[first, second])
        record("show", player=first, cards=["As", "Ad", "2c", "7h", "6d", "Js", "4c"])
        record("show", player=second, cards=["Ks", "Kd", "Kc", "3h", "8d", "Qs", "9c"])

    yield "picker"
    table.tap("Menu")
    yield "menu"
    table.tap("Close")

    start("jackdaw", "full", "card")
    table.cards("Kh")
    yield "auction"
    table.tap("Bid by bid")
    yield "bids"
    table.tap("Winner and price", first, "$0.10")
    table.cards("7c 9d 2s")
    yield "cards"
    for player, card in zip(players[4:], ("Jd", "Tc", "5h", "8s", "4d"), strict=False):
        record("deal", player=player, cards=[card])
    table.act(first, "Bet $0.25")
    yield "turn by turn"
    table.tap("Whole round")
    yield "whole round"
    table.tap("Turn by turn", "Rest call", "Skip…", "Skip to the showdown")
    record("void")

    start("baseball", "bets", "Tap who folded")
    yield "bets alone"
    record("void")

    start("five-draw", "showdown", "Who stayed")
    table.tap(first, second)
    yield "who stayed"
    record("stayed", players=players)
    table.cards("Kh Kd Kc")
    yield "showdown"
    record("void")

    table.page.evaluate("localStorage['pokerlog.extras'] = JSON.stringify({runs: true})")
    start("iron-cross", "showdown", "Who stayed", players[:5])
    record("stayed", players=[first, second])
    table.prompts("Show")
    yield "showdown with a board, at a table that runs it twice"
    record("void")

    two_hands_of_stud("follow-the-queens")
    table.expect(".ranks").to_be_visible()
    yield "wild rank"
    record("void")

    two_hands_of_stud("seven-stud-high-low")
    table.expect(".pot-pad").to_be_visible()
    yield "pot pad"
    table.tap("$18…", "$18.35")
    yield "verdict"
    table.touch(".confirm")

    start("five-draw", "result", "Who won")
    table.tap(first, "$13…")
    yield "result"
    table.tap("$13.45", "Hands", "Argue it", first, second, "Enter their cards")
    table.cards("Qh Qd 9c 5s 3d Kh Kd")
    yield "arguing"
    table.cards("7c 4s 2d")
    table.prompts("by the cards")
    yield "argued"
