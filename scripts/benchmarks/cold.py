"""One pass over PHH files in a new process, by us or by PokerKit.

Prints its hands for each second of processor time: in the pass, and since the process began.
"""

import gc
import sys
import time
import warnings
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

Pass = Callable[[Mapping[Path, str]], int]


def ours() -> Pass:
    from replays.phh import read_phh

    return lambda files: len(
        [h.finishing_stacks for text in files.values() for h in read_phh(text)]
    )


def theirs() -> Pass:
    from pokerkit import HandHistory

    def replay(files: Mapping[Path, str]) -> int:
        count = 0
        for path, text in files.items():
            many = path.suffix == ".phhs"
            for hand in HandHistory.loads_all(text) if many else [HandHistory.loads(text)]:
                count += 1
                with suppress(ValueError):
                    deque(hand, maxlen=0)
        return count

    return replay


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    one_pass = {"ours": ours, "theirs": theirs}[sys.argv[1]]()
    texts = {path: path.read_text("utf-8") for path in sorted(Path(sys.argv[2]).rglob("*.phh*"))}
    gc.collect()  # Or the pass would be charged for what importing left behind.
    began = time.process_time()
    hands = one_pass(texts)
    print(hands / (time.process_time() - began), hands / time.process_time())
