"""Fenced fields and herds, and the owner's leave to take from one."""

import math
from collections.abc import Generator, Iterable, Sequence
from itertools import product
from typing import Literal, TypeVar

import numpy as np

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import holdings
from aiplayer_pathfinding.astar.local_search import pen_walked
from aiplayer_pathfinding.astar.trail import under_sky
from aiplayer_pathfinding.protection.enclosures import Enclosure, Enclosures, find_enclosures
from aiplayer_pathfinding.protection.relief import column_of
from aiplayer_pathfinding.sites.fields import field_cells
from aiplayer_world.geometry import OVERWORLD, Face, Pos, Vec, beside, block_at, foot_of
from aiplayer_world.search import blocks_around

Cause = Literal["field", "herd", "cull"]  # to harvest; to milk and shear; to kill

_T = TypeVar("_T")

FORBIDDEN = "no_leave"
_CROPS = ("wheat", "carrots", "potatoes", "beetroots", "nether_wart", "cocoa", "sweet_berry_bush")
_BEDS = ("farmland", "soul_sand")
_SURVEY_HOLDS = 32  # blocks from where it was made
_WITHIN_A_TICK = 4  # columns to each side
_MOST_SIGNS, _SIGNS_AT_ONCE = 48, 6  # the nearest, of those that say whose a thing is
_RIM, _WIDEST = 4, 64  # blocks: of the land in view, and of a pasture's part beyond that
_MEANT_WITHIN = 8  # blocks from where an owner stands or points


async def look_for_fences(actor: Actor, *, afresh: bool = True) -> None:
    """Bring `protection.enclosures` up to date, and what the signs on them and beside them say.

    Unless `afresh`, the fences are surveyed only once the bot has moved on.
    """
    await _survey(actor, afresh)
    if actor.world.signs or actor.grid.protection.signed:
        await actor.think(holdings.read_signs(actor, actor.feet, actor.job.serving, _MOST_SIGNS))


async def _survey(actor: Actor, afresh: bool) -> None:
    protection, feet = actor.grid.protection, actor.feet
    land = protection.builds.land
    if last := protection.surveyed:
        near = math.hypot(feet[0] - last[0][0], feet[2] - last[0][2]) < _SURVEY_HOLDS
        if near and (not afresh or last[1] == land.revision):
            return
    revision = land.revision
    protection.enclosures = await actor.think(find_enclosures(land, column_of(feet)))
    protection.surveyed = feet, revision
    for mob in actor.world.entities.values() if protection.enclosures.each else ():
        pen = protection.enclosures.around(block_at(mob.position))
        mob.seen_penned |= pen is not None and pen.sure


def look_at_once(actor: Actor, place: Pos, owners: Sequence[str]) -> Enclosures:
    """For a whisper, which is answered in its tick. The last survey serves if it still holds."""
    protection = actor.grid.protection
    land, last = protection.builds.land, protection.surveyed
    if not (last and last[1] == land.revision and math.dist(last[0], place) < _SURVEY_HOLDS):
        protection.enclosures = _finished(find_enclosures(land, column_of(place), _WITHIN_A_TICK))
        protection.surveyed = None
    _finished(holdings.read_signs(actor, place, owners, _SIGNS_AT_ONCE))
    return protection.enclosures


def _finished(search: Generator[None, None, _T]) -> _T:
    try:
        while True:
            next(search)
    except StopIteration as finished:
        found: _T = finished.value
        return found


def pen_of(actor: Actor, position: Vec) -> Enclosure | None:
    """What holds an animal: a fence that is seen from above, or else whatever ends its walks."""
    return fence_round(actor, position) or pen_walked(actor.grid, position)


def fence_round(actor: Actor, position: Vec) -> Enclosure | None:
    """As of the last survey. A small animal may stand in the fence's own cell."""
    enclosures, (x, y, z) = actor.grid.protection.enclosures, position
    if not enclosures.each:
        return None
    corners = (block_at((x + dx, y, z + dz)) for dx, dz in product((0, -0.5, 0.5), repeat=2))
    return next(filter(None, map(enclosures.around, corners)), None)


def field_of(actor: Actor, plant: Pos) -> Enclosure | None:
    """One under a roof or under the ground is somebody's too, unless one can walk away from it."""
    if under_sky(actor.grid, plant) or actor.terrain.name(beside(plant, Face.DOWN)) not in _BEDS:
        return actor.grid.protection.enclosures.around(plant)
    return pen_of(actor, foot_of(plant))


def open_field_of(actor: Actor, plant: Pos) -> Enclosure | None:
    """The beds that it stands among. None for what grows wild, as berries do."""
    soil = actor.terrain.name(beside(plant, Face.DOWN))
    if soil == "farmland" or (soil == "soul_sand" and actor.world.dimension == OVERWORLD):
        return Enclosure.of([plant, *field_cells(actor.grid, plant)])
    return None


