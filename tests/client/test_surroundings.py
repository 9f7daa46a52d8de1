"""Blocks, entities, effects and the server's own tables."""

import random
from uuid import UUID

import pytest

from aiplayer_protocol.codec import Direction, State
from aiplayer_world.inventory import Stack
from tests.support.packets import Sampler, packets_of
from tests.support.scripted import BOT_ID, OWNER, Scripted

GENERATIONS = ["1.18.2", "1.19.2", "1.20.1", "1.20.6", "1.21.4", "26.1"]


@pytest.mark.parametrize("version", GENERATIONS)
def test_blocks_change_and_chunks_unload(version):
    server = Scripted(version).join()
    terrain, gold = server.world.terrain, server.data.blocks.state("gold_ore")
    server.chunk(-1, 2)
    server.send("block_change", location={"x": -3, "y": 63, "z": 40}, type=0)
    server.send(
        "multi_block_change",
        chunkCoordinates={"x": -1, "y": -2, "z": 2},
        records=[gold << 12 | 0x123, 500_000 << 12],
        notTrustEdges=False,
        suppressLightUpdates=False,
    )
    places = [(-3, 62, 40), (-3, 63, 40), (-15, -29, 34), (-16, -32, 32)]
    assert [terrain.name(pos) for pos in places] == ["stone", "air", "gold_ore", "unloaded"]
    server.send("unload_chunk", chunkX=-1, chunkZ=2)
    assert not terrain.loaded(-3, 40)


def test_the_answer_to_a_dig_holds_the_block_in_1_18():
    server = Scripted("1.18.2").join()
    location = {"x": 1, "y": 63, "z": 1}
    server.send("acknowledge_player_digging", location=location, block=0, status=2, successful=True)
    assert server.world.terrain.name((1, 63, 1)) == "air"


@pytest.mark.parametrize("version", GENERATIONS)
def test_a_drop_appears_moves_and_is_collected(version):
    server = Scripted(version).join()
    events, told = server.client.events, []
    events.collected.append(lambda entity, collector: told.append((entity.item, collector)))
    events.entity_gone.append(lambda entity: told.append(entity.id))
    server.spawn(20, "item", (3.5, 64.25, 2.5), velocity=(0.1, 0.2, 0))
    kind = "item_stack" if server.version.number >= 762 else 6
    entry = {"key": 8, "type": kind, "value": server.slot("raw_gold", 2)}
    server.send("entity_metadata", entityId=20, metadata=[entry])
    server.send("rel_entity_move", entityId=20, dX=2048, dY=-1024, dZ=0, onGround=True)
    [drop] = server.world.drops()
    assert (drop.origin, drop.position, drop.born) == ((3.5, 64.25, 2.5), (4, 64, 2.5), 3)
    assert drop.velocity == pytest.approx((0.1, 0.2, 0), abs=1e-3)

    server.send("collect", collectedEntityId=20, collectorEntityId=BOT_ID, pickupItemCount=0)
    server.send("entity_destroy", entityIds=[20, 21])
    assert (told, server.world.drops()) == ([(Stack("raw_gold", 2), BOT_ID), 20], [])


@pytest.mark.parametrize(("version", "yaw"), [("1.18.2", 64), ("1.21.1", 64), ("26.1", 90)])
def test_a_player_is_found_by_name_and_followed(version, yaw):
    server = Scripted(version).join()
    server.spawn(30, "player", uuid=OWNER)
    place = {"x": 1, "y": 70, "z": 2, "dx": 0, "dy": 0, "dz": 0, "yaw": yaw, "pitch": 0}
    server.send("entity_teleport", entityId=30, **place, flags=0, onGround=True)
    owner = server.world.player("owner")
    assert (owner.name, owner.position, owner.yaw) == ("Owner", (1, 70, 2), 90)
    if version == "1.18.2":
        server.send("player_info", action="remove_player", data=[{"uuid": OWNER}])
    else:
        server.send("player_remove", players=[OWNER])
    assert list(server.world.players.values()) == ["Stranger"]


def test_only_what_can_be_hit_is_attacked():
    server = Scripted().join()
    server.spawn(20, "item")
    server.spawn(21, "cow")
    for target in (20, 21, 22, BOT_ID):
        server.client.body.attack(target)
    assert server.take() == [("attack", {"entityId": 21})]


@pytest.mark.parametrize(("version", "haste"), [("1.20.1", 3), ("1.20.2", 2), ("26.1", 2)])
def test_effects_air_and_game_mode(version, haste):
    server = Scripted(version).join()
    vitals, effect = server.world.vitals, {"entityId": BOT_ID, "effectId": haste}
    server.send("entity_effect", **effect, amplifier=1, duration=99, hideParticles=0, flags=0)
    server.send(
        "entity_metadata", entityId=BOT_ID, metadata=[{"key": 1, "type": "int", "value": 9}]
    )
    server.send("game_state_change", reason="change_game_mode", gameMode=2)
    assert (vitals.effects, vitals.air, vitals.game_mode) == ({"haste": 2}, 9, "adventure")
    server.send("remove_entity_effect", **effect)
    assert vitals.effects == {}


