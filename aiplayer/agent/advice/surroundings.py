"""What stands out around the bot, for a snapshot."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from aiplayer.capabilities.storage.chests import takeable
from aiplayer.capabilities.storage.containers import CHESTS
from aiplayer.planning.snapshot import Chest, Sighting
from aiplayer.skills.actor import Actor
from aiplayer.skills.tuning import Sight
from aiplayer_pathfinding.astar.trail import under_sky
from aiplayer_pathfinding.materials import FLOOR, LAVA, SOLID, WATER
from aiplayer_pathfinding.mining.deposits import ORES
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Pos, block_at

# Blocks.
_SIDEWAYS, _UPWARDS = 24, 16
_MOBS_WITHIN, _DANGER_WITHIN, _MINES_WITHIN = 48, 16, 96
_MOUTHS_APART = 10
_ROOMY = 24  # covered cells within 3 blocks, which tell a cave from an overhang
_MOST, _MOST_TRIED = 8, 40
_KEY_BLOCKS = ("crafting_table", "furnace", "blast_furnace", "smoker", "water", "lava", "fire")


class Surroundings:
    def __init__(self, actor: Actor) -> None:
        self._actor = actor
        x, y, z = self._feet = actor.feet
        self._low = x - _SIDEWAYS, y - _UPWARDS, z - _SIDEWAYS
        self._states = actor.terrain.region(self._low, (x + _SIDEWAYS, y + _UPWARDS, z + _SIDEWAYS))
        self._blocks = self._key_blocks()

    def blocks(self) -> tuple[Sighting, ...]:
        """Buried ore is left out unless the bot scans."""
        seen = (
            self._actor.dimension.sightings.ores
            if self._actor.tuning.sight is Sight.VISIBLE
            else ()
        )
        ores = ((self._actor.terrain.name(pos), pos) for pos in seen)
        found = [*self._blocks, *self._by_kind(ore for ore in ores if ore[0] in ORES)]
        return tuple(sorted(found, key=lambda each: self._gap(each.nearest)))

    def chests(self) -> tuple[Chest, ...]:
        remembered = self._actor.landmarks.chests.items()  # with names, which are anybody's text
        allowed = {pos: held and takeable(held) for pos, held in remembered}
        near = self._places(self._actor.data.blocks.mask(CHESTS).take(self._states))
        places = sorted({*allowed, *near[:_MOST]}, key=lambda p: (p not in allowed, self._gap(p)))
        return tuple(
            Chest(place=place, allowed=place in allowed, contents=allowed.get(place))
            for place in places[:_MOST]
        )

    def entities(self) -> tuple[Sighting, ...]:
        """By kind alone: no names of players, pets or items."""
        kinds = self._actor.data.entities.by_name
        return self._by_kind(
            (entity.kind, block_at(entity.position))
            for entity in self._actor.world.entities.values()
            if entity.kind in kinds and (kinds[entity.kind].health or entity.kind == "item")
            if math.dist(entity.position, self._feet) <= _MOBS_WITHIN
        )

    def dangers(self) -> tuple[Sighting, ...]:
        kinds = self._actor.data.entities.by_name
        found = [mob for mob in self.entities() if kinds[mob.kind].hostile]
        found += (block for block in self._blocks if block.kind in ("lava", "fire"))
        found += self._by_kind(("past_mishap", pos) for pos in self._actor.landmarks.dangers)
        near = (each for each in found if self._gap(each.nearest) <= _DANGER_WITHIN)
        return tuple(sorted(near, key=lambda each: self._gap(each.nearest)))

    def cave_mouths(self) -> tuple[Pos, ...]:
        """Floors under a roof of rock, beside open sky and with room behind; and its own mines."""
        grid = self._actor.grid
        flags = grid.materials.flags.take(self._states)
        natural = (grid.materials.natural & ~grid.materials.foliage).take(self._states)
        covered = np.logical_or.accumulate((natural & (flags & SOLID != 0))[::-1])[::-1]
        free = flags & (SOLID | WATER | LAVA) == 0
        hollow, bare = free & covered, free & ~covered
        inner = np.s_[1:-1]
        by_sky = bare[inner, :-2, inner] | bare[inner, 2:, inner]
        by_sky |= bare[inner, inner, :-2] | bare[inner, inner, 2:]
        stands = hollow[inner] & hollow[2:] & (flags[:-2] & FLOOR != 0)
        mouths = [pos for pos in self._actor.landmarks.mines if self._gap(pos) <= _MINES_WITHIN]
        for pos in self._places(np.pad(stands[:, inner, inner] & by_sky, 1))[:_MOST_TRIED]:
            apart = all(math.dist(pos, other) >= _MOUTHS_APART for other in mouths)
            if apart and self._is_mouth(pos, hollow):
                mouths.append(pos)
        return tuple(sorted(mouths, key=self._gap)[:_MOST])

    def _is_mouth(self, pos: Pos, hollow: NDArray[np.bool_]) -> bool:
        """The top of what was looked at may itself be in a cave, so the sky is looked for again."""
        x, y, z = pos
        dx, dy, dz = (
            slice(max(0, at - low - 3), at - low + 4)
            for at, low in zip(pos, self._low, strict=True)
        )
        beside = (x - 1, y, z), (x + 1, y, z), (x, y, z - 1), (x, y, z + 1)
        roomy = np.count_nonzero(hollow[dy, dz, dx]) >= _ROOMY
        return bool(roomy) and any(under_sky(self._actor.grid, cell) for cell in beside)

    def _key_blocks(self) -> list[Sighting]:
        blocks = self._actor.data.blocks
        wanted = _key_states(self._actor.data, self._actor.tuning.sight).take(self._states)
        cells = _nearest_first(wanted)
        kinds = blocks.type_of[self._states[tuple(cells.T)]]
        return [
            Sighting(
                kind=blocks.types[kind].name, nearest=self._pos(cells[first]), count=int(count)
            )
            for kind, first, count in zip(
                *np.unique(kinds, return_index=True, return_counts=True), strict=True
            )
        ]

    def _places(self, cells: NDArray[np.bool_]) -> list[Pos]:
        return [self._pos(cell) for cell in _nearest_first(cells)[:_MOST_TRIED]]

    def _pos(self, cell: NDArray[np.intp]) -> Pos:
        dy, dz, dx = cell.tolist()
        return self._low[0] + dx, self._low[1] + dy, self._low[2] + dz

    def _by_kind(self, things: Iterable[tuple[str, Pos]]) -> tuple[Sighting, ...]:
        places = defaultdict(list)
        for kind, pos in sorted(things, key=lambda thing: (self._gap(thing[1]), thing)):
            places[kind].append(pos)
        return tuple(Sighting(kind=k, nearest=at[0], count=len(at)) for k, at in places.items())

    def _gap(self, pos: Pos) -> float:
        return math.dist(pos, self._feet)


def _nearest_first(cells: NDArray[np.bool_]) -> NDArray[np.intp]:
    found = np.argwhere(cells)
    squares = ((found - (_UPWARDS, _SIDEWAYS, _SIDEWAYS)) ** 2).sum(axis=1)
    return found[np.argsort(squares, kind="stable")]


@lru_cache(maxsize=4)
def _key_states(data: GameData, sight: Sight) -> NDArray[np.bool_]:
    ores = ORES if sight is Sight.SCAN else ()
    return data.blocks.mask(
        [*_KEY_BLOCKS, *data.block_tags["logs"], *data.block_tags["beds"], *ores]
    )
