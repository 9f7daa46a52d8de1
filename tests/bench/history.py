"""The longest tick, in CPU time, of a bot with 10,000 runs and as many reviews behind it.

python -m tests.bench.history
"""

import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from loguru import logger

from aiplayer.panel.history import History
from tests.support.histories import add_reviews, add_runs
from tests.support.rehearsals import DrawnRehearsal, mind_in

MANY = 10_000
TICK_MS = 50


def cpu_ms(work):
    began = time.thread_time()
    work()
    return 1000 * (time.thread_time() - began)


def measure(folder):
    with closing(mind_in(folder)) as first:
        bot = DrawnRehearsal(mind=first, margin=16, give={"dirt": 9}, animals=False)
        bot.order("a dirt")
    add_runs(folder, MANY - 1)
    with closing(mind_in(folder, runs_mb=20)) as mind:
        bot.restart(mind)
        add_reviews(mind, MANY)

        def longest(ticks):
            """The sandbox's share of a tick is in it too."""
            return max(cpu_ms(bot.tick) for _ in range(ticks))

        for words in ("a dirt", "why did it fail?", "memory", "memory reviews"):
            bot.whisper(words)
            yield words, longest(80)
        yield "the panel's history", cpu_ms(lambda: History(mind).summary("en"))
        bot.whisper("a dirt")
        bot.run(5)
        bot.sandbox.kill(bot.name)
        yield "a death", longest(80)
        yield "pruning", longest(1200)


if __name__ == "__main__":
    logger.remove()
    with tempfile.TemporaryDirectory() as scratch:
        times = dict(measure(Path(scratch)))
    for what, ms in times.items():
        print(f"{what:22}{ms:5.0f} ms")
    sys.exit(max(times.values()) > TICK_MS)
