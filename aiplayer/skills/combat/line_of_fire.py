"""Whether an arrow would get to its target, and could harm nobody else even if it missed."""

import math
from itertools import islice, pairwise

from aiplayer.skills.actor import Actor
from aiplayer.skills.combat.melee import is_spared
from aiplayer.skills.combat.threats import Style, menace
from aiplayer_world import arrows
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Vec
from aiplayer_world.sight import raycast

SURE_RANGE = 0.3 / arrows.SCATTER  # blocks, for half the width of a zombie

_KNOWN = 48  # blocks; servers tell of no animal or player much further off
_MOST_TICKS = 120
_BERTH = 1.0  # blocks, besides a body's own size
_DASH = 0.3  # blocks a tick that somebody may run into the arrow's way
_NEWS_TICKS = 3  # by which their place may be out of date
_LIFELESS = ("item", "experience_orb", "arrow", "spectral_arrow", "trident", "falling_block")
_TOUCHY = ("enderman", "piglin")  # harmless until they are hit


def is_clear(actor: Actor, target: Entity, shot: arrows.Shot, *, still: bool) -> bool:
    """A miss at a target overhead would come down out of sight, so that shot has to be sure:
    the target stands `still`, and is wider than the arrows scatter.
    """
    sure = still and math.dist(actor.world.motion.eye, target.position) <= SURE_RANGE
    way = _way_of(actor, shot.heading, math.inf if sure else _KNOWN)
    if way is None:
        return False
    flown = sum(math.dist(start, end) for start, end in pairwise(way))
    # The ground behind a target's feet may be struck within the same tick.
    if flown < math.dist(way[0], target.position) - 1.5 or len(way) < shot.ticks:
        return False
    others = (each for each in actor.world.entities.values() if each is not target)
    return not any(_is_at_risk(actor, each, way) for each in others if _is_innocent(actor, each))


def _way_of(actor: Actor, heading: Vec, farthest: float) -> list[Vec] | None:
    """Up to the block that stops it. None if it flies on beyond the `farthest`."""
    eye = actor.world.motion.eye
    way = [arrows.nock(eye)]
    for start, end in pairwise(islice(arrows.course(eye, heading), _MOST_TICKS)):
        length = math.dist(start, end)
        dx, dy, dz = ((b - a) / length for a, b in zip(start, end, strict=True))
        if hit := raycast(actor.terrain, start, (dx, dy, dz), length):
            return [*way, hit.point]
        if math.dist(end[::2], eye[::2]) > farthest:
            break
        way.append(end)
    return None


def _is_innocent(actor: Actor, entity: Entity) -> bool:
    """All but plain monsters. An arrow also breaks a painting, an item frame or a boat."""
    if entity.kind in _LIFELESS or entity.health == 0:
        return False
    kind = actor.data.entities.by_name.get(entity.kind)
    if kind is None or not kind.hostile or is_spared(entity) or entity.kind in _TOUCHY:
        return True
    return menace(entity).style is Style.DREADED


def _is_at_risk(actor: Actor, entity: Entity, way: list[Vec]) -> bool:
    kind = actor.data.entities.by_name.get(entity.kind)
    height, width = (kind.height, kind.width) if kind else (2.0, 2.0)
    middle = entity.x, entity.y + height / 2, entity.z
    if _is_behind(way[0], way[1], middle):
        return False
    # An arrow that scatters upwards flies on past the end of its way.
    overshot = tuple(2 * b - a for a, b in zip(way[max(len(way) - 4, 0)], way[-1], strict=True))
    beyond = overshot[0], way[-1][1], overshot[2]
    for tick, (start, end) in enumerate(pairwise([*way, beyond])):
        share = _share_along(start, end, middle)
        nearest = [a + (b - a) * min(max(share, 0), 1) for a, b in zip(start, end, strict=True)]
        scatter = 2 * arrows.SCATTER * math.dist(way[0], end)
        berth = _BERTH + max(height, width) / 2 + scatter + _DASH * (tick + _NEWS_TICKS)
        if math.dist(nearest, middle) < berth:
            return True
    return False


def _is_behind(start: Vec, then: Vec, point: Vec) -> bool:
    """Out of arm's reach, of a shot so flat that it cannot come down there."""
    dx, dz = then[0] - start[0], then[2] - start[2]
    ahead = ((point[0] - start[0]) * dx + (point[2] - start[2]) * dz) / (math.hypot(dx, dz) or 1)
    return abs(then[1] - start[1]) < math.hypot(dx, dz) and ahead < -_BERTH


def _share_along(start: Vec, end: Vec, point: Vec) -> float:
    """0 for a point abreast of the start, and 1 of the end."""
    along = sum((p - a) * (b - a) for a, b, p in zip(start, end, point, strict=True))
    return along / (math.dist(start, end) ** 2 or 1)
