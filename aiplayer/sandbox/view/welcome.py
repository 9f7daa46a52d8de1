"""What a client is told about the world when it joins, respawns or changes dimension."""

from hashlib import sha256
from typing import Any

from aiplayer.sandbox.dimensions import DIMENSIONS
from aiplayer.sandbox.player import GAME_MODES
from aiplayer.sandbox.player_connection import PlayerConnection
from aiplayer.sandbox.view.fields import xyz
from aiplayer.sandbox.view.registries import as_codec, registries
from aiplayer_world.geometry import block_at

MOST_PLAYERS = 20
# What a client keeps of its player at a respawn packet. All is attributes and entity data.
KEEP_NOTHING, KEEP_ATTRIBUTES, KEEP_ALL = 0, 1, 3

_ABILITIES = {"creative": 0b1101, "spectator": 0b0111}


def _world_state(seat: PlayerConnection, dimension: str) -> dict[str, Any]:
    """Older versions have these fields at the top of the packet, and name the dimension type."""
    name, mode = f"minecraft:{dimension}", seat.player.game_mode
    seed = (seat.level.settings.seed % 2**64).to_bytes(8, "little")
    hashed = int.from_bytes(sha256(seed).digest()[:8], "little", signed=True)
    common = {
        "hashedSeed": hashed,
        "isDebug": False,
        "isFlat": False,
        "portalCooldown": seat.player.portal_cooldown,
    }
    return {
        **common,
        **dict.fromkeys(("dimension", "worldType", "worldName"), name),
        **dict.fromkeys(("gameMode", "gamemode"), GAME_MODES.index(mode)),
        "previousGameMode": -1,
        "previousGamemode": 255,
        "worldNames": [f"minecraft:{each}" for each in DIMENSIONS],
        "worldState": {
            **common,
            "dimension": list(DIMENSIONS).index(dimension),
            "name": name,
            "gamemode": mode,
            "previousGamemode": 255,
            "seaLevel": DIMENSIONS[dimension].sea_level,
        },
    }


def send_login(seat: PlayerConnection) -> None:
    distance = seat.level.settings.view_distance
    seat.send(
        "login",
        {
            **_world_state(seat, seat.level.dimension),
            "entityId": seat.player.id,
            "dimensionCodec": as_codec(registries(seat.level)),
            "isHardcore": False,
            "maxPlayers": MOST_PLAYERS,
            "viewDistance": distance,
            "simulationDistance": distance,
            "reducedDebugInfo": False,
            "enableRespawnScreen": True,
            "doLimitedCrafting": False,
            "onlineMode": False,
            "enforcesSecureChat": False,
        },
    )


def send_respawn(seat: PlayerConnection, dimension: str, keep: int) -> None:
    kept = keep if seat.features.respawn_keep_mask else bool(keep)
    seat.send("respawn", {**_world_state(seat, dimension), "copyMetadata": kept})


def send_difficulty(seat: PlayerConnection) -> None:
    difficulty = seat.level.settings.difficulty
    seat.send("difficulty", {"difficulty": difficulty, "difficultyLocked": False})


def send_held_slot(seat: PlayerConnection) -> None:
    seat.send("held_item_slot", {"slot": seat.player.backpack.selected})


def send_level(seat: PlayerConnection) -> None:
    home = seat.level.levels.home
    spawn = {"dimensionName": f"minecraft:{home.dimension}", "location": xyz(block_at(home.spawn))}
    send_time(seat, with_clock=True)
    seat.send("spawn_position", {**spawn, "globalPos": spawn, "angle": 0, "yaw": 0, "pitch": 0})
    if seat.features.has_player_loaded:
        seat.send("game_state_change", {"reason": "level_chunks_load_start", "gameMode": 0})


def send_abilities(seat: PlayerConnection, frozen: bool = False) -> None:
    flags = _ABILITIES.get(seat.player.game_mode, 0)
    flying, walking = (0.0, 0.0) if frozen else (0.05, 0.1)
    seat.send("abilities", {"flags": flags, "flyingSpeed": flying, "walkingSpeed": walking})


def send_time(seat: PlayerConnection, with_clock: bool) -> None:
    """From 26.1 the time of day is a clock, which is sent only when it has been set."""
    level, time = seat.level, seat.level.daytime.ticks
    clocks = [{"id": 0, "totalTicks": time, "partialTick": 0.0, "rate": 1.0}] if with_clock else []
    seat.send(
        "update_time",
        {"age": level.ticks, "time": time, "tickDayTime": True, "clockUpdates": clocks},
    )
