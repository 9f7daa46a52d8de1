"""A right click on a block: opens a station or a door, or places what the hand holds."""

from aiplayer.sandbox.boxes import grown, overlap
from aiplayer.sandbox.chunks import ChunkView
from aiplayer.sandbox.fields import pos_of
from aiplayer.sandbox.opacity import full_cubes
from aiplayer.sandbox.player import Player
from aiplayer.sandbox.seat import Fields, Seat
from aiplayer.sandbox.unseen import PATIENCE_TICKS
from aiplayer.sandbox.windows import STATIONS, Windows
from world.collision import shifted
from world.gamedata import WATER
from world.geometry import Face, Pos, beside

_HEADINGS = (Face.SOUTH, Face.WEST, Face.NORTH, Face.EAST)  # by quarter turns of yaw
_HINGED = ("_door", "_trapdoor", "_fence_gate")
_AXES = "yyzzxx"  # by face


class Placing:
    def __init__(self, seat: Seat, view: ChunkView, windows: Windows) -> None:
        self._seat = seat
        self._player = seat.player
        self._terrain = seat.level.terrain
        self._blocks = seat.level.data.blocks
        self._view = view
        self._windows = windows

    def use_on_block(self, fields: Fields) -> None:
        seat, pos = self._seat, pos_of(fields["location"])
        on_block = all(abs(fields[f"cursor{axis}"] - 0.5) < 1.0000001 for axis in "XYZ")
        if not seat.reaches(pos):
            seat.flag("reach", f"clicked {pos}, out of reach")
        elif not on_block or not 0 <= fields["direction"] <= 5:
            seat.flag("place", f"the point clicked is not on the block at {pos}")
        else:
            face = Face(fields["direction"])
            if not seat.teleporting and not seat.level.protects(pos):
                self._use(pos, face)
            seat.warn_of_protection(pos)
            self._view.resend(pos)
            self._view.resend(beside(pos, face))

    def _use(self, pos: Pos, face: Face) -> None:
        held, name = self._player.backpack.held, self._terrain.name(pos)
        reacts = not (self._player.sneaking and held)
        if reacts and name in STATIONS:
            self._windows.open_station(pos)
        elif reacts and name.endswith(_HINGED) and not name.startswith("iron_"):
            self._swing(pos, name)
        elif held and (block := self._seat.level.data.items.by_name[held.item].block):
            self._place(block, pos, face)

    def _swing(self, pos: Pos, name: str) -> None:
        properties = self._blocks.properties(self._terrain.get(*pos))
        leaves = [pos]
        if name.endswith("_door"):
            leaves.append(beside(pos, Face.UP if properties["half"] == "lower" else Face.DOWN))
        for leaf in leaves:
            if self._terrain.name(leaf) == name:
                opened = "false" if properties["open"] == "true" else "true"
                self._seat.level.set_property(leaf, "open", opened)

    def _place(self, block: str, clicked: Pos, face: Face) -> None:
        seat = self._seat
        if not seat.may_change(clicked):
            return
        if self._terrain.name(clicked) in ("air", "cave_air", "water", "lava"):
            self._flag(
                clicked, f"placed {block} against nothing at {clicked}"
            )  # Vanilla allows it.
        pos, face = (clicked, Face.UP) if self._free(clicked) else (beside(clicked, face), face)
        parts = self._parts(block, pos, face)
        if not parts:
            self._flag(clicked, f"nothing holds {block} at {pos}")
        elif all(self._has_room(cell, state) for cell, state in parts.items()):
            for cell, state in parts.items():
                self._terrain.set(*cell, state)
            if self._player.game_mode != "creative":
                self._player.backpack.take_held(1)

    def _flag(self, pos: Pos, detail: str) -> None:
        if not self._seat.unseen.touches(pos):
            self._seat.flag("place", detail)

    def _free(self, pos: Pos) -> bool:
        within = 0 <= pos[1] - self._terrain.min_y < self._terrain.height
        return within and self._blocks.type(self._terrain.get(*pos)).replaceable

    def _has_room(self, pos: Pos, state: int) -> bool:
        if not self._free(pos):
            self._flag(pos, f"{self._terrain.name(pos)} already stands at {pos}")
            return False
        shapes = [grown(shifted(shape, *pos), -1e-7, -1e-7) for shape in self._blocks.boxes(state)]
        for player in self._seat.level.online.values():
            if player.present and any(overlap(shape, player.motion.box) for shape in shapes):
                if player is self._player or self._stood_still(player):
                    self._seat.flag("place", f"{player.name} is in the way at {pos}")
                return False
        return True

    def _stood_still(self, player: Player) -> bool:
        """Whether the client has had time to see where another player stands."""
        return player.moved_at is None or self._seat.level.ticks - player.moved_at > PATIENCE_TICKS

    def _parts(self, block: str, pos: Pos, face: Face) -> dict[Pos, int]:
        """The states that placing gives, or none if the block would have no support."""
        heading = _HEADINGS[round(self._player.motion.yaw / 90) % 4]
        if block.endswith("torch") or block == "ladder":
            return self._hung(block, pos, face)
        if block.endswith("_door"):
            halves = {pos: "lower", beside(pos, Face.UP): "upper"}
            return {
                cell: self._blocks.state(block, half=half, facing=heading.name.lower())
                for cell, half in halves.items()
                if self._sturdy(beside(pos, Face.DOWN))
            }
        there = self._terrain.get(*pos)
        flooded = self._blocks.fluid[there] == WATER and not self._blocks.fluid_level[there]
        facing = heading if block.endswith(("_stairs", "_fence_gate")) else heading.opposite
        wanted = {
            "axis": _AXES[face],
            "facing": facing.name.lower(),
            "persistent": "true",
            "waterlogged": "true" if flooded else "false",
        }
        has = self._blocks.properties(self._blocks.state(block))
        return {pos: self._blocks.state(block, **{k: v for k, v in wanted.items() if k in has})}

    def _hung(self, block: str, pos: Pos, face: Face) -> dict[Pos, int]:
        """A torch or ladder takes the face clicked if that holds it, or else any that does."""
        for side in (face, Face.UP, *_HEADINGS):
            if side == Face.DOWN or not self._sturdy(beside(pos, side.opposite)):
                continue
            if side != Face.UP:
                on_wall = block.replace("torch", "wall_torch")
                return {pos: self._blocks.state(on_wall, facing=side.name.lower())}
            if block != "ladder":
                return {pos: self._blocks.state(block)}
        return {}

    def _sturdy(self, pos: Pos) -> bool:
        cube = full_cubes(self._blocks)[self._terrain.get(*pos)]
        return bool(cube) and not self._terrain.name(pos).endswith("_leaves")
