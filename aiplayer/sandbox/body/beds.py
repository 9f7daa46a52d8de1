"""Beds: lying down or being refused, getting up, and the respawn point."""

import itertools
import math

from aiplayer.sandbox.blocks.states import amend, facing
from aiplayer.sandbox.boxes import overlap
from aiplayer.sandbox.dimensions import OVERWORLD
from aiplayer.sandbox.level import Level
from aiplayer.sandbox.mobs.paths import FLOOR, OPEN
from aiplayer.sandbox.player import Player
from aiplayer.sandbox.player_connection import PlayerConnection
from aiplayer.sandbox.referee.movement import Movement
from aiplayer.sandbox.view.fields import metadata, xyz
from aiplayer_world.geometry import Face, Pos, Vec, beside, centre, foot_of
from aiplayer_world.opacity import opaque

BED_POWER = 5

_LYING_HEIGHT = 0.6875
_STANDING_POSE, _SLEEPING_POSE = 0, 2
_WAKE_ANIMATION = 2


class Beds:
    def __init__(self, seat: PlayerConnection, movement: Movement) -> None:
        self._seat = seat
        self._player = seat.player
        self._level = seat.level
        self._movement = movement
        self._bed: Pos | None = None  # the head of the one slept in
        self._announced = 0, 0  # how many slept, of how many

    def use(self, pos: Pos) -> None:
        level, halves = self._level, _halves(self._level, pos)
        if self._bed or not halves:
            return
        if level.dimension != OVERWORLD:
            for half in halves:
                level.terrain.set(*half, level.data.blocks.air)
            level.mobs.explode(centre(halves[0]), BED_POWER)
        elif refusal := self._unusable(halves) or self._claim(halves[0]):
            self._tell(f"block.minecraft.bed.{refusal}", above_hotbar=True)
        else:
            self._lie_down(halves)

    def tick(self) -> None:
        if self._bed and not (self._level.daytime.night and _halves(self._level, self._bed)):
            self.wake()
        self._announce()

    def leave(self) -> None:
        """Frees the bed, with no word to the client, which may be gone."""
        if self._bed:
            self._occupy(_halves(self._level, self._bed), "false")
        self._bed = self._player.asleep_since = None

    def wake(self) -> None:
        if (head := self._bed) is None:
            return
        self.leave()
        self._seat.send("animation", {"entityId": self._player.id, "animation": _WAKE_ANIMATION})
        self._show_pose(_STANDING_POSE, None)
        self._movement.teleport(_bedside(self._level, head) or foot_of(beside(head, Face.UP)))

    def respawn_point(self) -> Vec:
        player, level = self._player, self._level
        if player.bed:
            level.load_around(centre(player.bed))
            if _halves(level, player.bed) and (spot := _bedside(level, player.bed)):
                return spot
            player.bed = None
            event = {"reason": "no_respawn_block_available", "gameMode": 0}
            self._seat.send("game_state_change", event)
        return level.spawn

    def _announce(self) -> None:
        """As the game does when either number changes, with anybody in bed before or after."""
        level, before = self._level, self._announced
        counted = [each.player for each in level.mobs.habitat.visitors]
        # The scripted owner keeps nobody awake, so it counts only while it lies in bed.
        counted += [p for p in level.players if p not in counted and _is_asleep(p, level)]
        counted = [player for player in counted if player.game_mode != "spectator"]
        now = self._announced = sum(_is_asleep(each, level) for each in counted), len(counted)
        skipped = before[0] == before[1] and not level.daytime.night
        if now == before or not (now[0] or before[0]) or skipped:
            return
        if now[0] >= max(now[1], 1):
            self._tell("sleep.skipping_night", above_hotbar=True)
        else:
            self._tell("sleep.players_sleeping", now[0], max(now[1], 1), above_hotbar=True)

    def _unusable(self, halves: list[Pos]) -> str | None:
        terrain, motion = self._level.terrain, self._player.motion
        if terrain.blocks.properties(terrain.get(*halves[0]))["occupied"] == "true":
            return "occupied"
        if not any(
            abs(motion.x - x) <= 3 and abs(motion.y - y) <= 2 and abs(motion.z - z) <= 3
            for x, y, z in map(foot_of, halves)
        ):
            return "too_far_away"
        covered = any(opaque(terrain.blocks)[terrain.get(x, y + 1, z)] for x, y, z in halves)
        return "obstructed" if covered else None

    def _claim(self, head: Pos) -> str | None:
        """The respawn point is set even if sleep is then refused."""
        if self._player.bed != head:
            self._player.bed = head
            self._tell("block.minecraft.set_spawn", above_hotbar=False)
        if not self._level.daytime.night:
            return "no_sleep"
        x, y, z = foot_of(head)
        around = x - 8, y - 5, z - 8, x + 8, y + 5, z + 8
        monsters = (mob for mob in self._level.mobs.present.values() if mob.species.prevents_rest)
        return "not_safe" if any(overlap(around, mob.box) for mob in monsters) else None

    def _lie_down(self, halves: list[Pos]) -> None:
        self._bed, self._player.asleep_since = halves[0], self._level.ticks
        self._occupy(halves, "true")
        self._show_pose(_SLEEPING_POSE, self._bed)
        x, y, z = foot_of(self._bed)
        self._movement.teleport((x, y + _LYING_HEIGHT, z))

    def _occupy(self, halves: list[Pos], value: str) -> None:
        for half in halves:
            amend(self._level.terrain, half, occupied=value)

    def _show_pose(self, pose: int, bed: Pos | None) -> None:
        fields = {"pose": ("pose", pose), "sleeping_pos": ("optional_block_pos", bed and xyz(bed))}
        packet = metadata(self._level.data, self._player.id, "player", **fields)
        self._seat.send("entity_metadata", packet)

    def _tell(self, key: str, *counts: int, above_hotbar: bool) -> None:
        content = self._seat.text({"translate": key} | ({"with": [*counts]} if counts else {}))
        self._seat.send("system_chat", {"content": content, "isActionBar": above_hotbar})


def _is_asleep(player: Player, level: Level) -> bool:
    return player.asleep_since is not None and level.daytime.night


def _halves(level: Level, pos: Pos) -> list[Pos]:
    """The head and the foot of the bed at `pos`, if there is a whole one."""
    name = level.terrain.name(pos)
    if not name.endswith("_bed"):
        return []
    blocks, state = level.data.blocks, level.terrain.get(*pos)
    ahead, is_head = facing(blocks, state), blocks.properties(state)["part"] == "head"
    halves = [pos, beside(pos, ahead.opposite)] if is_head else [beside(pos, ahead), pos]
    return halves if all(level.terrain.name(half) == name for half in halves) else []


def _bedside(level: Level, head: Pos) -> Vec | None:
    """The nearest place to stand beside the bed, or else on it."""
    footing, halves = level.mobs.habitat.paths.footing, _halves(level, head) or [head]
    steps = itertools.product(halves, (-1, 0, 1), (-1, 0, 1))
    around = [(x + dx, y, z + dz) for (x, y, z), dx, dz in steps]
    around.sort(key=lambda cell: math.dist(cell, head))
    for x, y, z in (*around, *(beside(half, Face.UP) for half in halves)):
        if footing(x, y - 1, z) == FLOOR and footing(x, y, z) == footing(x, y + 1, z) == OPEN:
            tops = [box[4] for box in level.data.blocks.boxes(level.terrain.get(x, y, z))]
            return x + 0.5, y + max(tops, default=0.0), z + 0.5
    return None
