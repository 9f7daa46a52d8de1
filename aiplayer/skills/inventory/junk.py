"""What digging a way brings in: blocks to build with, and junk to throw out."""

from collections import Counter

from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import carried, ownership
from aiplayer.skills.inventory.ownership import Use
from aiplayer.skills.inventory.provenance import Origin
from aiplayer_world.gamedata import GameData
from aiplayer_world.inventory import Stack
from aiplayer_world.loot import SILK_TOUCH

SCAFFOLDING = (
    *("dirt", "netherrack", "andesite", "diorite", "granite", "tuff"),
    *("cobbled_deepslate", "cobblestone", "blackstone", "sandstone", "red_sandstone"),
)
# What digging a way brings in, in the order in which it is thrown out.
_JUNK = (
    *("leaf_litter", "gravel", "calcite", "dripstone_block", "moss_block", "basalt"),
    *SCAFFOLDING,
    "sand",
)
_WHOLE_ROCK = ("deepslate", "stone")  # what Silk Touch makes of that rubble
# What a night of wandering brings in, besides saplings and flowers. It goes when no rubble is left.
_LITTER = ("poisonous_potato", "spider_eye", "wheat_seeds", "rotten_flesh")
_RARE_FLOWERS = {"wither_rose", "torchflower"}  # neither grows wild
_SEED_CORN = Counter(wheat_seeds=16)  # to sow a field again


def is_junk(data: GameData, item: str) -> bool:
    return item in _JUNK or item in _litter(data)


def _litter(data: GameData) -> tuple[str, ...]:
    flowers = data.item_tags["small_flowers"] - _RARE_FLOWERS
    return *_LITTER, *sorted(data.item_tags["saplings"] | flowers)


def scaffolding(actor: Actor) -> dict[str, int]:
    """Blocks that the plan can spare, the least valuable first."""
    free = ownership.spare(actor)
    rock = {item: min(free[item], _dug_whole(actor, item)) for item in _WHOLE_ROCK if free[item]}
    return {item: free[item] for item in SCAFFOLDING if free[item]} | +Counter(rock)


def _dug_whole(actor: Actor, item: str) -> int:
    """Stone is rubble only to one who digs it so. Otherwise somebody has smelted it."""
    if not any(stack.enchantment(SILK_TOUCH) for stack in carried.stacks(actor)):
        return 0
    return ownership.origins(actor, Stack(item, 1))[Origin.OWN]


def junk_slots(actor: Actor) -> list[int]:
    """Slots of the current window whose whole stack can go, the least valuable first."""
    return _but_for_the_climb(actor, _spare_slots(actor, (*_JUNK, *_WHOLE_ROCK))) or _spare_slots(
        actor, _litter(actor.data)
    )


def _but_for_the_climb(actor: Actor, slots: list[int]) -> list[int]:
    """Down a shaft, the blocks to pillar out on are kept."""
    surplus = sum(scaffolding(actor).values()) - actor.dimension.trail.shaft_depth
    going = []
    for slot in slots:
        stack = actor.inventory.window.slots[slot]
        count = stack.count if stack and stack.item in (*SCAFFOLDING, *_WHOLE_ROCK) else 0
        if not count or count <= surplus:
            surplus -= count
            going.append(slot)
    return going


def _spare_slots(actor: Actor, items: tuple[str, ...]) -> list[int]:
    window, free = actor.inventory.window, ownership.spare(actor) - _SEED_CORN
    slots = []
    for item in filter(free.get, items):
        held = {s: it for s in window.storage if (it := window.slots[s]) and it.item == item}
        plain = Stack(item, 1)
        left = min(free[item], ownership.allowance(actor, plain, Use.THROW_AWAY))
        if item in _WHOLE_ROCK:
            left = min(left, _dug_whole(actor, item))
        for slot, stack in held.items():
            if stack.variant == plain and stack.count <= left:
                left -= stack.count
                slots.append(slot)
    return slots
