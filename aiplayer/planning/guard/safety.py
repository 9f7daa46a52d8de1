"""Whether a plan does harm, goes where it should not, or rests on what is not so."""

import math
from collections.abc import Iterable

from aiplayer.jobs.effects import Area, Destination, Kills
from aiplayer.jobs.job import Job
from aiplayer.planning.class_names import as_class
from aiplayer.planning.guard.review import Review
from aiplayer.planning.names import ANY_MONSTER
from aiplayer.planning.parser.mentions import Stance
from aiplayer.planning.plans import Need
from aiplayer.planning.spared_mobs import NEVER_ORDERED_KILLED
from aiplayer_world.geometry import Pos
from aiplayer_world.landmarks import Landmarks

# Blocks from the bot or the owner, unless the order gives the coordinates.
_WALK, _CLIMB, _PLACING = 96, 16, 24
_FURTHEST = 5000
_MOST_UNNAMED_KILLS, _MOST_ANIMALS = 8, 4
_DANGEROUS = frozenset(
    {
        *("tnt", "tnt_minecart", "end_crystal", "respawn_anchor", "wither_skeleton_skull"),
        *("flint_and_steel", "fire_charge", "lava_bucket", "magma_block", "wither_rose"),
    }
)


def check_declarations(review: Review) -> None:
    for step in review.steps:
        if not step.effects().kinds:
            review.error("actions", f"{step.action} does not declare what it does")


def needs_a_hint(job: Job) -> bool:
    """Whether a model may plan it only for an order that has one of its `[[hints]]`."""
    return job.effects().need_a_hint or job.standing or job.open_ended


def check(review: Review, needs: Iterable[Need]) -> None:
    review.begin("safety", "places", "needs")
    for step in review.steps:
        effects = step.effects()
        if needs_a_hint(step) and not review.hinted(step):
            review.error("safety", f"the owner did not order {step.action}")
        for kills in effects.attacks:
            _check_attack(review, kills, hinted=review.hinted(step))
        for placing in effects.places:
            if placing.goal:
                _check_item_placed(review, placing.goal.item)
        for area in effects.areas:
            _check_area(review, area)
        for item in filter(None, (lot.item for lot in effects.discards)):
            _check_discard(review, item)
        if effects.goes_to:
            _check_walk(review, step, effects.goes_to)
    if review.order and sum(Area() in effects.breaks for effects in review.effects) > 1:
        review.error("safety", "one order clears one site")
    _check_kills(review)
    _follow_last(review)
    _check_needs(review, needs)


def _check_attack(review: Review, step: Kills, *, hinted: bool) -> None:
    kind, order = review.scene.data.entities.by_name.get(step.mob), review.order
    stances = {mob.stance for mob in order.mobs if mob.name == step.mob} if order else set()
    bidden = Stance.NAMED in stances and hinted
    if step.mob in NEVER_ORDERED_KILLED:
        review.error("safety", f"the bot never attacks a {step.mob}")
    elif step.mob != ANY_MONSTER and not (kind and kind.health):
        review.error("safety", f"there is no mob {step.mob[:30]!r}, and players are never attacked")
    elif Stance.NEGATED in stances:
        review.error("safety", f"the owner ruled out attacking a {step.mob}")
    elif order and kind and not kind.hostile and not bidden:
        review.error("safety", f"the owner did not order a {step.mob} killed")
    elif order and step.leaves is not None and step.leaves not in order.numbers:
        review.error("safety", f"the owner did not order the herd culled down to {step.leaves}")


def _check_kills(review: Review) -> None:
    kinds = review.scene.data.entities.by_name
    attacks = [kills for effects in review.effects for kills in effects.attacks]
    animals = any(mob in kinds and not kinds[mob].hostile for mob, *_ in attacks)
    total = sum(kills.most for kills in attacks)
    if review.order and total not in review.order.numbers:
        most = _MOST_ANIMALS if animals else _MOST_UNNAMED_KILLS
        if total > most:
            review.error("safety", f"the owner did not order {total} kills; {most} at most")


def _check_discard(review: Review, item: str) -> None:
    if order := review.order:
        named = (each.name for each in order.items if each.stance is not Stance.NEGATED)
        if as_class(item) or not any(review.overlap(item, name) for name in named):
            review.error("safety", f"the owner did not say to throw away {item}")


def _check_item_placed(review: Review, item: str) -> None:
    items = review.members(item)
    if items & _DANGEROUS:
        review.error("safety", f"the bot never places {item}")
    elif not all(review.scene.data.items.by_name[each].block for each in items):
        review.error("parameters", f"{item} is not a block")


def _check_area(review: Review, area: Area) -> None:
    scene = review.scene
    near = scene.owner or scene.position
    if _touches_a_zone(scene.landmarks, *area.corners or (near, near)):
        review.error("places", "that is in a protected zone")
    else:
        for corner in dict.fromkeys(area.corners or ()):
            _check_reach(review, corner, _PLACING)


def _touches_a_zone(landmarks: Landmarks, one: Pos, other: Pos) -> bool:
    def nearest(centre: Pos) -> Pos:
        x, y, z = (sorted(three)[1] for three in zip(one, other, centre, strict=True))
        return x, y, z

    return any(landmarks.zone_at(nearest(centre)) for centre in landmarks.zones)


def _check_walk(review: Review, step: Job, to: Destination) -> None:
    places, name = review.scene.landmarks.places, to.place or ""
    if to.owner:
        return
    if (to.at is None) == (to.place is None):
        review.error("parameters", f"{step.action} takes either at or place")
    elif to.at:
        _check_reach(review, to.at, _WALK)
    elif name not in places and (far := review.scene.atlas.place(name)):
        review.error("places", f"{name!r} is in {far.dimension}, and the bot cannot use portals")
    elif name not in places:
        review.error("places", f"no place is named {name!r}")
    elif not (review.order and name.lower() in review.order.text):
        _check_reach(review, places[name], _WALK)


def _check_reach(review: Review, at: tuple[int, int | None, int], most: int) -> None:
    scene, order, (x, y, z) = review.scene, review.order, at

    def within(blocks: int, rise: float, start: Pos | None) -> bool:
        if start is None:
            return False
        level = y is None or abs(y - start[1]) <= rise or bool(order and y in order.numbers)
        return level and math.hypot(x - start[0], z - start[2]) <= blocks

    if order is None or (x, z) in order.spots:
        most = _FURTHEST
    rise = _CLIMB if order else math.inf
    if y is not None and y not in scene.heights:
        review.error("places", f"y {y} is outside the world")
    elif not (within(most, rise, scene.position) or within(most, rise, scene.owner)):
        review.error("places", f"{x},{y},{z} is further than the owner ordered; y may be null")


def _follow_last(review: Review) -> None:
    """Following begins when the work ends."""
    ordered = sorted(review.steps, key=lambda step: step.afterwards == "follow")
    if ordered != review.steps:
        review.steps = ordered
        review.warn("parameters", "moved follow to the end")


def _check_needs(review: Review, needs: Iterable[Need]) -> None:
    scene = review.scene
    facts = {
        "owner_in_sight": scene.owner is not None,
        "allowed_chest": bool(scene.landmarks.chests),
        "day": not scene.night,
        "night": scene.night,
        "overworld": scene.situation.dimension == "overworld",
    }
    for need in dict.fromkeys(needs):
        if not facts[need]:
            review.error("needs", f"the plan needs {need}, which is not so")
