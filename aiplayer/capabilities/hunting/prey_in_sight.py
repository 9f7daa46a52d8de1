"""The mobs that a plan may count on, and how far off each kind is."""

from dataclasses import replace

from aiplayer.capabilities.hunting import breeding_stock, hunt, wild_animals
from aiplayer.capabilities.hunting.sources import sheep_variant
from aiplayer.planning.resolver.situation import SEARCH_TICKS, Situation
from aiplayer.skills.actor import Actor
from aiplayer_pathfinding.costs import STEP
from aiplayer_world.entities import Entity

_LAST_RESORT = 0.9 * SEARCH_TICKS


def with_prey(actor: Actor, seen: Situation) -> Situation:
    """Wild game, and herds that are not refused: those come before a search."""
    game = hunt.handiest_game(actor, _sort)
    wild = {name: wild_animals.remoteness(actor, mob) * STEP for name, mob in game.items()}
    kept = {
        _sort(mob): _LAST_RESORT
        for mob in breeding_stock.others(actor)
        if not wild_animals.is_denied(actor, mob)
    }
    flock = any(name.endswith("sheep") for name in kept.keys() - wild.keys())
    mobs = {**seen.mobs, **kept, **wild}
    return replace(seen, mobs=mobs, shears_only=flock and "sheep" not in wild)


def _sort(mob: Entity) -> str:
    woolly = mob.kind == "sheep" and not mob.sheared
    return (sheep_variant(mob.colour) if woolly else None) or mob.kind