@pytest.mark.parametrize(
    ("version", "key", "speed"),
    [
        ("1.18.2", "minecraft:generic.movement_speed", 1),
        ("1.20.4", "minecraft:generic.movement_speed", 1),
        *((name, "player.block_break_speed", 3) for name in ("1.20.6", "1.21.1", "1.21.6", "26.2")),
    ],
)
def test_its_own_attributes_set_the_pace_of_digging(version, key, speed):
    server = Scripted(version).join()
    named = server.client.version.features.enchantment_attributes
    half_again = {"uuid": "a:b" if named else UUID(int=1), "amount": 0.5, "operation": 2}
    for entity, base in ((BOT_ID, 2.0), (BOT_ID + 1, 9.0)):
        entry = {"key": key, "name": key, "value": base, "modifiers": [half_again]}
        server.send("entity_update_attributes", entityId=entity, properties=[entry])
    assert [each.value for each in server.world.vitals.attributes.values()] == [3]
    assert server.world.dig_stats.speed == speed


@pytest.mark.parametrize("version", ["1.18.2", "1.21.4"])
def test_an_orb_that_has_a_packet_of_its_own_is_seen(version):
    server = Scripted(version).join()
    server.send("spawn_entity_experience_orb", entityId=20, x=1.0, y=64.0, z=2.0, count=3)
    orb = server.world.entities[20]
    assert (orb.kind, orb.position) == ("experience_orb", (1, 64, 2))


def test_the_servers_tags_override_the_bundle_for_this_connection_only():
    server = Scripted().join()
    dirt = server.data.blocks.by_name["dirt"].id
    tags = [{"tagName": "minecraft:mineable/pickaxe", "entries": [dirt, 99999]}]
    server.send("tags", tags=[{"tagType": "minecraft:block", "tags": tags}])
    server.respawn("the_nether")
    assert server.world.data.tool_speed("iron_pickaxe", "dirt") == 6
    assert Scripted().join().world.data.tool_speed("iron_pickaxe", "dirt") == 1


@pytest.mark.parametrize("version", ["1.18.2", "1.20.4", "1.21.1"])
def test_the_servers_recipes_replace_the_bundles_unless_it_has_none(version):
    server = Scripted(version).join()
    server.send("declare_recipes", recipes=[])
    assert server.world.data.recipes_for("furnace")

    dirt, shape = [server.slot("dirt")], {"width": 1, "gridWidth": 1, "height": 3, "gridHeight": 3}
    data = {"group": "", "category": 0, "showNotification": True, **shape}
    data |= {"ingredients": [[dirt, [], dirt]], "result": server.slot("diamond", 2)}
    declared = {"type": "minecraft:crafting_shaped", "recipeId": "a:b", "name": "a:b", "data": data}
    server.send("declare_recipes", recipes=[declared])
    [recipe] = server.world.data.recipes
    assert (recipe.result, recipe.count, recipe.width, recipe.height) == ("diamond", 2, 1, 3)
    assert recipe.ingredients == ({"dirt"}, None, {"dirt"})


@pytest.mark.parametrize("version", GENERATIONS)
def test_no_well_formed_packet_of_nonsense_raises(version):
    server = Scripted(version).join()
    schema = server.version.schema()
    sampler = Sampler(schema, random.Random(version))
    for state, direction, name, type_ in packets_of(schema):
        if (state, direction) != (State.PLAY, Direction.TO_CLIENT):
            continue
        for _ in range(6):
            if not server.client.ready:
                server = Scripted(version).join()
            fields = sampler.sample(type_) or {}
            if "entityId" in fields:
                server.spawn(20, "item")
                fields["entityId"] = sampler.rng.choice([BOT_ID, 20])
            server.send(name, **fields)
            server.tick()
            if server.world:
                assert all(abs(part) < 4e7 for part in server.world.motion.position)


@pytest.mark.parametrize("version", GENERATIONS)
def test_a_rider_moves_with_the_horse_until_getting_off(version):
    server = Scripted(version).join()
    server.spawn(20, "player", (9.5, 64, 8.5), OWNER)
    server.spawn(21, "horse", (10.5, 64, 8.5))
    owner, gallop = server.world.entities[20], {"dX": 4096, "dY": 0, "dZ": -8192, "onGround": True}
    server.send("set_passengers", entityId=21, passengers=[20])
    server.send("rel_entity_move", entityId=21, **gallop)
    assert owner.position == (11.5, 64, 6.5)
    server.send("set_passengers", entityId=21, passengers=[])
    server.send("rel_entity_move", entityId=21, **gallop)
    assert owner.position == (11.5, 64, 6.5)
