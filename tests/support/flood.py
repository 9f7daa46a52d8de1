"""Where a player gets to by pressing keys and opening what a hand opens, and the rooms there.

It knows nothing of the pathfinder: every place is reached by running the physics. The player
walks, sneaks, jumps, climbs and swims, but does not crawl.
"""

import math
from collections import deque
from itertools import combinations, product

from aiplayer_world.collision import collides
from aiplayer_world.contact import bears, on_climbable
from aiplayer_world.motion import PRONE
from aiplayer_world.physics import Controls, Motion, step
from aiplayer_world.sight import aim

_IDLE, _JUMP, _SNEAK = Controls(), Controls(jump=True), Controls(sneak=True)
_WALK, _HOP = Controls(forward=1), Controls(forward=1, jump=True)
_CREEP, _BOUND = Controls(forward=1, sneak=True), Controls(forward=1, jump=True, sprint=True)
_STEP = [_WALK] * 2
_WHERE_A_STEP_FAILS = (
    [_WALK],
    [_WALK] * 5,
    [_SNEAK] + [_CREEP] * 8,
    [_HOP] + [_WALK] * 6,
    [_HOP] * 10,
    [_BOUND] + [_WALK] * 8,
)
_ON_THE_SPOT = ([_JUMP] * 5, [_SNEAK] * 5, [_IDLE] * 4)
_SHUNNED = (
    "turtle_egg lava fire soul_fire cactus magma_block sweet_berry_bush powder_snow wither_rose"
)
_LONGEST_FLIGHT, _SAFE_FALL = 80, 3
_ARM, _DOORWAY = 1.1, 0.81  # blocks sideways, within which a thing is opened, and stays so
_ROOF = 10  # blocks


