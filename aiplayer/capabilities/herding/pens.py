"""Choosing the pen that animals are to be led into, and building or mending one."""

from dataclasses import replace
from itertools import product

from aiplayer.capabilities.building.builder import construct
from aiplayer.capabilities.herding import paddocks
from aiplayer.capabilities.herding.paddocks import Paddock
from aiplayer.capabilities.herding.troubles import HerdReason
from aiplayer.capabilities.sleep import shutting
from aiplayer.capabilities.yards.jobs import BuildPen
from aiplayer.jobs.context import JobContext
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import holdings
from aiplayer.skills.failure import Failure
from aiplayer_pathfinding.blueprints.yard import Yard, YardLayout
from aiplayer_world.geometry import Pos
from aiplayer_world.livestock import FODDER

_TORCHES = 4  # on the posts of a pen


async def by_order(bot: JobContext, kind: str, centre: Pos | None) -> Paddock:
    """The nearest if it has such animals, or else an empty one by the place. Or else its own."""
    actor = bot.actor
    if centre:
        await paddocks.bring_into_view(actor, centre)
        pens = await paddocks.with_a_gate(actor, centre)
        pens = [pen for pen in pens if not paddocks.is_a_neighbours(actor, pen)]
        pens.sort(key=lambda pen: pen.distance(centre))
        alike = (pen for pen in pens[:1] if pen.animals(actor, [kind]))
        empty = (pen for pen in pens if not pen.animals(actor, FODDER))
        if paddock := next(alike, None) or next(empty, None):
            paddocks.check_may_enter(actor, paddock)
            holdings.note_work(actor, paddock.place, "pen")
            if paddock.gate and paddock.gate.pos in actor.landmarks.pens:
                _assign(actor, paddock.gate.pos, kind)
            return paddock
    return await own(bot, kind, centre)


async def own(bot: JobContext, kind: str, at: Pos | None = None) -> Paddock:
    actor = bot.actor
    if not paddocks.own(actor, kind):
        if (spare := paddocks.own(actor, "")) and spare.gate:
            _assign(actor, spare.gate.pos, kind)
        else:
            await bot.do(BuildPen(mob=kind, at=at))
            bot.task.plan = ()
    if (paddock := paddocks.own(actor, kind)) is None:
        raise Failure(HerdReason.NO_GATE, actor.feet)
    return paddock


def is_broken(actor: Actor, paddock: Paddock) -> bool:
    """Or overgrown. Only a pen of its own can be, which has to be in view."""
    if paddock.gate is None or (pen := actor.landmarks.pens.get(paddock.gate.pos)) is None:
        return False
    (x0, y, z0), (x1, _, z1) = pen.low, pen.high
    ring = product(range(x0 - 1, x1 + 2), [y], range(z0 - 1, z1 + 2))
    if not all("fence" in actor.terrain.name(cell) for cell in ring if cell not in paddock):
        return True
    inside = product(range(x0, x1 + 1), (y, y + 1), range(z0, z1 + 1))
    return any(actor.grid.materials.wild_leaves[actor.terrain.get(*cell)] for cell in inside)


def is_left_open(actor: Actor, paddock: Paddock) -> bool:
    gate = paddock.gate
    return bool(gate and gate.pos in actor.landmarks.pens and shutting.is_open(actor, gate.pos))


async def mend(bot: JobContext, paddock: Paddock) -> None:
    """Shut the gate of a pen of its own, and put back what a creeper has taken of the fence."""
    actor, gate = bot.actor, paddock.gate
    if gate is None or (pen := actor.landmarks.pens.get(gate.pos)) is None:
        return
    if is_broken(actor, paddock):
        (x0, y, z0), (x1, _, z1) = pen.low, pen.high
        sides = x1 - x0 + 1, z1 - z0 + 1
        front = gate.inward.opposite
        layout = YardLayout(*(sides if front.offset[2] else sides[::-1]))
        yards = (Yard(layout, origin, front) for origin in product((x0, x1), [y], (z0, z1)))
        bot.say("mending_pen", place=gate.pos)
        yard = next(it for it in yards if it.corners == (pen.low, pen.high))
        # The herd would be gone before torches were made.
        await construct(bot, yard.blueprint(lit=actor.inventory.count("torch") >= _TORCHES))
    await shutting.shut(actor, gate.pos)


def _assign(actor: Actor, gate: Pos, kind: str) -> None:
    actor.landmarks.pens[gate] = replace(actor.landmarks.pens[gate], kind=kind)
