"""Chunk and block packets become terrain."""

from functools import partial

from aiplayer.client.context import Fields, WorldHandlers
from aiplayer.client.registries import Registries
from aiplayer_protocol.features import Features
from aiplayer_protocol.sections import PackedBiomes, biome_in, read_sections
from aiplayer_world.state import World

_DIG_FINISHED = 2
_LEAST_VIEW, _MOST_VIEW, _SPARE_RINGS = 2, 32, 3  # in columns, as the game's client has them


class Chunks:
    def __init__(self, features: Features, registries: Registries) -> None:
        self._features = features
        self._registries = registries
        self._view = _MOST_VIEW

    @property
    def handlers(self) -> WorldHandlers:
        handlers = {
            "map_chunk": self._column,
            "unload_chunk": _unload,
            "login": self._set_view,
            "update_view_distance": self._set_view,
            "update_view_position": self._recentre,
            "block_change": _block,
            "block_action": _lid,
            "multi_block_change": _blocks,
        }
        if not self._features.has_action_sequence:
            handlers["acknowledge_player_digging"] = _dig_answer
        return handlers

    def _set_view(self, _: World, fields: Fields) -> None:
        self._view = max(_LEAST_VIEW, fields["viewDistance"])

    def _recentre(self, world: World, fields: Fields) -> None:
        """A dead player is told of no unloading, so the land round a grave would stay for ever."""
        x, z = fields["chunkX"], fields["chunkZ"]
        for cx, cz in list(world.terrain.columns):
            if max(abs(cx - x), abs(cz - z)) > self._view + _SPARE_RINGS:
                world.terrain.drop_column(cx, cz)

    def _column(self, world: World, fields: Fields) -> None:
        terrain = world.terrain
        biomes: list[PackedBiomes] = []
        sections = read_sections(fields["chunkData"], terrain.height >> 4, self._features, biomes)
        terrain.set_column(fields["x"], fields["z"], list(sections), partial(self._biome, biomes))

    def _biome(self, biomes: list[PackedBiomes], x: int, height: int, z: int) -> str | None:
        number = biome_in(biomes[height >> 4], x, height, z)
        return None if number is None else self._registries.name("worldgen/biome", number)


def _unload(world: World, fields: Fields) -> None:
    world.terrain.drop_column(fields["chunkX"], fields["chunkZ"])


def _block(world: World, fields: Fields) -> None:
    _set(world, **fields["location"], state=fields["type"])


def _lid(world: World, fields: Fields) -> None:
    """Note blocks, bells and pistons use the same packet."""
    pos = fields["location"]["x"], fields["location"]["y"], fields["location"]["z"]
    if world.terrain.name(pos).endswith(("chest", "shulker_box")):
        others = max(0, fields["byte2"] - bool(world.inventory.open))
        if others or world.lids.get(pos, (0, 0))[1]:
            world.lids[pos] = world.tick, others


def _blocks(world: World, fields: Fields) -> None:
    x, y, z = (fields["chunkCoordinates"][axis] << 4 for axis in "xyz")
    for record in fields["records"]:
        _set(world, x + (record >> 8 & 15), y + (record & 15), z + (record >> 4 & 15), record >> 12)


def _dig_answer(world: World, fields: Fields) -> None:
    """In 1.18.2 a refused dig gets no block update, only this."""
    if fields["status"] == _DIG_FINISHED:
        _set(world, **fields["location"], state=fields["block"])


def _set(world: World, x: int, y: int, z: int, state: int) -> None:
    terrain = world.terrain
    if terrain.loaded(x, z) and 0 <= y - terrain.min_y < terrain.height:
        unknown = terrain.blocks.unloaded
        terrain.set(x, y, z, state if 0 <= state < unknown else unknown)
