"""A data folder as months of play leave it."""

import os

from aiplayer.memory.kinds import StoredReview
from aiplayer.memory.scopes import learned_scope
from aiplayer.memory.store import EntryKey


def add_runs(data_dir, last):
    """Copies of run 1, up to that number."""
    files = list((data_dir / "runs" / "1").iterdir())
    for number in range(2, last + 1):
        (folder := data_dir / "runs" / str(number)).mkdir()
        for path in files:
            os.link(path, folder / path.name)


def add_reviews(mind, count):
    timeline = tuple(f"0:{n:02} at 10 64 -3, gather 3 raw iron: done" for n in range(12))
    facts = {"goal": "iron_pickaxe", "reason": "death", "cause": "slain", "timeline": timeline}
    scope = learned_scope(mind.sync.scope)
    mind.memory.write(
        {
            EntryKey(scope, "review", f"run {n} tick 0"): StoredReview(
                run=n, comparison="Like runs done: 3.", change="None.", **facts
            )
            for n in range(count)
        }
    )
