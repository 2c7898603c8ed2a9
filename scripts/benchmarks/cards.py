"""Refereeing real hands, and ranking cards."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median

import treys

from ledger.rules.rankings import HighRanking
from ledger.values.cards import DECK
from scripts.benchmarks.bench import Bench, Row, at_least, quickest

REAL_HANDS = Path(__file__).parents[3] / "shared" / "data" / "phh"
COLD_RUNS = 21
DEALS = 20_000


def phh(_: Bench) -> Iterator[Row]:
    work = "parse, referee and pay real PHH hands, cold"
    if not any(REAL_HANDS.rglob("*.phh*")):
        yield Row(work, f"not run: there are none in {REAL_HANDS}")
        return

    def rate(whose: str) -> list[float]:
        command = [sys.executable, "-m", "scripts.benchmarks.cold", whose, str(REAL_HANDS)]
        return list(map(float, subprocess.check_output(command).split()))

    runs = [rate("ours") + rate("theirs") for _ in range(COLD_RUNS)]
    usual = list(map(median, zip(*runs, strict=True)))
    for name, (mine, peer) in {work: usual[::2], "the same, with starting up": usual[1::2]}.items():
        yield at_least(name, f"{mine:,.0f} hands/s", f"PokerKit, {peer:,.0f}/s", mine / peer, 3)


def ranking(_: Bench) -> Iterator[Row]:
    random = Random(1)
    deals = [random.sample(DECK, 7) for _ in range(DEALS)]
    with_wilds = [(deal[1 + n % 4 :], 1 + n % 4) for n, deal in enumerate(deals)]
    for_treys = [[treys.Card.new(card) for card in deal] for deal in deals]
    hands = [(deal[:2], deal[2:]) for deal in for_treys]
    score, evaluate = HighRanking().score, treys.Evaluator().evaluate
    natural, wild, peer = (
        DEALS / seconds
        for seconds in quickest(
            lambda: [score(deal) for deal in deals],
            lambda: [score(deal, wilds) for deal, wilds in with_wilds],
            lambda: [evaluate(hole, board) for hole, board in hands],
        )
    )
    yield at_least(
        "rank seven natural cards", f"{natural:,.0f}/s", f"treys, {peer:,.0f}/s", natural / peer, 1
    )
    yield at_least(
        "rank seven with 1 to 4 wilds", f"{wild:,.0f}/s", "the row above", wild / natural, 0.2
    )
