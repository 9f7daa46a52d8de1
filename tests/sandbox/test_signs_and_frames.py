"""Signs, item frames and saved containers: the sandbox has them, and clients can read them."""

import numpy as np
import pytest
import pytest_twisted

from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.server import SPOKEN, Sandbox
from aiplayer_protocol import nbt
from aiplayer_protocol.versions import by_name
from aiplayer_world.gamedata import load
from aiplayer_world.geometry import Face
from tests.support import mineflayer, saves
from tests.support.scenarios import play, run, staged

SCENE = """\
fill 0 64 3 4 64 3 stone
setblock 0 64 2 oak_wall_sign[facing=north]{front_text:{messages:['"Iron"',{text:"铁"},"",""]}}
setblock 2 64 2 oak_wall_sign[facing=north]
summon item_frame 4 64 2 {Facing:2b,Item:{id:"diamond"}}
"""
LATER = """data merge block 2 64 2 {Text1:'{"text":"[Private]"}'}"""


@pytest.mark.parametrize("version", SPOKEN)
def test_the_bot_reads_them(version):
    played = play(f"{SCENE}#wait 1\n{LATER}\n#wait 1", None, version=version, view_distance=2)
    world = played.rehearsal.agent.world
    assert world.signs == {(0, 64, 2): ("Iron", "铁"), (2, 64, 2): ("[Private]",)}
    [frame] = (each for each in world.entities.values() if each.kind == "item_frame")
    assert (frame.position, frame.facing, frame.item.item) == ((4, 64, 2), Face.NORTH, "diamond")


@pytest.mark.peer
@pytest.mark.parametrize("name", SPOKEN)
@pytest_twisted.ensureDeferred
async def test_mineflayer_reads_them(node, name):
    def direct(sandbox):
        if sandbox.level.ticks % 30 == 0:
            run(sandbox, LATER)

    seen = await mineflayer.play(
        node, "mineflayer_reads.js", staged(SCENE, name, view_distance=2), direct
    )
    assert seen == {"signs": ["Iron\n铁", "[Private]"], "frame": ["diamond", 4, 64, 2]}


def test_they_fall_with_their_wall():
    sandbox = staged(SCENE)
    run(sandbox, "setblock 0 64 3 air destroy\nsetblock 4 64 3 air destroy")
    for _ in range(3):
        sandbox.tick()
    lying = {drop.stack.item for drop in sandbox.level.drops.items.values()}
    assert lying == {"cobblestone", "oak_sign", "item_frame", "diamond"}
    assert not sandbox.level.displays.frames and (0, 64, 2) not in sandbox.level.displays.signs


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ('setblock 0 64 0 oak_sign{front_text:{messages:["a","b","c","d","e"]}}', "4 lines"),
        ("summon item_frame 0 64 0 {Facing:6}", "Facing must be a whole number from 0 to 5"),
        ("data merge block 0 64 0 {Lock:a}", "only a sign can be changed"),
        ("data merge block 0 63 0 {Text1:a}", "is grass_block, and no sign"),
    ],
)
def test_a_wrong_command_names_its_fault(line, error):
    with pytest.raises(Exception, match=error):
        staged(line)


OLD_PICKAXE = {
    "Count": nbt.Byte(1),
    "tag": {
        "Damage": 9,
        "HideFlags": 1,
        "display": {"Name": '{"text":"Old Faithful"}', "color": 5},
        "Enchantments": [{"id": "minecraft:efficiency", "lvl": nbt.Short(5)}],
    },
}
NEW_PICKAXE = {
    "count": 1,
    "components": {
        "minecraft:damage": 9,
        "minecraft:custom_data": {"marks": np.array([1, 2], np.int32)},
        "minecraft:custom_name": "Old Faithful",
        "minecraft:enchantments": {"minecraft:efficiency": 5},
    },
}


@pytest.mark.parametrize("pickaxe", [OLD_PICKAXE, NEW_PICKAXE])
def test_a_saved_world_brings_its_chests_signs_and_frames(tmp_path, pickaxe):
    items = [
        {"Slot": nbt.Byte(0), "id": "minecraft:iron_pickaxe", **pickaxe},
        {"Slot": nbt.Byte(1), "id": "some_mod:gizmo", "count": 3},
        {"Slot": nbt.Byte(26), "id": "minecraft:coal", "count": 40},
    ]
    block_entities = [
        {"id": "minecraft:chest", "x": 0, "y": 0, "z": 0, "Items": items},
        {"id": "minecraft:sign", "x": 1, "y": 0, "z": 0, "front_text": {"messages": ["Tools"]}},
    ]
    names = ["air", "chest", "oak_sign"]
    sections = [saves.section(-1, ["stone"]), saves.section(0, names, [1, 2] + [0] * 4094)]
    chunk = {"Status": "minecraft:full", "sections": sections, "block_entities": block_entities}
    frame = {"id": "minecraft:item_frame", "Pos": [0.5, 0.5, 1.03], "Facing": nbt.Byte(3)}
    entities = {"Entities": [frame | {"Item": items[2]}]}
    for folder, root in (("region", chunk), ("entities", entities)):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "r.0.0.mca").write_bytes(saves.region({(0, 0): nbt.dumps(root)}))
    level = Sandbox(by_name("26.1"), AnvilLand(tmp_path, load(775))).level
    held = {n: slot.stack for n, slot in enumerate(level.containers.slots((0, 0, 0))) if slot.stack}
    assert {n: (stack.key, stack.count) for n, stack in held.items()} == {
        0: ('iron_pickaxe[enchantments={efficiency:5},damage=9,custom_name="Old Faithful"]', 1),
        26: ("coal", 40),
    }
    assert level.displays.signs == {(1, 0, 0): (("Tools",), ())}
    [hung] = level.displays.frames.values()
    assert (hung.pos, hung.facing, hung.item.item) == ((0, 0, 1), Face.SOUTH, "coal")
