"""A death whose drops are yet to be seen to, and the form in which that outlasts a restart."""

from collections import Counter
from dataclasses import dataclass, replace

from aiplayer.capabilities.survival.death_recovery import Death
from aiplayer.jobs.task import Task
from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory.death_drops import DeathDrops
from aiplayer.skills.inventory.provenance import Origin, Provenance
from aiplayer_world.geometry import Location
from aiplayer_world.inventory import variant_of
from aiplayer_world.landmarks import Remains


@dataclass(frozen=True, slots=True, eq=False)
class Grave:
    place: Location
    death: Death
    task: Task | None  # that was at hand
    dropped: Counter[str]
    worth_a_visit: bool  # not if the bot had nothing, or has now died there twice


def remains_of(death: Death, provenance: Provenance) -> Remains:
    astray = death.drops.astray
    lenders = {
        variant.key: tuple((at.dimension, at.pos) for at in chests if at)
        for variant, origins in astray.items()
        if any(chests := provenance.lenders(variant, origins.total()))
    }
    return Remains(
        death.cause,
        tuple(death.trail),
        death.down_a_shaft,
        tuple((stack.variant.key, stack.count, stack.damage) for stack in death.drops.stacks),
        {variant.key: {o.value: n for o, n in each.items()} for variant, each in astray.items()},
        lenders,
    )


def recalled(actor: Actor, place: Location, remains: Remains, task: Task | None) -> Grave:
    """Drops do not age while nobody is near, so they are given their whole time again."""
    stacks = [replace(variant_of(key), count=n, damage=wear) for key, n, wear in remains.stacks]
    stacks = [stack for stack in stacks if stack.item in actor.data.items.by_name]
    drops = DeathDrops(place, stacks, Provenance())
    for variant in drops.astray:
        if noted := remains.origins.get(variant.key):
            drops.astray[variant] = Counter({origin: noted.get(origin, 0) for origin in Origin})
        for chest in remains.lenders.get(variant.key, ()):
            actor.provenance.lent_by(variant, Location(*chest))
    dropped = sum((Counter({stack.item: stack.count}) for stack in stacks), Counter[str]())
    trail, tick = remains.trail, actor.world.tick
    death = Death(place.pos, remains.cause, tick, trail, remains.down_a_shaft, drops)
    return Grave(place, death, task, dropped, bool(stacks))
