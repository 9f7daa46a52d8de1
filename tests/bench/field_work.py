"""Times harvesting, sowing and breeding on flat land, in game ticks for each plant or animal.

python -m tests.bench.field_work
"""

from loguru import logger

from tests.support.pens import PEN, herd
from tests.support.scenarios import play


def field(side, crop):
    far = 2 + side
    return f"fill 3 63 3 {far} 63 {far} farmland[moisture=7]\nfill 3 64 3 {far} 64 {far} {crop}\n"


SEEDS, WHEAT = "give Bot wheat_seeds 256\n", "give Bot wheat 64\n"
# The order, its scene, and how many it is for.
CASES = (
    *(("harvest the wheat", field(side, "wheat[age=7]"), side**2) for side in (4, 9, 18)),
    ("get 100 wheat", field(18, "wheat[age=7]"), 100),
    *(("plant these seeds", field(side, "air") + SEEDS, side**2) for side in (4, 16)),
    *(("breed the cows", PEN + herd("cow", size) + WHEAT, size) for size in (4, 24)),
)


def main():
    logger.remove()
    for order, scene, count in CASES:
        played = play(f"gamerule randomTickSpeed 0\n{scene}msg Bot {order}", None, view_distance=4)
        ticks = played["orders"][0]["ticks"]
        figures = f"{count:4} in {ticks:5} ticks, {ticks / count:5.1f} each"
        print(order.ljust(18), figures, played["outcome"], *played["violations"][:1], flush=True)


if __name__ == "__main__":
    main()
