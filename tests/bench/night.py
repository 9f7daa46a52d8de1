"""Two gold ingots from empty hands on Normal, starting at dusk, from wooded spawns.

    python -m tests.bench.night [--held-out]

Every third wooded spawn is held out: the reflexes were developed on the others.
"""

import argparse

from tests.bench.orders import add_conditions, run_all, spawns

ORDER = "帮我挖两块金锭"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--count", type=int, default=30)
    parser.add_argument("--skip", type=int, default=0, help="leave out so many spawns first")
    add_conditions(parser, minutes=20)
    parser.set_defaults(difficulty="normal", time="dusk")
    options = parser.parse_args()
    wooded = enumerate(spawns("wooded"))
    chosen = [spawn for index, spawn in wooded if (index % 3 == 0) == options.held_out]
    run_all(options, [(ORDER, spawn) for spawn in chosen[options.skip :][: options.count]])


if __name__ == "__main__":
    main()
