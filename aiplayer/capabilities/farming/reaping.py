"""Taking what is ripe. A plant that is broken is sown again before the next is touched."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache

from aiplayer.capabilities.farming.crossing import glean
from aiplayer.capabilities.farming.plants import PLANTS, Habit, Plant, Substrate
from aiplayer.capabilities.farming.ripeness import plant_at, ripe_part
from aiplayer.capabilities.farming.rounds import attempt, go_round, step_up_to
from aiplayer.capabilities.farming.sowing import bed_in_sight, is_untilled, set_in, till
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions, interaction, tilling
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import clicks, ownership
from aiplayer.skills.inventory.collect import collect, drops_of
from aiplayer.skills.routine import Stopped, never
from aiplayer.skills.stage import Stage
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Face, Pos, Vec, beside
from aiplayer_world.sight import aim

GOODS = sorted({item for plant in PLANTS.values() for item in (plant.seed, plant.produce)})
_SPOILT = "poisonous_potato"
_DROP_TICKS = 20
_MOST_BARE = 3  # beds that wait for seed, before the harvest is given up
_FALLING_TICKS = 40  # from the top of a bamboo


@lru_cache(maxsize=64)
def yields_of(data: GameData, plant: Plant) -> frozenset[str]:
    return frozenset(drop.item for drop in data.drops[plant.fruit] if drop.item != _SPOILT)


async def reap_all(
    actor: Actor,
    cells: Iterable[Pos],
    note: Callable[[Pos, Plant], None] = lambda *_: None,
    enough: Callable[[], object] = never,
) -> Counter[str]:
    """Returns how many ripe plants were left, by the cause. `note` hears of each beforehand."""
    began, yields, bare = actor.world.tick, set[str](), dict[Pos, Plant]()

    def is_ripe(cell: Pos) -> bool:
        return ripe_part(actor.data, actor.terrain, cell) is not None

    async def take(cell: Pos) -> None:
        if not ((plant := plant_at(actor.terrain, cell)) and is_ripe(cell)):
            return
        yields.update(yields_of(actor.data, plant))
        note(cell, plant)
        try:
            await reap(actor, cell, plant)
        except Failure as failure:  # somebody may have picked up its seed, and others give more
            unsown = failure.reason in (Reason.OUT_OF_SIGHT, Reason.CHANGED)
            if not (unsown and _is_bare(actor, cell)) or len(bare) >= _MOST_BARE:
                raise
            bare[cell] = plant

    async def gather() -> None:
        if yields:
            await glean(actor, yields, began)
            await pick_up(actor, frozenset(yields), began)

    missed = await go_round(actor, filter(is_ripe, cells), take, enough, gather)
    await gather()
    await go_round(actor, bare, lambda cell: replant(actor, cell, bare[cell]))
    return missed + Counter(left_bare=sum(_is_bare(actor, cell) for cell in bare))


def _is_bare(actor: Actor, cell: Pos) -> bool:
    return actor.terrain.name(cell).endswith("air")


async def reap(actor: Actor, cell: Pos, plant: Plant) -> None:
    """What drops is left lying, but for a seed that is needed at once."""
    terrain, part = actor.terrain, ripe_part(actor.data, actor.terrain, cell)
    if part is None:
        raise Failure(Reason.CHANGED, cell)
    actor.doing(Stage.HARVESTING, part)
    actor.crew.claim(actor, [cell])
    annual = plant.habit is Habit.ANNUAL

    def in_sight(eye: Vec) -> object:
        return aim(terrain, eye, part) and (not annual or bed_in_sight(actor, eye, cell, plant))

    await step_up_to(actor, part, in_sight, for_drops=annual and plant.block != "cocoa")
    yields = yields_of(actor.data, plant)
    if not await clicks.make_room_for(actor, dict.fromkeys(sorted(yields), 1)):
        raise Failure(Reason.FULL)  # before the plant is touched, or it could not be replaced
    if ripe_part(actor.data, terrain, cell) != part:
        raise Failure(Reason.CHANGED, cell)
    if annual:
        await _reap_and_sow(actor, cell, plant)
    elif plant.habit is Habit.BUSH:
        await _pick(actor, cell)
    else:
        await block_actions.break_block(actor, part, bidden=True)


async def _reap_and_sow(actor: Actor, cell: Pos, plant: Plant) -> None:
    began, state = actor.world.tick, actor.terrain.get(*cell)
    try:
        await block_actions.break_block(actor, cell, bidden=True)
        await replant(actor, cell, plant)
    except Stopped:
        # A reflex cannot wait for a seed to be picked up.
        may_stay = _has_seed(actor, plant) or not actor.routine.preempted
        if actor.connection.last_break >= began and may_stay:
            with suppress(Failure):
                await actor.until(lambda: actor.terrain.get(*cell) != state, _DROP_TICKS)
                await replant(actor, cell, plant)
        raise


async def resume(actor: Actor, cell: Pos, plant: Plant) -> None:
    """Finish with the plant at which the work was broken off."""
    if plant.habit is Habit.ANNUAL:
        await attempt(actor, cell, lambda _: replant(actor, cell, plant))
    await pick_up(actor, yields_of(actor.data, plant), actor.world.tick)


async def replant(actor: Actor, cell: Pos, plant: Plant) -> None:
    if not _is_bare(actor, cell):
        return
    if not _has_seed(actor, plant):
        yields = yields_of(actor.data, plant)
        await pick_up(actor, yields, actor.connection.last_break, lambda: _has_seed(actor, plant))
    if not await actor.until(lambda: _has_seed(actor, plant), clicks.ANSWER_TICKS):
        raise Failure(Reason.OUT_OF_SIGHT, cell, plant.seed)
    if plant.ground is Substrate.FARMLAND and is_untilled(actor, cell):  # it has dried up
        if not tilling.hoes(actor):
            raise Failure(Reason.OUT_OF_SIGHT, cell, plant.seed)
        await till(actor, beside(cell, Face.DOWN))
    await set_in(actor, cell, plant.seed, lambda eye: bed_in_sight(actor, eye, cell, plant))


def _has_seed(actor: Actor, plant: Plant) -> bool:
    return ownership.stock(actor)[plant.seed] > 0


async def _pick(actor: Actor, bush: Pos) -> None:
    state = actor.terrain.get(*bush)
    await interaction.use(actor, bush)
    if not await actor.until(lambda: actor.terrain.get(*bush) != state, clicks.ANSWER_TICKS):
        raise Failure(Reason.REFUSED, bush)
    await actor.pause(2)  # for the berries to be announced


async def pick_up(
    actor: Actor, yields: frozenset[str], since: int, enough: Callable[[], bool] = never
) -> None:
    # The drops may be announced after the block's change.
    last_break, now = actor.connection.last_break, actor.world.tick
    await actor.until(lambda: drops_of(actor, yields, since), last_break + _DROP_TICKS - now)
    if "bamboo" in yields:
        await actor.pause_until(last_break + _FALLING_TICKS)
    await collect(actor, yields, since, enough)
