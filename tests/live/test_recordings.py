"""Recordings of the bot on independent servers, against what each server itself reported.

Beside each recording in tests/fixtures lies that report: the bot's inventory at the end, and a box
of blocks as runs of one name, x changing fastest and y slowest.

On flying-squid the bot digs three dirt. On Pumpkin it is given some materials, fells, crafts and
smelts for an iron shovel; the report is from `data get entity` and the world saved at `stop`.
That save holds state ids, so there the names of the blocks are from our own table.
"""

import json
from itertools import product

import pytest

from tests.conftest import TESTS
from tests.support.replay import replay

FIXTURES = TESTS / "fixtures"
# From 1.19 flying-squid does not tell a digger that the block is gone.
UNTOLD_DIGS = {"flying-squid-1.18.2": 0, "flying-squid-1.21.4": 3, "pumpkin-26.1": 0}


def blocks_in(box):
    x, y, z = (range(low, low + size) for low, size in zip(box["low"], box["size"], strict=True))
    names = [name for name, length in box["runs"] for _ in range(length)]
    return {(x, y, z): name for (y, z, x), name in zip(product(y, z, x), names, strict=True)}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", UNTOLD_DIGS)
def test_a_replay_in_random_pieces_ends_as_the_server_said(name, seed):
    report = json.loads((FIXTURES / f"{name}.json").read_text(encoding="utf-8"))
    [client] = replay(FIXTURES / f"{name}.gz", seed)
    assert client.world.inventory.counts() == report["inventory"]
    terrain, blocks = client.world.terrain, blocks_in(report["blocks"])
    unseen = [block for pos, block in blocks.items() if terrain.name(pos) != block]
    assert unseen == ["air"] * UNTOLD_DIGS[name]
