"""The blocks that plans count on are ones that the protection of builds takes for wild."""

import pytest

from aiplayer.capabilities.mining.sources import Digging
from aiplayer_pathfinding.protection.signs import signs
from aiplayer_world.gamedata import load


@pytest.mark.parametrize("protocol", [758, 769, 775])
def test_no_block_that_is_dug_for_its_drop_counts_as_built(protocol):
    data = load(protocol)
    dug, made = {offer.origin for offer in Digging().offers(data)}, signs(data).made
    assert {"stone", "oak_log", "poppy"} <= dug
    assert [block for block in sorted(dug) if made[data.blocks.mask([block])].all()] == []
