"""Levelling and tilling the soil, sowing it, and spreading bone meal."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from math import ceil

from aiplayer.capabilities.farming.plants import Habit, Plant, Substrate, last_age
from aiplayer.capabilities.farming.ripeness import plant_at, ripe_part
from aiplayer.capabilities.farming.rounds import FarmStage, go_round, step_up_to
from aiplayer.planning.goals import ItemGoal
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions, tilling
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import clicks, ownership
from aiplayer.skills.players.people import occupied
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.sites.beds import TILLABLE, weeds
from aiplayer_world.geometry import SIDES, Face, Pos, Vec, beside
from aiplayer_world.sight import Hit, aim

BONE_MEAL = "bone_meal"
_MOST_HELPINGS = 12  # of bone meal on one plant; a sapling takes 4.4 on average
_FROM_A_BONE = 3
_MOST_HOES = 2  # made at one time


def is_sowable(actor: Actor, cell: Pos, plant: Plant) -> bool:
    """Whether it is free, or will be once it is weeded or a bank is dug away, over fit ground."""
    top = beside(cell, Face.UP) if actor.terrain.name(cell) in TILLABLE else cell
    if not weeds(actor.data)[actor.terrain.get(*top)]:
        return False
    tilled = plant.ground is Substrate.FARMLAND and is_untilled(actor, cell)
    return tilled or _bed_of(actor, cell, plant) is not None


def is_untilled(actor: Actor, cell: Pos) -> bool:
    return actor.terrain.name(beside(cell, Face.DOWN)) in TILLABLE


def _bed_of(actor: Actor, cell: Pos, plant: Plant) -> Face | None:
    """The side on which it has something to grow from."""
    sides = SIDES if plant.ground is Substrate.JUNGLE_LOG else (Face.DOWN,)
    fit = Substrate.BANK if plant.block == "bamboo" else plant.ground
    return next((s for s in sides if actor.terrain.name(beside(cell, s)) in fit.value), None)


def bed_in_sight(actor: Actor, eye: Vec, cell: Pos, plant: Plant | None = None) -> Hit | None:
    side = (plant and _bed_of(actor, cell, plant)) or Face.DOWN
    return aim(actor.terrain, eye, beside(cell, side), face=side.opposite, through=[cell])


def hoes_for(actor: Actor, cells: int) -> ItemGoal | None:
    """What to have before tilling so many, if there is no hoe. Stone is worth no first pickaxe."""
    if not cells or tilling.hoes(actor):
        return None
    held, items = ownership.stock(actor), actor.data.items
    quarries = held["cobblestone"] > 1 or any(item.endswith("_pickaxe") for item in held)
    many = cells > items.of("wooden_hoe").durability
    hoe = "stone_hoe" if many and quarries else "wooden_hoe"
    count = min(ceil(cells / items.of(hoe).durability), _MOST_HOES)
    return ItemGoal(hoe, actor.inventory.count(hoe) + count)


async def clear(actor: Actor, cell: Pos) -> None:
    """Take away the weeds in a cell of a plot, or the bank that fills it."""
    terrain, above = actor.terrain, beside(cell, Face.UP)
    banked = terrain.name(cell) in TILLABLE
    for pos in (above, cell) if banked else (cell,):
        state = terrain.get(*pos)
        if terrain.name(pos).endswith("air"):
            continue
        if not (weeds(actor.data)[state] or (banked and pos == cell)):
            raise Failure(Reason.UNSAFE, pos)
        await step_up_to(actor, cell, partial(aim, terrain, target=pos))
        if terrain.get(*pos) == state:
            actor.doing(Stage.BUILDING, pos)  # and so leaves no hole to be filled in
            await block_actions.break_block(actor, pos, bidden=True)


async def till(actor: Actor, soil: Pos) -> None:
    """Clear it, walk up to it, and use any hoe that is held."""
    cell = beside(soil, Face.UP)
    block_actions.check_for_zone(actor, soil)
    await clear(actor, cell)
    if not is_untilled(actor, cell):
        return
    actor.doing(FarmStage.SOWING, cell)
    await step_up_to(actor, cell, lambda eye: bed_in_sight(actor, eye, cell))
    await tilling.till(actor, soil)


async def sow(actor: Actor, cell: Pos, plant: Plant) -> None:
    """Into a cell that `is_sowable`."""
    block_actions.check_for_zone(actor, cell)
    if plant.ground is Substrate.FARMLAND:
        await till(actor, beside(cell, Face.DOWN))
    else:
        await clear(actor, cell)
    actor.doing(FarmStage.SOWING, cell)
    await set_in(actor, cell, plant.seed, lambda eye: bed_in_sight(actor, eye, cell, plant))


async def set_in(actor: Actor, cell: Pos, seed: str, bed: Callable[[Vec], Hit | None]) -> None:
    """Plant a seed or a sapling in an empty cell, on the face that `bed` finds."""
    soil = actor.terrain.name(beside(cell, Face.DOWN))
    await step_up_to(actor, cell, bed)
    if not actor.terrain.name(cell).endswith("air"):
        raise Failure(Reason.CHANGED, cell)
    if seed in ("cactus", "bamboo") and occupied(actor, cell):
        raise Failure(Reason.UNSAFE, cell)
    await clicks.hold_item(actor, seed, ordered=True)
    held = actor.inventory.count(seed)
    await block_actions.stand_still(actor)
    if (hit := bed(actor.world.motion.eye)) is None:
        raise Failure(Reason.OUT_OF_SIGHT, cell)
    actor.body.look_at(hit.point)
    await actor.pause()
    if actor.terrain.name(beside(cell, Face.DOWN)) != soil == "farmland":  # it has dried up
        raise Failure(Reason.CHANGED, cell)
    await block_actions.place_against(actor, hit, cell, keep=True)
    if actor.inventory.held and actor.inventory.held.count == 1:  # the next would be of thin air
        await actor.until(lambda: actor.inventory.count(seed) < held, clicks.ANSWER_TICKS)


def bone_meal_to_be_had(actor: Actor) -> int:
    """What is held, or else what its bones would give."""
    held = ownership.stock(actor)
    return held[BONE_MEAL] or _FROM_A_BONE * held["bone"]


def takes_bone_meal(actor: Actor, cell: Pos) -> bool:
    terrain = actor.terrain
    if terrain.name(cell) in actor.data.block_tags["saplings"]:
        return True
    plant = plant_at(terrain, cell)
    if plant is None or plant.block in ("nether_wart", "sugar_cane", "cactus"):
        return False
    if plant.habit is Habit.STEM:  # it brings no fruit
        return terrain.properties(cell).get("age") not in (None, last_age(actor.data, plant.block))
    return ripe_part(actor.data, terrain, cell) is None


async def fertilise(actor: Actor, cells: Iterable[Pos], most: int | None = None) -> Counter[str]:
    """Bring one plant after another to ripeness, with so much bone meal at most."""
    keep = 0 if most is None else max(actor.inventory.count(BONE_MEAL) - most, 0)

    def spent() -> bool:
        return actor.inventory.count(BONE_MEAL) <= keep

    async def feed(cell: Pos) -> None:
        actor.doing(FarmStage.FERTILISING, cell)
        for _ in range(_MOST_HELPINGS):
            if spent() or not takes_bone_meal(actor, cell):
                return
            await _give_a_helping(actor, cell)

    return await go_round(actor, (c for c in cells if takes_bone_meal(actor, c)), feed, spent)


async def _give_a_helping(actor: Actor, cell: Pos) -> None:
    await step_up_to(actor, cell, partial(aim, actor.terrain, target=cell))
    await clicks.hold_item(actor, BONE_MEAL, ordered=True)
    held = actor.inventory.count(BONE_MEAL)
    await block_actions.use_block(actor, cell)
    used = await actor.until(lambda: actor.inventory.count(BONE_MEAL) < held, clicks.ANSWER_TICKS)
    if not used and takes_bone_meal(actor, cell):
        raise Failure(Reason.REFUSED, cell)
