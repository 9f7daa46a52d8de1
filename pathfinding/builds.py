"""Finding what people have built, and the ground that belongs to it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from pathfinding.cells import Box
from pathfinding.materials import SOLID, materials
from world.gamedata import GameData
from world.geometry import Pos
from world.search import Mask, may_hold
from world.terrain import Terrain

Marks = NDArray[np.uint8]  # indexed [y, z, x]

# How near a cell is to a build.
YARD = 1  # about a door, a bed or a chest: the house around it may be of plain earth or rock
PLOT = 2  # next to a built block, or fenced in

_MADE, _BARRIER, _HOME = 1, 2, 4
_Y, _Z, _X = range(3)
_DEPTH = 5  # from a ceiling to the ground under it
_PLOT_REACH, _YARD_REACH, _PEN_REACH = 2, 6, 14
_TELL_REACH = 4  # from a dungeon's spawner to its walls
_LOG_WALL = 5  # logs in a row, two high: no trunk is that wide

# Besides natural ground, these come of themselves. Every other block counts as built.
_WILD = """
    air cave_air void_air unloaded water lava bubble_column fire soul_fire ice frosted_ice
    grass short_grass tall_grass fern large_fern dead_bush bush firefly_bush short_dry_grass
    tall_dry_grass leaf_litter pink_petals wildflowers sunflower lilac rose_bush peony
    brown_mushroom red_mushroom cactus cactus_flower sugar_cane pumpkin melon sweet_berry_bush
    bamboo_sapling mangrove_propagule vine glow_lichen bee_nest creaking_heart resin_clump
    pale_moss_carpet pale_hanging_moss open_eyeblossom closed_eyeblossom
    seagrass tall_seagrass kelp kelp_plant sea_pickle turtle_egg frogspawn magma_block
    pointed_dripstone cave_vines cave_vines_plant spore_blossom big_dripleaf_stem small_dripleaf
    hanging_roots budding_amethyst amethyst_cluster large_amethyst_bud medium_amethyst_bud
    small_amethyst_bud sculk_vein sculk_sensor sculk_catalyst sculk_shrieker infested_stone
    infested_deepslate suspicious_sand suspicious_gravel bone_block mossy_cobblestone
    cobweb spawner chain iron_chain glowstone shroomlight warped_fungus crimson_fungus
    warped_roots crimson_roots nether_sprouts weeping_vines weeping_vines_plant twisting_vines
    twisting_vines_plant chorus_plant chorus_flower
"""
_WILD_TAGS = ("small_flowers", "coral_blocks", "corals", "wall_corals")
# Mineshafts and dungeons are made of these, and are known by what else the game leaves in them.
_RUINS = """
    cobblestone mossy_cobblestone chest rail wall_torch
    oak_planks oak_fence dark_oak_planks dark_oak_fence
