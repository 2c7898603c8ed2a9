"""A night and its settling up on two devices, with every tap doubled and writes being lost.

The test keeps its own books of what was meant, and the ledger must end on exactly that.
"""

from collections import Counter
from random import Random

import pytest

from tests.browser.money.faults import losing
from tests.browser.tablet.recorder import Recorder
from tests.ledger.money.club import nets, plan

PLAYERS = ("Ann", "Bob", "Cy", "Di")
_CLEAR = """() => {
  for (const said of document.querySelectorAll(".toast, [role=alert]")) said.textContent = "";
}"""


class Clumsy(Recorder):
    def __init__(self, page, random):
        super().__init__(page, 1)
        self.random = random

    def twice(self, selector, name=None):
        self.double_tap(selector, name, apart=self.random.uniform(0.12, 0.3))

    def press(self, *names):
        for name in names:
            self.twice("button", name)

    def until(self, done, selector, name=None):
        """Taps again whenever the page says that the server could not be reached."""
        while True:
            self.page.evaluate(_CLEAR)
            self.twice(selector, name)
            lost = self.page.get_by_text("nothing will be recorded twice")
            lost.or_(done).first.wait_for(state="attached")
            if done.count():
                return

    def sees(self, ledger):
        self.settle()
        bank = ledger.night(1).players
        for seat in (seat for seat in bank if seat.net is None):
            self.expect(f'[data-seat="{seat.name}"]').to_contain_text(f"${seat.stack // 100}")


@pytest.mark.parametrize("seed", [1, 2])
def test_the_money_is_what_was_meant(new_page, site, ledger, seed):
    random, network = Random(seed), Random(-seed)

    def fate():
        return network.choices(["answer", "request", ""], [3, 1, 6])[0]

    devices = one, other = [Clumsy(losing(new_page(), fate), random) for _ in range(2)]
    one.page.goto(site.url)
    one.twice("button.start")
    one.page.get_by_label("Add names").fill(", ".join(PLAYERS))
    one.until(one.page.locator("main[data-settled]"), "button", "Start the night")
    other.page.goto(f"{site.url}/night?id=1")
    bought = Counter(dict.fromkeys(PLAYERS, 1000))

    for turn in range(4):
        player = random.choice(PLAYERS)
        # Every other time both reach for the same rebuy, and the slower is told.
        first, *slower = random.sample(devices, 1 + turn % 2)
        for device in (first, *slower):
            device.sees(ledger)
            device.twice(f'[data-seat="{player}"]')
        for device in (first, *slower):
            device.press("Rebuy $10")
            device.settle()
        bought[player] += 1000
        for device in slower:
            device.twice(".refused")
            device.press("Keep only the ledger's")
        if turn == 2:
            first.twice(".undo")
            first.settle()
            bought[player] -= 1000

    cuts = [0, *sorted(random.sample(range(1, bought.total() // 100), 3)), bought.total() // 100]
    counts = {player: cuts[at + 1] - cuts[at] for at, player in enumerate(PLAYERS)}
    for device in devices:
        device.sees(ledger)
        device.press("Bank")
    for done, (player, dollars) in enumerate((counts | {"Ann": counts["Ann"] + 5}).items()):
        device = random.choice(devices)
        # The other device's last cash-out moves the buttons when it arrives.
        device.expect('dialog [aria-label^="Cash out "]').to_have_count(len(counts) - done)
        device.press(f"Cash out {player}")
        device.key(str(dollars))
        device.press("Cash out")
        device.settle()
    other.expect(".balance").to_contain_text("$5 short")
    other.press("Ann", "Cash out", f"A recount: the ${counts['Ann'] + 5} was wrong")
    other.key(str(counts["Ann"]))
    other.press("Cash out")
    one.expect(".balance").to_contain_text("The bank balances")
    one.press("Close the night")
    one.settle()
    meant = {player: 100 * counts[player] - bought[player] for player in PLAYERS}
    assert nets(ledger) == meant

    one.page.goto(f"{site.url}/settle")
    for left in reversed(range(len(plan(ledger)))):
        one.expect(".payments li:not(.paid)").to_have_count(left + 1)
        fewer = f"ul.payments:not(:has(li:nth-child({left + 1} of :not(.paid))))"
        one.until(one.page.locator(fewer), ".payments button", "Paid")

    received = Counter()
    for made in ledger.settle().paid:
        received[made["to"]] += made["amount"]
        received[made["from"]] -= made["amount"]
    assert {player: received[player] for player in PLAYERS} == meant
    assert (len(ledger.nights()), plan(ledger)) == (1, {})
    assert ledger.verify().ok
