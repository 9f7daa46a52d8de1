"""Recordings of the bot on independent servers, against what each server itself reported.

Beside each recording in tests/fixtures lies that report: the bot's inventory at the end, and a box
of blocks as runs of one name, x changing fastest and y slowest.

On flying-squid the bot digs three dirt. On Pumpkin it is given some materials, fells, crafts and
smelts for an iron shovel; the report is from `data get entity` and the world saved at `stop`.
That save holds state ids, so there the names of the blocks are from our own table.
On Minestom it runs the errands of tests/support/minestom.py.
"""

import json

import pytest

from tests.conftest import TESTS
from tests.support.replay import blocks_in, replay

FIXTURES = TESTS / "fixtures"
# From 1.19 flying-squid does not tell a digger that the block is gone.
UNTOLD_DIGS = {
    "flying-squid-1.18.2": 0,
    "flying-squid-1.21.4": 3,
    "pumpkin-26.1": 0,
    "minestom-26.2": 0,
}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", UNTOLD_DIGS)
def test_a_replay_in_random_pieces_ends_as_the_server_said(name, seed):
    report = json.loads((FIXTURES / f"{name}.json").read_text(encoding="utf-8"))
    [client] = replay(FIXTURES / f"{name}.gz", seed)
    assert client.world.inventory.counts() == report["inventory"]
    terrain, blocks = client.world.terrain, blocks_in(report["blocks"])
    unseen = [block for pos, block in blocks.items() if terrain.name(pos) != block]
    assert unseen == ["air"] * UNTOLD_DIGS[name]


def test_what_26_2_lays_out_anew_is_read_as_minestom_was_told_to_write_it():
    """The values are those of tests/peers/minestom/Novelties.java."""
    frames = []
    replay(FIXTURES / "minestom-26.2.gz", tap=frames.append)

    def read(name):
        return [frame.fields() for frame in frames if frame.name == name]

    [team] = read("teams")
    assert (team["prefix"]["text"], team["suffix"]["text"]) == ("[", "]")
    assert (team["formatting"], team["flags"]) == (6, 1)  # gold, and friendly fire
    particles = [fields["particle"]["type"] for fields in read("world_particles")]
    assert particles == ["geyser", "geyser_base", "geyser_poof", "geyser_plume"]
    slots = [fields["contents"] for fields in read("set_player_inventory")]
    components = {part["type"] for slot in slots for part in slot.get("components", ())}
    assert components == {"sulfur_cube_content"}
