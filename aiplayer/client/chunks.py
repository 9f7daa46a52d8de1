"""Chunk and block packets become terrain."""

from aiplayer.client.context import Fields, WorldHandlers
from protocol.features import Features
from protocol.sections import read_sections
from world.state import World

_DIG_FINISHED = 2


class Chunks:
    def __init__(self, features: Features) -> None:
        self._features = features

    @property
    def handlers(self) -> WorldHandlers:
        handlers = {
            "map_chunk": self._column,
            "unload_chunk": _unload,
            "block_change": _block,
            "multi_block_change": _blocks,
        }
        if not self._features.has_action_sequence:
            handlers["acknowledge_player_digging"] = _dig_answer
        return handlers

    def _column(self, world: World, fields: Fields) -> None:
        sections = read_sections(fields["chunkData"], world.terrain.height >> 4, self._features)
        world.terrain.set_column(fields["x"], fields["z"], list(sections))


def _unload(world: World, fields: Fields) -> None:
    world.terrain.drop_column(fields["chunkX"], fields["chunkZ"])


def _block(world: World, fields: Fields) -> None:
    _set(world, **fields["location"], state=fields["type"])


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
