"""How each release after minecraft-data's last changes the packets of the one before it.

An overlay changes layouts alone, and keeps the names of fields, so that the client seldom needs to
know. Ids come from the game's registries. Packets that the bot never reads or sends are left as
they were.
"""

from collections.abc import Callable

from aiplayer_protocol.schema import components, field, packet, particles, record, row
from aiplayer_protocol.versions import Schema

_BYTES = ["array", {"countType": "varint", "type": "u8"}]
# What 26.3 calls 1, a change of face, has no number before it: it gets the first free one.
_DIG_STATUSES = [0, 8, 1, 2, 3, 4, 5, 6, 7]


def apply_overlays(schema: Schema, base: int, protocol: int) -> None:
    """Turns the schema of protocol `base` into that of a later one."""
    for number, changes in _OVERLAYS.items():
        for change in changes if base < number <= protocol else ():
            change(schema)


def _login_names_its_session(schema: Schema) -> None:
    packet(schema, "success", state="login")[1].append({"name": "sessionId", "type": "UUID"})
    packet(schema, "login")[1].insert(-1, {"name": "onlineMode", "type": "bool"})


def _teams_end_with_their_flags(schema: Schema) -> None:
    for team in packet(schema, "teams")[1][2]["type"][1]["fields"].values():
        field(team, "formatting")["type"] = ["option", "varint"]
        order = "name prefix suffix nameTagVisibility collisionRule formatting flags"
        team[1] = [field(team, name) for name in order.split()]


def _sulfur_caves_appear(schema: Schema) -> None:
    components(schema)["sulfur_cube_content"] = "ItemStackTemplate"
    burst = record(waterBlocks="i32", impulse="f32")
    particles(schema).update(geyser="i32", geyser_plume="i32", geyser_base=burst, geyser_poof=burst)


def _confirming_is_a_move(schema: Schema) -> None:
    place = record(x="f64", y="f64", z="f64", yaw="f32", pitch="f32")
    packet(schema, "teleport_confirm", "toServer")[1] += place[1]


def _dig_statuses_shift(schema: Schema) -> None:
    status = field(packet(schema, "block_dig", "toServer"), "status")
    status["type"] = ["renumbered", {"type": "varint", "meanings": _DIG_STATUSES}]


def _a_swing_is_a_punch(schema: Schema) -> None:
    row(schema, "arm_animation", "toServer")[2] = record()


def _entities_move_in_steps(schema: Schema) -> None:
    def moved(how: str, **rest: str) -> list[object]:
        entity, way = {"name": "entityId", "type": "varint"}, {"anon": True, "type": how}
        return ["container", [entity, way, *record(**rest)[1]]]

    row(schema, "rel_entity_move")[2] = moved("steppedMove")
    row(schema, "entity_move_look")[2] = moved("steppedMove", yaw="i8", pitch="i8")
    row(schema, "entity_look")[2] = record(entityId="varint", onGround="bool", yaw="i8", pitch="i8")
    row(schema, "sync_entity_position")[2] = moved("path", yaw="f32", pitch="f32", onGround="bool")


def _game_modes_are_varints(schema: Schema) -> None:
    spawn = schema["types"]["SpawnInfo"]
    field(spawn, "gamemode")["type"][1]["type"] = "varint"
    # 0 is "none", and the modes follow; 255 meant "none" before.
    modes = {"type": "varint", "meanings": [255, 0, 1, 2, 3]}
    field(spawn, "previousGamemode")["type"] = ["renumbered", modes]


def _masks_are_bytes(schema: Schema) -> None:
    for name in ("map_chunk", "update_light"):
        for part in packet(schema, name)[1]:
            if part["name"].endswith("LightMask"):
                part["type"] = _BYTES
    field(packet(schema, "player_chat"), "filterTypeMask")["type"][1]["fields"]["2"] = _BYTES


def _explosions_may_be_silent(schema: Schema) -> None:
    packet(schema, "explosion")[1].append({"name": "playSound", "type": "bool"})


def _components_split_and_grow(schema: Schema) -> None:
    layouts = components(schema)
    layouts["attack_animation"] = layouts["interact_animation"] = layouts["swing_animation"]
    side = ["option", "ItemStackTemplate"]
    layouts["pot_decorations"] = record(back=side, left=side, right=side, front=side)


_OVERLAYS: dict[int, tuple[Callable[[Schema], None], ...]] = {
    776: (_login_names_its_session, _teams_end_with_their_flags, _sulfur_caves_appear),
    777: (
        _confirming_is_a_move,
        _dig_statuses_shift,
        _a_swing_is_a_punch,
        _entities_move_in_steps,
        _game_modes_are_varints,
        _masks_are_bytes,
        _explosions_may_be_silent,
        _components_split_and_grow,
    ),
}
