"""What breaking a block yields, costs the tool, and leaves in its place."""

from collections.abc import Iterator
from random import Random

from aiplayer_world.gamedata import WATER, Drop, GameData
from aiplayer_world.geometry import Pos
from aiplayer_world.inventory import Stack
from aiplayer_world.loot import comes_whole, possible_drops
from aiplayer_world.terrain import Terrain


def roll(data: GameData, state: int, tool: Stack | None, rng: Random) -> list[Stack]:
    """The drops of a block broken with `tool`: none, if it needs a better one."""
    item = tool.item if tool else None
    return yields(data, state, tool, rng) if data.can_harvest(item, data.blocks.name(state)) else []


def yields(data: GameData, state: int, tool: Stack | None, rng: Random) -> list[Stack]:
    """The same, whatever tool the block needs."""
    block, properties = data.blocks.name(state), data.blocks.properties(state)
    drops = chosen(possible_drops(data, block, properties, tool), rng)
    return [Stack(d.item, count) for d in drops if (count := rng.randint(d.low, d.high)) > 0]


def chosen(drops: list[Drop], rng: Random) -> Iterator[Drop]:
    """The drops whose chance comes up. Those of a group share one roll, so one at most does."""
    rolls: dict[int, float] = {}
    for drop in drops:
        luck = rng.random()
        if drop.group is not None:
            luck = rolls.get(drop.group, luck)
            rolls[drop.group] = luck - drop.chance
        if 0 <= luck < drop.chance:
            yield drop


def wear(data: GameData, state: int, tool: Stack | None) -> int:
    """The points of durability that breaking a block costs."""
    kind = data.items.by_name[tool.item].tool if tool else None
    if kind is None:
        return 0
    if kind.kind == "shears":
        return 1
    if data.blocks.type(state).hardness == 0:
        return 0
    return 2 if kind.kind == "sword" else 1


def left_behind(data: GameData, terrain: Terrain, pos: Pos, tool: Stack | None = None) -> int:
    """The state that follows when the block at `pos` is broken: air, or the water that it held."""
    blocks = data.blocks
    x, y, z = pos
    state, below = terrain.get(x, y, z), terrain.get(x, y - 1, z)
    melts = blocks.name(state) == "ice" and (blocks.boxes(below) or blocks.fluid[below])
    melts = melts and not comes_whole(data, "ice", tool)
    return blocks.state("water") if melts or blocks.fluid[state] == WATER else blocks.air
