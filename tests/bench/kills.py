"""SIGKILL at seeded moments: python -m tests.bench.kills [KILLS] [SEED]"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from aiplayer.cli.reactor import run_reactor
from tests.support.kills import kill_again_and_again


def main(kills=50, seed=1):
    with TemporaryDirectory() as folder:
        checked = run_reactor(lambda _: kill_again_and_again(Path(folder), kills, seed))
    print(
        f"{kills} kills: started again each time; the order resumed {checked['resumed']} times, "
        f"{checked['runs']} runs marked interrupted, {checked['places']} promised places kept."
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
