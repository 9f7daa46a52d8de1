"""What opens a door, a hatch or a gate: a hand, or the switch that is wired to it."""

import math
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import SIDES, Face, Pos, Vec, beside, foot_of
from aiplayer_world.sight import REACH, Hit, aim, raycast
from aiplayer_world.switches import handle_point, leaves_of, mounting, switchgear
from aiplayer_world.terrain import Terrain

_LONGEST_CIRCUIT = 400  # cells
_NOT_TO_BE_SET_OFF = ("tnt", "piston", "sticky_piston", "dispenser", "dropper")


class Latch(NamedTuple):
    """One thing swung the other way from how it was found."""

    handle: Pos  # what is clicked or trodden on: the thing itself, or a switch
    leaves: tuple[tuple[Pos, int], ...]  # its cells, each with the state that it swings to

    @property
    def door(self) -> Pos:
        return self.leaves[0][0]

    def is_swung(self, terrain: Terrain) -> bool:
        wanted = terrain.blocks.properties(self.leaves[0][1])["open"]
        return terrain.properties(self.door).get("open") == wanted


def latch_of(terrain: Terrain, door: Pos, switch: Pos | None = None) -> Latch:
    def swung(pos: Pos) -> int:
        properties = dict(terrain.properties(pos))
        properties["open"] = "false" if properties["open"] == "true" else "true"
        return terrain.blocks.state(terrain.name(pos), **properties)

    leaves = leaves_of(terrain, door)
    return Latch(switch or leaves[0], tuple((pos, swung(pos)) for pos in leaves))


def nearest_first(latches: Iterable[Latch], feet: Vec) -> list[Latch]:
    return sorted(latches, key=lambda latch: (math.dist(foot_of(latch.handle), feet), latch))


def grip(
    data: GameData,
    terrain: Terrain,
    eye: Vec,
    pos: Pos,
    reach: float = REACH,
    through: Container[Pos] = (),
) -> Hit | None:
    """Where to click a switch, or either half of a door, from this eye."""
    if not switchgear(data).handles[state := terrain.get(*pos)]:
        hits = (
            aim(terrain, eye, leaf, reach, None, through)
            for leaf in reversed(leaves_of(terrain, pos))
        )
        return next(filter(None, hits), None)
    point = x, y, z = handle_point(terrain, pos)
    hit = raycast(terrain, eye, (x - eye[0], y - eye[1], z - eye[2]), reach, pos)
    face = mounting(data.blocks, state).opposite
    in_front = sum(step * (a - b) for step, a, b in zip(face.offset, eye, point, strict=True)) > 0
    return Hit(pos, face, point, hit.distance) if hit and hit.pos == pos and in_front else None


def doors_wired_to(data: GameData, terrain: Terrain, switch: Pos) -> set[Pos]:
    """The lowest cell of each hinged thing that a switch reaches; none if it may do harm too.

    This follows blocks, dust, repeaters and torches as a player's eye does, without counting
    the signal's strength. Whether the door really swings shows when the switch is worked.
    """
    gear, doors = switchgear(data), set[Pos]()
    reached = list(_fed_by_source(switch, mounting(data.blocks, terrain.get(*switch))))
    seen = set(reached)
    for feed in reached:
        state = terrain.get(*feed.pos)
        if gear.hinged[state]:
            doors.add(leaves_of(terrain, feed.pos)[0])
        elif terrain.name(feed.pos) in _NOT_TO_BE_SET_OFF:
            return set()
        elif len(seen) < _LONGEST_CIRCUIT:
            onward = _fed_through(terrain, feed, bool(gear.conducts[state]))
            fresh = [feed for feed in onward if feed not in seen]
            seen.update(fresh)
            reached += fresh
    return doors


class _Feed(NamedTuple):
    """A signal that enters a cell."""

    pos: Pos
    source: Pos
    strength: int


# A signal works what it enters; or also what is beside that block, but for dust; or dust too.
_FAINT, _WEAK, _STRONG = range(3)


def _fed_by_source(pos: Pos, strongly: Face) -> Iterator[_Feed]:
    for face in Face:
        yield _Feed(beside(pos, face), pos, _STRONG if face is strongly else _FAINT)


def _fed_through(terrain: Terrain, feed: _Feed, conducts: bool) -> Iterator[_Feed]:
    pos, source, strength = feed
    name, state = terrain.name(pos), terrain.get(*pos)
    if name == "redstone_wire":
        yield _Feed(beside(pos, Face.DOWN), pos, _WEAK)
        for face in SIDES:
            if terrain.properties(pos)[face.name.lower()] != "none":
                yield _Feed(side := beside(pos, face), pos, _WEAK)
                for slope in (beside(side, Face.UP), beside(side, Face.DOWN)):
                    if terrain.name(slope) == "redstone_wire":
                        yield _Feed(slope, pos, _WEAK)
    elif name in ("repeater", "comparator"):
        ahead = mounting(terrain.blocks, state)
        if beside(pos, ahead.opposite) == source:
            yield _Feed(beside(pos, ahead), pos, _STRONG)
    elif name in ("redstone_torch", "redstone_wall_torch"):
        if beside(pos, mounting(terrain.blocks, state)) == source:
            yield from _fed_by_source(pos, Face.UP)
    elif conducts and strength != _FAINT:
        for face in Face:
            if strength == _STRONG or terrain.name(beside(pos, face)) != "redstone_wire":
                yield _Feed(beside(pos, face), pos, _FAINT)
