"""Times orders about the stores, small and large: game time, and the bot's longest tick."""

import argparse
import gc
import random
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from loguru import logger

from tests.bench.bases import Stopwatch
from tests.support.rehearsals import mind_in
from tests.support.scenarios import play
from tests.support.storerooms import random_stack

# Two aisles with chests three high on both sides, the nearest first.
SHELVES = [(x, y, z) for x in range(2, 7) for z in (2, -2, 6, -6) for y in (64, 65, 66)]


def chests(contents):
    lines = []
    for (x, y, z), stacks in zip(SHELVES, contents, strict=False):
        lines.append(f"setblock {x} {y} {z} chest[facing={'north' if z > 0 else 'south'}]")
        for slot, stack in enumerate(stacks):
            lines.append(f"item replace block {x} {y} {z} container.{slot} with {stack}")
        lines.append(f"msg Bot use the chest at {x} {y} {z}\n#wait 2")
    return "\n".join(lines)


def cluttered(count, chance):
    return chests([random_stack(chance) for _ in range(18)] for _ in range(count))


def smeltery(ore, _):
    """At home, with one furnace and the stone for more. The bot has no pickaxe."""
    stacks = [f"raw_iron {min(64, ore - n)}" for n in range(0, ore, 64)]
    kit = "setblock -2 64 2 furnace\nsetblock -3 64 2 crafting_table\n"
    return (
        kit
        + "msg Bot this is home\n"
        + chests([stacks, ["coal 64"] * 3 + ["cobblestone 64"] * 4 + ["oak_log 4"]])
    )


CASES = {
    "count": ("how much iron do we have", cluttered, (2, 60)),
    "sort": ("sort the chests", cluttered, (2, 60)),
    "fetch": ("get 3 diamonds", cluttered, (2, 60)),
    "smelt": ("smelt the iron in the chest", smeltery, (5, 1000)),
}


def trial(order, scene):
    """The result, the game's ticks, and the bot's longest tick in seconds of CPU."""
    with tempfile.TemporaryDirectory() as folder, closing(mind_in(Path(folder))) as mind:
        staged, watch = play(scene, mind, view_distance=4), Stopwatch()
        staged.rehearsal.let_it_speak()
        gc.freeze()  # as the product does once it has loaded
        watch(staged.rehearsal)
        played = staged.then(f"msg Bot {order}", minutes=240)
        return played, played["orders"][0]["ticks"], watch.longest


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=list(CASES), help=", ".join(CASES))
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    logger.remove()
    outcomes = Counter()
    for name in options.cases:
        order, scene, sizes = CASES[name]
        for size in sizes:
            played, ticks, longest = trial(order, scene(size, random.Random(options.seed)))
            outcomes[played["outcome"]] += 1
            print(f"{name} {size}: {ticks / 20:.1f} s, longest tick {1000 * longest:.0f} ms")
            print(f"  {played.heard[-1]}", flush=True)
    return set(outcomes) != {"done"}


if __name__ == "__main__":
    raise SystemExit(main())
