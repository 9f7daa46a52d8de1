"""Blocks that need another to stand on, hang from or cling to, or take their shape from one."""

from collections.abc import Callable, Iterable
from functools import cache

from aiplayer.sandbox.blocks import joins
from aiplayer.sandbox.blocks.farming import FRUITS
from aiplayer.sandbox.blocks.states import facing
from aiplayer.sandbox.portals.shape import framed
from aiplayer_world.gamedata import WATER, Blocks, GameData
from aiplayer_world.geometry import CUBE, SIDES, Face, Pos, beside
from aiplayer_world.terrain import Terrain

# Gives the state that a block keeps among its present neighbours, or None if it breaks.
Rule = Callable[[Terrain, Pos, int], int | None]


def _firm(terrain: Terrain, pos: Pos, face: Face) -> bool:
    return bool(terrain.blocks.boxes(terrain.get(*beside(pos, face))))


def _stands(terrain: Terrain, pos: Pos, state: int) -> int | None:
    return state if _firm(terrain, pos, Face.DOWN) else None


def _sown(terrain: Terrain, pos: Pos, state: int) -> int | None:
    return state if terrain.name(beside(pos, Face.DOWN)) == "farmland" else None


def _attached(terrain: Terrain, pos: Pos, state: int) -> int | None:
    """A stem straightens when its fruit is taken."""
    blocks = terrain.blocks
    stem = blocks.name(state).removeprefix("attached_")
    bears = terrain.name(beside(pos, facing(blocks, state))) in (FRUITS[stem], "unloaded")
    return _sown(terrain, pos, state if bears else blocks.state(stem, age="7"))


def _tilled(terrain: Terrain, pos: Pos, state: int) -> int | None:
    covered = terrain.blocks.boxes(terrain.get(*beside(pos, Face.UP))) == CUBE
    return terrain.blocks.state("dirt") if covered else state


def _shoot(terrain: Terrain, pos: Pos, state: int) -> int | None:
    grown = terrain.name(beside(pos, Face.UP)) == "bamboo"
    return _stands(terrain, pos, terrain.blocks.state("bamboo") if grown else state)


def _floats(terrain: Terrain, pos: Pos, state: int) -> int | None:
    on_water = terrain.blocks.fluid[terrain.get(*beside(pos, Face.DOWN))] == WATER
    return state if on_water else _stands(terrain, pos, state)


def _grows_from(face: Face) -> Rule:
    """A stalk, held by a firm block or by more of itself."""

    def rule(terrain: Terrain, pos: Pos, state: int) -> int | None:
        own, root = terrain.blocks.name(state), terrain.name(beside(pos, face))
        same = own.removesuffix("_plant") == root.removesuffix("_plant").removesuffix("_sapling")
        return state if same or _firm(terrain, pos, face) else None

    return rule


def _cactus(terrain: Terrain, pos: Pos, state: int) -> int | None:
    sides = [side for side in SIDES if terrain.name(beside(pos, side)) != "unloaded"]
    crowded = any(_firm(terrain, pos, side) for side in sides)
    return None if crowded else _stands(terrain, pos, state)


def _two_high(terrain: Terrain, pos: Pos, state: int) -> int | None:
    lower = terrain.blocks.properties(state)["half"] == "lower"
    if terrain.name(beside(pos, Face.UP if lower else Face.DOWN)) != terrain.blocks.name(state):
        return None
    return _stands(terrain, pos, state) if lower else state


def _points(key: str, away: bool = True) -> Rule:
    """Fixed to one neighbour, which its property `key` points away from, or at."""

    def rule(terrain: Terrain, pos: Pos, state: int) -> int | None:
        face = Face[terrain.blocks.properties(state)[key].upper()]
        return state if _firm(terrain, pos, face.opposite if away else face) else None

    return rule


def _clings(terrain: Terrain, pos: Pos, state: int) -> int | None:
    """Vines and lichen lose each face that nothing holds. A vine also hangs from one above."""
    blocks = terrain.blocks
    name, properties = blocks.name(state), dict(blocks.properties(state))
    above = terrain.get(*beside(pos, Face.UP))
    hanging = blocks.properties(above) if name == "vine" == blocks.name(above) else {}
    faces = {face.name.lower(): face for face in Face if face.name.lower() in properties}
    for key, face in faces.items():
        if not _firm(terrain, pos, face) and not (face in SIDES and hanging.get(key) == "true"):
            properties[key] = "false"
    held = any(properties[key] == "true" for key in faces)
    return blocks.state(name, **properties) if held else None


# Names of blocks, of block tags after a "#", and endings of names after a "*".
# A later row overrules an earlier one.
_RULES: tuple[tuple[Rule, str], ...] = (
    (_stands, "#small_flowers #saplings #wool_carpets #carpets #rails #pressure_plates"),
    (_stands, "grass short_grass fern dead_bush bush firefly_bush short_dry_grass tall_dry_grass"),
    (_stands, "snow moss_carpet leaf_litter pink_petals wildflowers cactus_flower seagrass"),
    (_stands, "sweet_berry_bush brown_mushroom red_mushroom sea_pickle fire"),
    (_stands, "crimson_fungus warped_fungus crimson_roots warped_roots nether_sprouts nether_wart"),
    (_stands, "torch soul_torch copper_torch redstone_torch redstone_wire soul_fire"),
    (_sown, "#crops"),
    (_attached, "attached_melon_stem attached_pumpkin_stem"),
    (_tilled, "farmland"),
    (_shoot, "bamboo_sapling"),
    (_floats, "lily_pad"),
    (_cactus, "cactus"),
    (_grows_from(Face.DOWN), "sugar_cane bamboo kelp kelp_plant"),
    (_grows_from(Face.DOWN), "twisting_vines twisting_vines_plant"),
    (_grows_from(Face.UP), "cave_vines cave_vines_plant weeping_vines weeping_vines_plant"),
    (_grows_from(Face.UP), "hanging_roots spore_blossom pale_hanging_moss"),
    (_two_high, "#doors tall_grass large_fern tall_seagrass sunflower lilac rose_bush peony"),
    (_points("facing"), "wall_torch soul_wall_torch copper_wall_torch redstone_wall_torch ladder"),
    (_points("facing"), "#wall_signs"),
    (_stands, "#standing_signs"),
    (_points("facing", away=False), "cocoa"),
    (_points("vertical_direction"), "pointed_dripstone"),
    (_clings, "vine glow_lichen sculk_vein"),
    (framed, "nether_portal"),
    (joins.bed, "#beds"),
    (joins.chest, "chest trapped_chest *copper_chest"),
    (joins.stairs, "#stairs"),
    (joins.fence, "#fences *_bars *_pane"),
)
# Saplings by tag that may also hang under leaves.
_EXEMPT = ("mangrove_propagule",)


@cache
def rules(data: GameData) -> dict[int, Rule]:
    """By state, for each block that needs support."""
    return {
        state: rule
        for rule, words in _RULES
        for word in words.split()
        for name in _named(data, word)
        if name not in _EXEMPT
        for state in _states(data.blocks, name)
    }


def _named(data: GameData, word: str) -> Iterable[str]:
    if word[0] == "*":
        return [name for name in data.blocks.by_name if name.endswith(word[1:])]
    return data.block_tags.get(word[1:], ()) if word[0] == "#" else [word]


def _states(blocks: Blocks, name: str) -> range:
    kind = blocks.by_name.get(name)
    return range(kind.min_state, kind.max_state + 1) if kind else range(0)
