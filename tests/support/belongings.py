"""Short scenarios about what the bot carries."""

from collections import Counter

from tests.support.scenarios import carried_by_bot, play

CHEST = "setblock 0 64 3 chest\ntp Owner 0 64 5 facing 0 64 3"
ALLOW = "msg Bot use this chest\n#wait"


def scene(*lines, mind=None, **options):
    return play("\n".join(lines), mind, view_distance=2, **options)


def keys(result):
    counts = Counter()
    for stack in carried_by_bot(result):
        counts[stack.key] += stack.count
    return counts
