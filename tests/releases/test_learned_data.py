"""What is learned from the game's `generated` folders, against the bundle and the game's files."""

import json

import pytest

from aiplayer.releases import game_data
from aiplayer_protocol.codec import Direction, State, codec
from aiplayer_protocol.errors import ProtocolError
from aiplayer_protocol.versions import by_name
from aiplayer_world.gamedata import Drop, load
from tests.support.learned import generated, learned
from tests.support.vanilla import Vanilla, mean_yield, recipe_faults


@pytest.fixture
def relearned(shared):
    """26.2, with the built-in one set aside."""
    assert learned(shared, "26.2").base.name == "26.1"
    return game_data(learned(shared, "26.2"))


@pytest.fixture
def newest(shared):
    return game_data(learned(shared, "26.3"))


def read(path):
    return json.loads(path.read_text(encoding="utf-8").replace("minecraft:", ""))


def states(block):
    return block.name, block.min_state, block.max_state, block.default_state, block.properties


def test_learned_and_built_in_ids_agree(relearned):
    built_in = load(776)
    assert list(map(states, relearned.blocks.types)) == list(map(states, built_in.blocks.types))
    assert relearned.items.types == built_in.items.types
    assert [(e.id, e.name) for e in relearned.entities.types.values()] == [
        (e.id, e.name) for e in built_in.entities.types.values()
    ]
    for table in ("menus", "effects", "block_tags", "item_tags"):
        assert getattr(relearned, table) == getattr(built_in, table)


def test_learned_and_built_in_packets_agree(shared):
    ours, built_in = learned(shared, "26.2").schema(), by_name("26.2").schema()
    for schema in (ours, built_in):
        del schema["types"]["command_node"]  # minecraft-data has its own names for two arguments
    assert ours == built_in


def test_learned_recipes_are_the_games(relearned, shared):
    faults, compared = recipe_faults(relearned, Vanilla(shared, "26.2"))
    assert (faults, compared > 1000) == ([], True)


def test_known_blocks_and_those_with_kin_have_the_games_shape_hardness_and_drops(relearned):
    built_in, unlike = load(776), set()
    for block in built_in.blocks.types:
        ours = relearned.blocks.by_name[block.name]
        span = range(block.min_state, block.max_state + 1)
        if any(set(relearned.blocks.boxes(s)) != set(built_in.blocks.boxes(s)) for s in span):
            unlike.add((block.name, "shape"))
        if relearned.drops[block.name] != built_in.drops[block.name]:
            unlike.add((block.name, "drops"))
        if block.name in load(775).blocks.by_name:
            assert ours == block
    without_kin = {block.name for block in relearned.blocks.types if block.hardness < 0}
    assert {(name, what) for name, what in unlike if name not in without_kin} == set()


def test_a_block_with_no_kin_is_solid_and_cannot_be_dug(relearned):
    blocks = relearned.blocks
    assert blocks.boxes(blocks.state("cinnabar")) == ((0, 0, 0, 1, 1, 1),)
    assert (blocks.by_name["cinnabar"].hardness, relearned.drops["cinnabar"]) == (-1, ())


def test_every_state_of_26_3_has_the_games_id(newest, shared):
    for name, block in read(generated(shared, "26.3") / "reports/blocks.json").items():
        for state in block["states"]:
            assert newest.blocks.state(name, **state.get("properties", {})) == state["id"]


def test_poplar_takes_after_other_wood(newest):
    blocks = newest.blocks
    assert blocks.by_name["poplar_log"].hardness == 2
    assert newest.tool_speed("iron_axe", "poplar_log") == 6
    assert newest.drops["poplar_log"] == (Drop("poplar_log"),)
    assert newest.drops["poplar_wall_sign"] == (Drop("poplar_sign"),)
    assert newest.items.by_name["poplar_planks"].fuel_ticks == 300
    assert newest.items.by_name["poplar_door"].display_name == "Poplar Door"
    leaves = mean_yield(newest.drops["red_poplar_leaves"], {})
    assert leaves == pytest.approx({"poplar_sapling": 0.05, "stick": 0.03})
    for shape in ({"open": "true"}, {"facing": "east"}):
        door, oak = (blocks.state(f"{wood}_door", **shape) for wood in ("poplar", "oak"))
        assert blocks.boxes(door) == blocks.boxes(oak)


def test_a_new_plant_is_no_obstacle_and_a_slab_is_as_hard_as_its_stuff(newest):
    assert newest.blocks.boxes(newest.blocks.state("red_shrub")) == ()
    assert newest.blocks.by_name["red_wool_slab"].hardness == 0.8
    assert newest.can_harvest(None, "red_wool_slab")
    assert not newest.can_harvest(None, "red_concrete_slab")


def test_26_3_cooks_as_fast_as_before(newest):
    ticks = {
        (r.kind, r.ticks)
        for item in ("iron_ingot", "cooked_beef")
        for r in newest.recipes_for(item)
    }
    cooking = {("smelting", 200), ("blasting", 100), ("smoking", 100), ("campfire", 600)}
    assert {pair for pair in ticks if pair[1]} == cooking


def test_26_3_has_the_games_packet_ids(shared):
    packets = codec(learned(shared, "26.3"))
    assert packets.encode(State.PLAY, Direction.TO_SERVER, "arm_animation", {}) == b"\x2e"
    ids = read(generated(shared, "26.3") / "reports/packets.json")
    for state, theirs, ours in [
        (State.PLAY, "set_health", "update_health"),
        (State.PLAY, "system_chat", "system_chat"),
        (State.PLAY, "post_effects", None),
        (State.CONFIGURATION, "update_tags", "tags"),
    ]:
        number = ids[state]["clientbound"][theirs]["protocol_id"]
        assert packets.name(state, Direction.TO_CLIENT, number) == ours


def test_26_3_reads_moved_components_and_stops_at_unknown_ones(shared):
    packets = codec(learned(shared, "26.3"))
    kinds = read(generated(shared, "26.3") / "reports/registries.json")["data_component_type"]
    head = packets.encode(
        State.PLAY, Direction.TO_CLIENT, "set_cursor_item", {"contents": {"itemCount": 0}}
    )[:-1]

    def stack_with(component, value):
        stack = bytes([1, 1, 1, 0, kinds["entries"][component]["protocol_id"]]) + value
        return packets.decode(State.PLAY, Direction.TO_CLIENT, head + stack)[1]["contents"]

    assert stack_with("map_id", b"\7")["components"] == [{"type": "map_id", "data": 7}]
    with pytest.raises(ProtocolError, match="unknown kind"):
        stack_with("block_transformer", b"\7")
