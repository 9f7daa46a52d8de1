"""Under water a zombie turns into one of the drowned, and a husk into a zombie."""

from aiplayer.sandbox.mobs.birth import Birth
from aiplayer.sandbox.mobs.mob import Mob
from aiplayer_world.gamedata import WATER
from aiplayer_world.geometry import block_at
from aiplayer_world.terrain import Terrain

_TURNS_INTO = {"zombie": "drowned", "husk": "zombie"}
_SOAKING_TICKS, _TURNING_TICKS = 600, 300  # The second runs out even on land.


def successor(terrain: Terrain, mob: Mob, ticks: int) -> Birth | None:
    """So many ticks pass. What takes its place, if its time has come."""
    if mob.kind not in _TURNS_INTO or mob.no_ai or not mob.alive:
        return None
    submerged = terrain.blocks.fluid[terrain.get(*block_at(mob.eye))] == WATER
    mob.soaked = mob.soaked + ticks if submerged or mob.soaked >= _SOAKING_TICKS else 0
    due = mob.soaked >= _SOAKING_TICKS + _TURNING_TICKS
    return Birth(_TURNS_INTO[mob.kind], mob.position, mob.baby) if due else None


def inherit(new: Mob, old: Mob) -> None:
    new.gear, new.persistent, new.yaw = old.gear, old.persistent, old.yaw
