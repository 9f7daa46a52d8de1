"""Seeded houses of two floors, cluttered with whatever players furnish and wall with."""

import random
from itertools import product

SIDE, STOREY = 9, 4
_FACINGS = ("north", "east", "south", "west")


def interior(seed):
    """Blocks by place, as `schematics.read` gives them."""
    rng, blocks, last = random.Random(seed), {}, SIDE - 1
    for x, y, z in product(range(SIDE), range(2 * STOREY + 1), range(SIDE)):
        if y % STOREY == 0 or x in (0, SIDE // 2, last) or z in (0, last):
            blocks[x, y, z] = "spruce_planks", {}
    _doorway(blocks, rng, (0, 1, rng.randint(1, last - 1)), plain=True)
    for floor in (1, STOREY + 1):
        for z in rng.sample(range(1, last), 2):
            _doorway(blocks, rng, (SIDE // 2, floor, z))
    _way_up(blocks, rng)
    for x, floor, z in product(range(1, last), (1, STOREY + 1), range(1, last)):
        for rise, share in ((0, 0.35), (1, 0.12), (2, 0.15)):
            if (x, floor + rise, z) not in blocks and rng.random() < share:
                blocks[x, floor + rise, z] = _thing(rng, on_the_floor=not rise)
    return {pos: block for pos, block in blocks.items() if block[0] != "air"}


def _flags(rng, *names):
    return {name: rng.choice(("true", "false")) for name in names}


def _trapdoor(rng):
    half = rng.choice(("top", "bottom"))
    return "oak_trapdoor", {"facing": rng.choice(_FACINGS), "half": half, **_flags(rng, "open")}


def _thing(rng, on_the_floor):
    facing, half = {"facing": rng.choice(_FACINGS)}, rng.choice(("top", "bottom"))
    things = [
        _trapdoor(rng),
        ("oak_slab", {"type": half}),
        ("oak_stairs", {**facing, "half": half}),
        ("glass_pane", _flags(rng, *_FACINGS)),
        ("oak_fence", _flags(rng, *_FACINGS)),
        ("cobblestone_wall", {}),
        ("lantern", {"hanging": "false" if on_the_floor else "true"}),
        ("iron_chain", {}),
        ("bookshelf", {}),
    ]
    if on_the_floor:
        plain = "red_carpet white_carpet cauldron composter hopper flower_pot enchanting_table cake"
        things += [(name, {}) for name in plain.split()]
        things += [(name, facing) for name in ("chest", "anvil", "lectern", "oak_fence_gate")]
        things += [("red_bed", facing), ("snow", {"layers": str(rng.randint(1, 7))})]
    return rng.choice(things)


def _doorway(blocks, rng, pos, plain=False):
    x, y, z = pos
    swing = {"hinge": rng.choice(("left", "right")), **_flags(rng, "open")}
    door = rng.choice(("oak_door", "copper_door")), {"facing": rng.choice(_FACINGS), **swing}
    kinds = [
        [(door[0], door[1] | {"half": half}) for half in ("lower", "upper")],
        [("oak_fence_gate", {"facing": "east"}), ("air", {})],
        [("air", {}), ("oak_slab", {"type": "top"})],
        [("oak_slab", {"type": "bottom"}), ("air", {})],
        [_trapdoor(rng), _trapdoor(rng)],
    ]
    blocks[x, y, z], blocks[x, y + 1, z] = kinds[0] if plain else rng.choice(kinds)
    if plain:
        blocks[x + 1, y, z] = blocks[x + 1, y + 1, z] = "air", {}


def _way_up(blocks, rng):
    x, z = SIDE - 2, rng.randint(1, SIDE - 5)
    kind = rng.choice(("hatch", "hatch", "scaffolding", "vines", "stairs"))
    for y in range(1, STOREY + 3):
        blocks[x, y, z] = "air", {}
    for y in range(1, STOREY + 1):
        if kind == "stairs":
            blocks[x, STOREY, z + y - 1] = "air", {}
            blocks[x, y, z + y - 1] = "oak_stairs", {"facing": "south"}
        elif kind == "hatch":
            blocks[x, y, z] = ("ladder", {"facing": "west"}) if y < STOREY else _trapdoor(rng)
        else:
            vine, scaffold = ("vine", {"east": "true"}), ("scaffolding", {"distance": "0"})
            blocks[x, y, z] = vine if kind == "vines" else scaffold
