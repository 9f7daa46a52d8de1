"""Times the maps during an order on generated land.

python -m tests.bench.maps
"""

import statistics
import time
from collections import defaultdict

from loguru import logger

from aiplayer.cli.options import open_land
from aiplayer.maps import render
from aiplayer.maps.colours import block_colours
from aiplayer.releases import game_data
from aiplayer.sandbox.server import Sandbox
from aiplayer.skills.tuning import Tuning
from aiplayer_protocol.versions import DEFAULT
from tests.support.rehearsals import Rehearsal


def main():
    logger.remove()
    bot = Rehearsal(Sandbox(DEFAULT, open_land(game_data(DEFAULT), None, None)), Tuning())
    bot.whisper("make me an iron pickaxe")
    block_colours(bot.agent.data)  # the panel loads these in another thread
    spent = defaultdict(list)
    while bot.advance(12_000):
        for survey in (render.survey_above, render.survey_cut) * (bot.ticks % 20 == 0):
            began = time.process_time()
            sheet = survey(bot.agent.actor, bot.agent.task)
            copied = time.process_time()
            sheet.png()
            spent[survey.__name__, "copy"].append(1000 * (copied - began))
            spent[survey.__name__, "draw"].append(1000 * (time.process_time() - copied))
    for name, (first, *rest) in spent.items():
        median = statistics.median(rest)
        print(*name, f"first {first:.1f} ms, median {median:.1f}, most {max(rest):.1f}")


if __name__ == "__main__":
    main()
