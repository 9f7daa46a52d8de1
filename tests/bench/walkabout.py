"""One whole bot walks 5,000 blocks over new land, then changes dimension 50 times.

    python -m tests.bench.walkabout

The exit status is 1 if it falls short, or its objects grow to over 1.25 times their early peak.
"""

import argparse
import tempfile
from contextlib import closing
from pathlib import Path

from loguru import logger

from aiplayer.releases import game_data
from aiplayer.sandbox.land.generated import GeneratedLand
from aiplayer_protocol.versions import DEFAULT
from tests.bench.soak.judge import MOST_GROWTH
from tests.support.portals import change_dimension
from tests.support.rehearsals import MINUTE, DrawnRehearsal, mind_in
from tests.support.scales import weights

STRETCH = 500  # blocks


def stages(bot, options):
    x, _, z = map(int, bot.report.position)
    for blocks in range(STRETCH, options.blocks + 1, STRETCH):
        task = bot.order(f"go to {x + blocks} ~ {z}", 10 * MINUTE)
        if task.outcome != "done":
            raise SystemExit(task.message)
        yield f"{blocks} blocks"
    for changes in range(1, options.changes + 1):
        change_dimension(bot)
        if changes % 10 == 0:
            bot.run(200)  # for all the chunks to come
            yield f"{changes} changes"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--blocks", type=int, default=5000)
    parser.add_argument("--changes", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--view-distance", type=int, default=8)
    options = parser.parse_args()
    logger.remove()
    land, sizes = GeneratedLand(options.seed, game_data(DEFAULT)), []
    with tempfile.TemporaryDirectory() as folder, closing(mind_in(Path(folder))) as mind:
        bot = DrawnRehearsal(land=land, mind=mind, view_distance=options.view_distance)
        for stage in stages(bot, options):
            weighing = weights(mind, bot.sandbox, Path(folder))
            sizes.append(weighing.bot)
            print(f"{stage:12}{weighing}", flush=True)
    early, late = max(sizes[:3]), max(sizes[-3:])
    if late > MOST_GROWTH * early:
        raise SystemExit(f"The bot grew from {early:.1f} MB to {late:.1f}.")


if __name__ == "__main__":
    main()
