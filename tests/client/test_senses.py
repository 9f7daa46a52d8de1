"""What the client learns of mobs, of its own body and of the time. Keys are the wiki's."""

import pytest

from aiplayer_world.physics import Controls
from tests.support.scripted import BOT_ID, Scripted

VERSIONS = ["1.18.2", "1.20.1", "1.21.4", "26.1"]
_OLD_TYPES = {"byte": 0, "int": 1, "float": 2, "optional_component": 5, "boolean": 7}


def tell(server, entity_id, *entries):
    types = _OLD_TYPES | {"optional_block_pos": 10} if server.version.number < 762 else {}
    metadata = [{"key": k, "type": types.get(kind, kind), "value": v} for k, kind, v in entries]
    server.send("entity_metadata", entityId=entity_id, metadata=metadata)


def mob(server, kind, *entries):
    number = 20 + len(server.world.entities)
    server.spawn(number, kind)
    tell(server, number, *entries)
    return server.world.entities[number]


@pytest.mark.parametrize("version", VERSIONS)
def test_names_tameness_wool_and_fuses_are_seen(version):
    server = Scripted(version).join()
    own = 18 if version == "26.1" else 17  # the first key after those of all animals
    name = (2, "optional_component", server.text("Dolly"))
    sheep = mob(server, "sheep", name, (9, "float", 3.0), (16, "boolean", True), (own, "byte", 30))
    assert (sheep.named, sheep.health, sheep.baby) == (True, 3, True)
    assert (sheep.colour, sheep.sheared) == ("red", True)
    tell(server, sheep.id, (2, "optional_component", None))
    assert (sheep.named, sheep.sheared) == (False, True)

    assert mob(server, "wolf", (own, "byte", 4)).tame
    assert mob(server, "horse", (own, "byte", 2)).tame
    assert not mob(server, "bee", (own, "byte", 6)).tame
    assert mob(server, "creeper", (16, "int", 1)).swelling
    assert mob(server, "zombie", (15, "byte", 4)).aggressive


def test_a_lead_a_turned_head_and_an_attacker_are_seen():
    server = Scripted().join()
    wolf = mob(server, "wolf")
    server.send("attach_entity", entityId=wolf.id, vehicleId=3)
    server.send("entity_head_rotation", entityId=wolf.id, headYaw=64)
    blow = {"sourceTypeId": 0, "sourceCauseId": 21, "sourceDirectId": 21, "sourcePosition": None}
    server.send("damage_event", entityId=BOT_ID, **blow)
    assert (wolf.leashed, wolf.head_yaw, wolf.hurt_us_at) == (True, 90, server.world.tick)
    server.send("attach_entity", entityId=wolf.id, vehicleId=0)
    assert not wolf.leashed


@pytest.mark.parametrize("version", VERSIONS)
def test_fire_and_sleep_are_felt(version):
    server = Scripted(version).join()
    vitals = server.world.vitals
    tell(server, BOT_ID, (0, "byte", 1), (14, "optional_block_pos", {"x": 1, "y": 64, "z": 1}))
    assert (vitals.burning, vitals.sleeping) == (True, True)
    tell(server, BOT_ID, (0, "byte", 8), (14, "optional_block_pos", None))
    assert (vitals.burning, vitals.sleeping) == (False, False)


@pytest.mark.parametrize("sent", [3 * 24000 + 18000, -18000])
def test_the_time_of_day_is_told_outright(sent):
    server = Scripted("1.20.1").join()
    server.send("update_time", age=5, time=sent)
    assert (server.world.time_of_day, server.world.night) == (18000, True)


def test_a_clock_runs_on_between_its_updates():
    server = Scripted("26.1").join()
    clock = {"id": 0, "totalTicks": 23000, "partialTick": 0, "rate": 1}
    server.send("update_time", age=100, clockUpdates=[clock])
    assert server.world.night
    server.send("update_time", age=1600, clockUpdates=[])
    assert (server.world.time_of_day, server.world.night) == (500, False)


@pytest.mark.parametrize("version", VERSIONS)
def test_difficulty_and_notices_are_passed_on(version):
    server, keys = Scripted(version).join(), []
    server.client.events.notice.append(keys.append)
    server.send("difficulty", difficulty="hard", difficultyLocked=False)
    server.system_chat({"translate": "block.minecraft.set_spawn"})
    server.send("action_bar", text=server.text({"translate": "block.minecraft.bed.no_sleep"}))
    assert server.world.difficulty == "hard"
    assert keys == ["block.minecraft.set_spawn", "block.minecraft.bed.no_sleep"]


def test_a_meal_slows_the_walk_to_a_fifth_until_it_is_finished():
    server = Scripted().join()
    server.fill({36: server.slot("bread")})
    server.send("update_health", health=20, food=10, foodSaturation=0)
    motion, body = server.world.motion, server.client.body

    def pace():
        server.tick(12)
        before = motion.z
        server.tick()
        return 20 * (motion.z - before)

    body.controls = Controls(forward=1)
    body.use_item()
    assert pace() == pytest.approx(4.317 / 5, abs=0.01)
    server.send("entity_status", entityId=BOT_ID, entityStatus=9)
    assert pace() == pytest.approx(4.317, abs=0.01)
