"""What a dead mob leaves: its loot, some of its gear, and a slime's halves."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from aiplayer.sandbox.blocks.loot import chosen
from aiplayer.sandbox.mobs.birth import Birth
from aiplayer.sandbox.mobs.mob import Mob
from aiplayer_world.gamedata import GameData
from aiplayer_world.inventory import Stack

_GEAR_CHANCE = 0.085


def loot(data: GameData, mob: Mob, by_player: bool, rng: Random) -> Iterator[Stack]:
    if mob.baby and not mob.species.monster:
        return
    traits = {"size": str(mob.size)} | ({} if mob.sheared else {"color": mob.colour})
    table = [d for d in data.mob_drops.get(mob.kind, ()) if d.when.items() <= traits.items()]
    for drop in chosen([d for d in table if by_player or d.chance == 1], rng):
        if (count := rng.randint(drop.low, drop.high)) > 0:
            yield Stack(drop.item, count)
    for stack in mob.gear.values():
        if stack.item == "nautilus_shell":
            yield stack
        elif by_player and rng.random() < _GEAR_CHANCE:
            life = data.items.by_name[stack.item].durability
            left = rng.randint(0, rng.randrange(max(life - 3, 1)))
            yield replace(stack, damage=life - max(left, 1)) if life else stack


def halves(mob: Mob, rng: Random) -> Iterator[Birth]:
    (x, y, z), apart = mob.position, mob.width / 2
    for index in range(rng.randint(2, 4) if mob.size > 1 else 0):
        place = x + (index % 2 - 0.5) * apart, y + 0.5, z + (index // 2 - 0.5) * apart
        yield Birth(mob.kind, place, size=mob.size // 2)