def leave_for(actor: Actor, enclosure: Enclosure, cause: Cause) -> bool | None:
    """The owner's word, or None if there has been none.

    Leave to kill is leave to milk and shear, and a refusal of those is one to kill.
    """

    def word_on(use: Cause) -> bool | None:
        anchor = _permit_in(actor, enclosure, use)
        return None if anchor is None else actor.landmarks.permits[anchor]

    word = word_on(cause)
    if cause == "herd" and word is None:
        word = word_on("cull") or None
    elif cause == "cull" and word_on("herd") is False:
        word = False
    return False if word is None and _may_be_refused(actor, enclosure) else word


def note_leave(actor: Actor, anchor: Pos, given: bool, owners: Iterable[str]) -> None:
    """File these owners' word, and drop an earlier one on the same herd that it overrules."""
    marks, twin, cause = actor.landmarks, _twin(anchor), _cause_at(actor, anchor)
    marks.permits[anchor] = given
    sweeping = cause == ("cull" if given else "herd")
    contrary = marks.permits.get(twin) is (not given) and _cause_at(actor, twin) != "field"
    if sweeping and contrary and (not given or marks.belongs_to("permit", twin, owners)):
        del marks.permits[twin]


def anchor_in(actor: Actor, enclosure: Enclosure, cause: Cause, near: Pos) -> Pos | None:
    """The cell that a word on this field or herd is, or would be, filed under."""
    if anchor := _permit_in(actor, enclosure, cause):
        return anchor
    if cause != "field":
        other = _permit_in(actor, enclosure, "cull" if cause == "herd" else "herd")
        if other and _cause_at(actor, _twin(other)) == cause:
            return _twin(other)
    spots = np.argwhere(enclosure.spots)[:, ::-1] + enclosure.corner
    nearest = spots[np.argsort(np.hypot(*(spots - near[::2]).T), kind="stable")[:400]]
    cells = ((x, near[1] + up, z) for (x, z), up in product(nearest.tolist(), (0, 1, -1, 2, -2)))
    fitting = (cell for cell in cells if _cause_at(actor, cell) == cause)
    if cause != "field":
        fitting = (cell for cell in fitting if _cause_at(actor, _twin(cell)) != "field")
    return next(fitting, None)


def anchor_near(actor: Actor, cause: Cause, point: Vec) -> Pos | None:
    """`anchor_in`, for the enclosure that an owner means by standing or pointing here."""
    x, y, z = here = block_at(point)
    enclosures = look_at_once(actor, here, actor.job.serving)
    span = range(-_MEANT_WITHIN, _MEANT_WITHIN + 1)
    cells = sorted(
        ((x + a, y, z + b) for a in span for b in span), key=lambda c: math.dist(c, here)
    )
    near = dict.fromkeys(filter(None, map(enclosures.around, cells)))
    for enclosure in near or filter(None, [pen_of(actor, point)]):
        if cause != "field" and len(near) > 1 and not _has_animals(actor, enclosure):
            continue
        if anchor := anchor_in(actor, enclosure, cause, here):
            return anchor
    farmland = actor.data.blocks.mask(["farmland"] * (cause == "field"))
    for soil in blocks_around(actor.terrain, farmland, here, _MEANT_WITHIN, 2)[:1]:
        if field := open_field_of(actor, bed := beside(soil, Face.UP)):
            return anchor_in(actor, field, cause, bed)
    return None


def _has_animals(actor: Actor, enclosure: Enclosure) -> bool:
    kinds = actor.data.entities.by_name
    return any(
        mob.kind != "player" and mob.kind in kinds and kinds[mob.kind].health
        for mob in actor.world.entities.values()
        if block_at(mob.position) in enclosure
    )


def _permit_in(actor: Actor, enclosure: Enclosure, cause: Cause) -> Pos | None:
    """The latest. Leave from another bot's owner is none, but anybody's refusal holds."""
    marks = actor.landmarks
    anchors = (
        anchor
        for anchor, allowed in reversed(marks.permits.items())
        if anchor in enclosure and _cause_at(actor, anchor) == cause
        if not allowed or marks.belongs_to("permit", anchor, actor.job.serving)
    )
    return next(anchors, None)


def _may_be_refused(actor: Actor, enclosure: Enclosure) -> bool:
    """Whether it runs out of view, and a refusal lies out there."""

    def in_view(x: int, z: int) -> bool:
        return all(actor.terrain.loaded(x + a, z + b) for a, b in product((-_RIM, _RIM), repeat=2))

    permits = actor.landmarks.permits.items()
    unseen = [(x, z) for (x, _, z), allowed in permits if not (allowed or in_view(x, z))]
    if not unseen:
        return False
    rim = [spot for spot in enclosure.outermost() if not in_view(*spot)]
    return any(math.dist(spot, anchor) < _WIDEST for spot in rim for anchor in unseen)


def _cause_at(actor: Actor, anchor: Pos) -> Cause:
    """One wall may hold both a field and a herd, and a word on one is none on the other.

    The two words on a herd are filed one above the other, that on killing at the even height:
    no change to the pen can then turn one into the other.
    """
    name = actor.terrain.name
    if name(anchor) in _CROPS or name(beside(anchor, Face.DOWN)) in _BEDS:
        return "field"
    return "herd" if anchor[1] % 2 else "cull"


def _twin(anchor: Pos) -> Pos:
    """Where the other word on the same herd is filed."""
    x, y, z = anchor
    return x, y ^ 1, z
