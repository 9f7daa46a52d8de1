"""How dangerous the world is to the bot as it stands."""

from aiplayer.planning.resolver.risk import Danger
from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import kit
from aiplayer.skills.tuning import Sight


def danger_to(actor: Actor, carried: float = 0) -> Danger:
    world = actor.world
    if world.peaceful:
        return Danger()
    return Danger(
        world.difficulty or "normal",
        world.time_of_day,
        by_sight=actor.tuning.sight is Sight.VISIBLE,
        gear=frozenset(stack.item for stack in kit.sound_gear(actor)),
        carried=carried,
    )
