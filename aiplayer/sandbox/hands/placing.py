"""Places the block that the hand holds, if it has room and something to hold it."""

from aiplayer.sandbox.blocks import farming, support
from aiplayer.sandbox.blocks.nature import hardened
from aiplayer.sandbox.blocks.orientation import Parts, Placement, parts
from aiplayer.sandbox.boxes import grown, overlap
from aiplayer.sandbox.player import Player
from aiplayer.sandbox.player_connection import PlayerConnection
from aiplayer.sandbox.referee.unseen import PATIENCE_TICKS
from aiplayer_world.collision import shifted
from aiplayer_world.geometry import SIDES, Face, Pos, Vec, beside


class Placing:
    def __init__(self, seat: PlayerConnection) -> None:
        self._seat = seat
        self._player = seat.player
        self._terrain = seat.level.terrain
        self._blocks = seat.level.data.blocks

    def place(self, block: str, clicked: Pos, face: Face, point: Vec) -> None:
        seat, motion = self._seat, self._player.motion
        if not seat.may_change(clicked):
            return
        if self._terrain.name(clicked) in ("air", "cave_air", "water", "lava"):
            # Vanilla allows it.
            self._flag(clicked, f"placed {block} against nothing at {clicked}")
        if self._completes_slab(block, clicked, face, point):
            pos = clicked
        else:
            pos, face = (clicked, Face.UP) if self._free(clicked) else (beside(clicked, face), face)
        look = motion.yaw, motion.pitch, self._player.sneaking
        states = self._settled(Placement(self._terrain, block, pos, face, point, *look))
        if not states:
            self._flag(clicked, f"nothing holds {block} at {pos}")
        elif all(self._has_room(*part) and not seat.barred(part[0]) for part in states.items()):
            for cell, state in states.items():
                seat.change(cell, state)
            if held := self._player.backpack.held:
                seat.level.containers.unpack(pos, held)
            if self._player.game_mode != "creative":
                self._player.backpack.take_held(1)

    def _settled(self, at: Placement) -> Parts:
        """The block's parts as their neighbours shape them, or none if it could not stay."""
        data, terrain = self._seat.level.data, self._terrain
        if not farming.takes_root(data, terrain, at.block, at.pos):
            return {}
        is_crop = at.block in data.block_tags["crops"] and at.block not in farming.FRUITS
        if is_crop and self._seat.level.growth.raw_light(at.pos) < farming.LEAST_LIGHT:
            return {}
        if at.block == "bamboo" and not terrain.name(beside(at.pos, Face.DOWN)).startswith(
            "bamboo"
        ):
            return {at.pos: self._blocks.state("bamboo_sapling")}
        if len(states := parts(at)) != 1:
            return states
        state = states[at.pos]
        rule = support.rules(data).get(state)
        kept = rule(terrain, at.pos, state) if rule else hardened(terrain, at.pos, state)
        return {} if kept is None else {at.pos: kept}

    def _flag(self, pos: Pos, detail: str) -> None:
        if not self._seat.unseen.touches(pos):
            self._seat.flag("place", detail)

    def _free(self, pos: Pos) -> bool:
        within = 0 <= pos[1] - self._terrain.min_y < self._terrain.height
        return within and self._blocks.type(self._terrain.get(*pos)).replaceable

    def _half_slab(self, block: str, pos: Pos) -> str | None:
        """Which half is taken, if a single slab of this kind is there."""
        if not block.endswith("_slab") or self._terrain.name(pos) != block:
            return None
        half = self._terrain.properties(pos)["type"]
        return None if half == "double" else half

    def _completes_slab(self, block: str, clicked: Pos, face: Face, point: Vec) -> bool:
        high = point[1] - clicked[1] > 0.5 if face in SIDES else face == Face.UP
        return self._half_slab(block, clicked) == ("bottom" if high else "top")

    def _has_room(self, pos: Pos, state: int) -> bool:
        if not (self._free(pos) or self._half_slab(self._blocks.name(state), pos)):
            self._flag(pos, f"{self._terrain.name(pos)} already stands at {pos}")
            return False
        shapes = [grown(shifted(shape, *pos), -1e-7, -1e-7) for shape in self._blocks.boxes(state)]
        for player in self._seat.level.players:
            if player.present and any(overlap(shape, player.motion.box) for shape in shapes):
                if player is self._player or self._stood_still(player):
                    self._seat.flag("place", f"{player.name} is in the way at {pos}")
                return False
        return not any(map(self._seat.level.mobs.in_the_way, shapes))

    def _stood_still(self, player: Player) -> bool:
        """Whether the client has had time to see where another player stands."""
        return player.moved_at is None or self._seat.level.ticks - player.moved_at > PATIENCE_TICKS
