"""`aiplayer join` on `aiplayer sandbox`, in real time: python -m tests.bench.live [ORDER] [SEED]"""

import sys
from tempfile import TemporaryDirectory

from aiplayer.cli.reactor import run_reactor
from tests.support.processes import aiplayer

MINUTES = 20


async def play(order="make a stone pickaxe", seed=0):
    with (
        TemporaryDirectory() as folder,
        aiplayer("sandbox", "--strict", "--port", 0, "--seed", seed, folder=folder) as sandbox,
    ):
        address = (await sandbox.says(r"127\.0\.0\.1:\d+"))[0]
        flags = "--do", order, "--minutes", MINUTES, "--json"
        with aiplayer("join", address, *flags, folder=folder, on_line=print) as bot:
            return await bot.status(60 * (MINUTES + 1))


if __name__ == "__main__":
    sys.exit(run_reactor(lambda _: play(*sys.argv[1:])))