class Flood:
    def __init__(self, data, terrain, low, high):
        self._data, self._terrain, self._low, self._high = data, terrain, low, high
        blocks = data.blocks
        self._opens = blocks.mask(
            name
            for name in blocks.by_name
            if name.endswith(("door", "fence_gate")) and not name.startswith("iron_")
        )
        burning = blocks.mask(["campfire", "soul_campfire"]) & blocks.where("lit", "true")
        self._harms = blocks.mask(_SHUNNED.split()) | burning

    def places_from(self, start):
        """Every place at which the player has stood, with all things as they were found."""
        body = Motion(*start, vy=-0.0784, on_ground=True)
        seen, places = set(), []
        walks, swings = deque([(body, frozenset())]), deque()
        # Walking goes first, so that little is opened to get where the player has been already.
        while queue := walks or swings:
            body, opened, *things = queue.popleft()
            opened ^= frozenset(things)
            self._swing(opened)
            moves = list(self._moves(body, things))
            if not things:
                swings += ((body, opened, *each) for each in self._choices(body, opened))
                places += [body.position] * (body.on_ground and not opened)
            self._swing(opened)
            for after in moves:
                swung, place = (
                    frozenset(t for t in opened if _near(after, t, _DOORWAY)),
                    _rounded(after),
                )
                if (place, frozenset()) not in seen and (place, swung) not in seen:
                    seen.add((place, swung))
                    walks.append((after, swung))
        return places

    def rooms_from(self, start):
        """Stretches of level floor under a roof, as sets of cells that a player can stand in."""
        cells = {cell for place in self.places_from(start) if (cell := self._indoor_cell(place))}
        rooms = []
        while cells:
            room = [min(cells)]
            cells.remove(room[0])
            for x, y, z in room:
                beside = cells & {(x + 1, y, z), (x - 1, y, z), (x, y, z + 1), (x, y, z - 1)}
                cells -= beside
                room += beside
            if len(room) > 1:  # one cell is a stair, a shelf or a ledge
                rooms.append(frozenset(room))
        return rooms

    def _indoor_cell(self, place):
        x, y, z = math.floor(place[0]), math.floor(place[1] + 0.8), math.floor(place[2])
        box = Motion(x + 0.5, place[1], z + 0.5).box
        sole = box[0], box[1] - 0.001, box[2], box[3], box[1] + 0.001, box[5]
        if collides(self._terrain, box) or not bears(self._terrain, sole):
            return None
        if max(abs(place[0] - x - 0.5), abs(place[2] - z - 0.5)) > 0.3:
            return None
        above = (self._terrain.get(x, y + rise, z) for rise in range(2, _ROOF))
        return (x, y, z) if any(map(self._data.blocks.boxes, above)) else None

    def _moves(self, body, opened):
        """After opening something, only those towards it."""
        free = body.on_ground and not body.in_water
        if not free or on_climbable(self._data, self._terrain, body) or self._on_scaffold(body):
            free = False
            yield from filter(None, (self._press(body, body.yaw, keys) for keys in _ON_THE_SPOT))
        hindered = False
        for yaw in (0, 90, 180, 270, 45, 135, 225, 315):
            if yaw % 90 and not hindered:
                return
            if opened and not _leads_to(body, yaw, opened[0]):
                continue
            after = self._press(body, yaw, _STEP)
            yield from [after] if after else []
            level = after and after.y == body.y and math.dist(after.position, body.position) > 0.38
            if not (free and level):
                hindered = True
                tries = _WHERE_A_STEP_FAILS[1:4] if yaw % 90 else _WHERE_A_STEP_FAILS
                yield from filter(None, (self._press(body, yaw, keys) for keys in tries))

    def _press(self, before, yaw, keys):
        """The body once it is at rest or holds on again; None if it is hurt or out of bounds."""
        data, terrain, body = self._data, self._terrain, before.copy()
        body.yaw = yaw
        for tick in range(_LONGEST_FLIGHT):
            fallen, y = body.fall_distance, body.y
            step(data, terrain, body, keys[tick] if tick < len(keys) else _IDLE)
            if body.on_ground and not body.in_water and fallen + y - body.y > _SAFE_FALL:
                return None
            if body.pose is PRONE and not body.in_water:
                return None
            if tick >= len(keys) - 1:
                still = body.on_ground and math.hypot(body.vx, body.vz) < 0.02
                if (
                    still
                    or body.in_water
                    or (not body.on_ground and on_climbable(data, terrain, body))
                ):
                    inside = zip(self._low, body.position, self._high, strict=True)
                    safe = all(a <= at <= b for a, at, b in inside) and not self._is_hurt(body)
                    return body if safe else None
        return None

    def _on_scaffold(self, body):
        x, y, z = map(math.floor, (body.x, body.y - 0.5, body.z))
        return self._terrain.name((x, y, z)) == "scaffolding"

    def _is_hurt(self, body):
        x0, y0, z0, x1, _, z1 = body.box
        corners = product((x0, x1), (y0 - 0.01, y0 + 0.2, y0 + 1.2), (z0, z1))
        return any(self._harms[self._terrain.get(*map(math.floor, at))] for at in corners)

    def _choices(self, body, opened):
        """One thing to swing, or two that are stacked. In a doorway, to swing it back."""
        if opened:
            return [tuple(opened)]
        things = sorted(set(self._things_at_hand(body)))
        stacked = [(a, b) for a, b in combinations(things, 2) if (a[0], a[1] + 1, a[2]) == b]
        return [(thing,) for thing in things] + stacked

    def _things_at_hand(self, body):
        x, y, z = map(math.floor, body.position)
        for pos in product(range(x - 1, x + 2), range(y - 1, y + 3), range(z - 1, z + 2)):
            if self._opens[self._terrain.get(*pos)] and _near(body, pos, _ARM):
                upper = self._terrain.properties(pos).get("half") == "upper"
                if aim(self._terrain, body.eye, pos):
                    yield (pos[0], pos[1] - upper, pos[2])

    def _swing(self, things):
        terrain = self._terrain
        for x, y, z in things:
            tall = terrain.properties((x, y, z)).get("half") == "lower"
            for leaf in ((x, y + rise, z) for rise in range(1 + tall)):
                if properties := dict(terrain.properties(leaf)):
                    properties["open"] = "false" if properties["open"] == "true" else "true"
                    terrain.set(*leaf, terrain.blocks.state(terrain.name(leaf), **properties))


def _leads_to(body, yaw, pos):
    east, south = pos[0] + 0.5 - body.x, pos[2] + 0.5 - body.z
    ahead = south * math.cos(math.radians(yaw)) - east * math.sin(math.radians(yaw))
    return yaw % 90 == 0 and (ahead > 0.35 or max(abs(east), abs(south)) < 0.35)


def _near(body, pos, within):
    x, y, z = pos
    return max(abs(x + 0.5 - body.x), abs(z + 0.5 - body.z)) < within and -2.9 < body.y - y < 1.6


def _rounded(body):
    return round(2 * body.x), round(4 * body.y), round(2 * body.z), body.on_ground, body.pose