"""
_RUIN_TELLS = ("cave_air", "cobweb", "spawner")


@dataclass(frozen=True, slots=True, eq=False)
class Signs:
    """By block state."""

    marks: Marks
    trunk: Mask  # logs as they grow: not stripped, and with no bark on their ends
    ruin: Mask
    ruin_tell: Mask
    cobblestone: Mask
    lava_tell: Mask
    telling: Mask  # a section with none of these holds no build


@lru_cache(maxsize=4)
def signs(data: GameData) -> Signs:
    blocks, tags, kinds = data.blocks, data.block_tags, materials(data)
    grown = (log for log in tags["logs"] if log.endswith(("_log", "_stem")))
    trunk = blocks.mask(log for log in grown if not log.startswith("stripped_"))
    wild = blocks.mask(set(_WILD.split()).union(*(tags[tag] for tag in _WILD_TAGS)))
    made = ~(kinds.natural | trunk | wild)
    home = blocks.mask({"chest", "trapped_chest", "barrel"} | tags["doors"] | tags["beds"])
    marks = made * (_MADE + _BARRIER * (kinds.flags & SOLID != 0) + _HOME * home)
    return Signs(
        marks.astype(np.uint8),
        trunk,
        blocks.mask(_RUINS.split()),
        blocks.mask(_RUIN_TELLS),
        blocks.mask(["cobblestone"]),
        blocks.mask(["lava", "obsidian"]),
        made | trunk,
    )


class Builds:
    """The built blocks of each section, found when first asked for. What is `ours` is no build."""

    def __init__(self, data: GameData, terrain: Terrain, ours: Callable[[Pos], bool]) -> None:
        self.signs = signs(data)
        self._terrain = terrain
        self._ours = ours
        self._marks: dict[tuple[int, int], dict[int, Marks | None]] = {}

    def nearness(self, box: Box) -> Marks | None:
        """0, YARD or PLOT for each cell of the box; None if no build is near."""
        side, up = _PEN_REACH, _YARD_REACH
        marks = self._region(_moved(box.low, -side, -up), _moved(box.high, side, up))
        if marks is None:
            return None
        plot = _grown(marks != 0, _PLOT_REACH, _DEPTH, _PLOT_REACH) | _fenced(marks & _BARRIER != 0)
        yard = _grown(marks & _HOME != 0, _YARD_REACH, _DEPTH, _YARD_REACH)
        nearness = np.maximum(plot * np.uint8(PLOT), yard * np.uint8(YARD))
        return nearness[up:-up, side:-side, side:-side].ravel()

    def is_ruin(self, pos: Pos) -> bool:
        """Whether this block is part of a mineshaft or a dungeon, or cobblestone made by lava."""
        x, y, z = pos
        if not self.signs.ruin[self._terrain.get(*pos)]:
            return False
        marks = self._section((x >> 4, y >> 4, z >> 4))
        return marks is None or not marks[y & 15, z & 15, x & 15]

    def look_again(self, pos: Pos) -> bool:
        """After a change here: whether the builds of its section may be other than before."""
        key = cx, sy, cz = pos[0] >> 4, pos[1] >> 4, pos[2] >> 4
        known = self._marks.get((cx, cz), {})
        if sy not in known:
            return True
        before, after = known.pop(sy), self._section(key)
        if before is None or after is None:
            return before is not after
        return not np.array_equal(before, after)

    def forget_column(self, cx: int, cz: int) -> None:
        self._marks.pop((cx, cz), None)

    def _region(self, low: Pos, high: Pos) -> Marks | None:
        spans = [range(a >> 4, ((b - 1) >> 4) + 1) for a, b in zip(low, high, strict=True)]
        found = {
            (cx, sy, cz): marks
            for cx, sy, cz in product(*spans)
            if (marks := self._section((cx, sy, cz))) is not None
        }
        if not found:
            return None
        along_x, along_y, along_z = spans
        whole = np.zeros((16 * len(along_y), 16 * len(along_z), 16 * len(along_x)), np.uint8)
        for key, marks in found.items():
            x, y, z = (16 * (at - span.start) for at, span in zip(key, spans, strict=True))
            whole[y : y + 16, z : z + 16, x : x + 16] = marks
        to_x, to_y, to_z = (slice(a & 15, (a & 15) + b - a) for a, b in zip(low, high, strict=True))
        return whole[to_y, to_z, to_x] if whole[to_y, to_z, to_x].any() else None

    def _section(self, key: Pos) -> Marks | None:
        known = self._marks.setdefault((key[0], key[2]), {})
        if key[1] not in known:
            known[key[1]] = self._mark(key)
        return known[key[1]]

    def _may_hold_a_build(self, key: Pos) -> bool:
        if not may_hold(self._terrain, key, self.signs.telling):
            return False
        section = self._terrain.section(*key)
        if isinstance(section, int):
            return True
        states = section.ravel().astype(np.intp)
        if self.signs.marks.take(states).any():
            return True
        logs = self.signs.trunk.take(states)
        logs = logs[:-256] & logs[256:]
        # At least three of a wall's logs share a section.
        return any((logs[: -2 * by] & logs[by:-by] & logs[2 * by :]).any() for by in (1, 16))

    def _mark(self, key: Pos) -> Marks | None:
        signs, reach = self.signs, _TELL_REACH
        if not self._may_hold_a_build(key):
            return None
        x0, y0, z0 = low = key[0] * 16, key[1] * 16, key[2] * 16
        states = self._terrain.region(
            _moved(low, -reach, -reach), _moved(low, 16 + reach, 16 + reach)
        )
        marks = signs.marks.take(states)
        if (ruin := signs.ruin.take(states)).any():
            marks[ruin & _grown(signs.ruin_tell.take(states), reach, reach, reach)] = 0
            marks[
                signs.cobblestone.take(states) & _grown(signs.lava_tell.take(states), 2, 2, 2)
            ] = 0
        marks[_log_walls(signs.trunk.take(states))] = _MADE | _BARRIER
        marks = marks[reach:-reach, reach:-reach, reach:-reach].copy()
        for y, z, x in np.argwhere(marks).tolist():
            if self._ours((x0 + x, y0 + y, z0 + z)):
                marks[y, z, x] = 0
        return marks if marks.any() else None


def _log_walls(logs: Mask) -> Mask:
    stacked = np.zeros_like(logs)
    stacked[:-1] = logs[:-1] & logs[1:]
    walls, half = np.zeros_like(logs), _LOG_WALL // 2
    for axis in (_Z, _X):
        middles = ~_spread(~stacked, axis, half, half)
        middles.swapaxes(0, axis)[[*range(half), *range(-half, 0)]] = False  # seen only in part
        if middles.any():
            walls |= _spread(middles, axis, half, half)
    return _spread(walls, _Y, 0, 1)


def _fenced(barriers: Mask) -> Mask:
    """Cells with a barrier on all four sides, as in a pen or a court, and the ground below."""
    barriers = _spread(barriers, _Y, 2, 1)  # a fence follows the slope
    inside = np.ones_like(barriers)
    for axis in (_Z, _X):
        inside &= _spread(barriers, axis, _PEN_REACH, 0) & _spread(barriers, axis, 0, _PEN_REACH)
    return _spread(inside, _Y, 2, 0)


def _grown(cells: Mask, side: int, down: int, up: int) -> Mask:
    return _spread(_spread(_spread(cells, _Y, down, up), _Z, side, side), _X, side, side)


def _spread(cells: Mask, axis: int, back: int, forth: int) -> Mask:
    """Each true cell, with so many more before and after it along an axis.

    It is done on the flat array, which is far quicker. What runs out of one side of the box comes
    in at the other, so the result holds only that far from the sides.
    """
    flat, stride = cells.flatten(), math.prod(cells.shape[axis + 1 :])
    for reach, forwards in ((forth, True), (back, False)):
        done = 0
        while done < reach:
            step = min(done + 1, reach - done)
            before, after = flat[: -step * stride], flat[step * stride :]
            (after if forwards else before)[:] = before | after
            done += step
    return flat.reshape(cells.shape)


def _moved(pos: Pos, side: int, up: int) -> Pos:
    return pos[0] + side, pos[1] + up, pos[2] + side
