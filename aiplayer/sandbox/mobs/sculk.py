"""Sensors hear players, shriekers hear sensors, and the fourth warning calls the warden."""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from aiplayer.sandbox.items.drops import Drops
from aiplayer.sandbox.mobs.birth import Birth
from aiplayer.sandbox.mobs.minds.warden import darken
from aiplayer.sandbox.mobs.noises import Noises
from aiplayer.sandbox.mobs.population import Population
from aiplayer.sandbox.player import Player
from aiplayer_world.collision import collides
from aiplayer_world.geometry import CUBE, Pos, block_at, centre, foot_of
from aiplayer_world.sculk import HEARING, KEENEST, SHRIEKER, Listeners, within

SHRIEK_TICKS = 90
WARNING_TICKS = 200  # at least, between two
FORGIVING_TICKS = 12_000  # without one, and the level goes down by one
WARDEN_LEVEL = 4
DARKNESS_RANGE = 40

_ACTIVE_TICKS = {"sculk_sensor": 30, "calibrated_sculk_sensor": 10}
_COOLDOWN_TICKS = 10
_SHARED_RANGE = 16  # players so near a shrieker are warned together
_LONE_WARDEN = 24  # blocks along each axis, within which a warden keeps a shrieker silent
_TRIES, _SIDEWAYS, _UP_AND_DOWN = 20, 5, 6  # for a place where the warden can emerge
_ATTENTION = KEENEST + 12  # blocks; further off, nothing that a player does can reach a sensor


@dataclass(frozen=True, slots=True)
class _Record:
    level: int = 0
    warned_at: float = -math.inf

    def level_at(self, now: int) -> int:
        return self.level and max(0, self.level - int(now - self.warned_at) // FORGIVING_TICKS)


class Sculk:
    def __init__(self, mobs: Population, drops: Drops) -> None:
        self._mobs, self._drops = mobs, drops
        self._habitat = mobs.habitat
        self._terrain = mobs.habitat.terrain
        self._listeners = Listeners(self._terrain)
        self._noises: dict[Player, Noises] = {}
        self._records: dict[Player, _Record] = defaultdict(_Record)
        self._busy: set[Pos] = set()  # a vibration is on its way there, or is being answered
        self._due: dict[int, list[Callable[[], None]]] = defaultdict(list)

    def tick(self) -> None:
        # Some are overdue if the level has stood still.
        for tick in sorted(tick for tick in self._due if tick <= self._habitat.ticks):
            for act in self._due.pop(tick):
                act()
        for visitor in self._habitat.visitors:
            self._listen_to(visitor.player)
            visitor.player.noises.clear()

    def lid_moved(self, pos: Pos, viewers: int) -> None:
        players = (visitor.player for visitor in self._habitat.visitors)
        if player := min(players, key=lambda p: math.dist(p.motion.position, pos), default=None):
            player.noises.append(pos)

    def _listen_to(self, player: Player) -> None:
        feet = block_at(player.motion.position)
        if player not in self._noises and not player.noises and self._habitat.ticks % 4:
            return
        heard = self._mobs.wardens or any(self._listeners.around(feet, _ATTENTION))
        if not (heard and player.present):
            self._noises.pop(player, None)
            return
        if player not in self._noises:
            self._noises[player] = Noises(player)
        for pos in self._noises[player].made(self._drops.items.values()):
            self._vibrate(pos, player)
        if player.motion.on_ground:  # both are half a block high, and felt even by a sneak
            if self._terrain.name(feet) == SHRIEKER and feet not in self._busy:
                self._shriek(feet, player)
            elif self._terrain.name(feet) in _ACTIVE_TICKS:
                self._send(feet, feet, player, self._click)

    def _vibrate(self, source: Pos, player: Player) -> None:
        self._mobs.alert_wardens(source, player)
        for pos in self._listeners.around(source, KEENEST):
            name = self._terrain.name(pos)
            if name != SHRIEKER and within(pos, source, HEARING[name]):
                self._send(source, pos, player, self._click)

    def _send(
        self, source: Pos, to: Pos, player: Player, arrive: Callable[[Pos, Player], None]
    ) -> None:
        """A vibration travels a block in each tick."""
        if to not in self._busy:
            self._busy.add(to)
            self._after(int(math.dist(source, to)), partial(arrive, to, player))

    def _click(self, sensor: Pos, player: Player) -> None:
        ticks = _ACTIVE_TICKS.get(self._terrain.name(sensor), 0)
        self._after(ticks + _COOLDOWN_TICKS, partial(self._busy.discard, sensor))
        if not ticks:  # it has been broken meanwhile
            return
        for delay, phase in ((ticks, "cooldown"), (ticks + _COOLDOWN_TICKS, "inactive")):
            self._after(delay, partial(self._show, sensor, "sculk_sensor_phase", phase))
        self._show(sensor, "sculk_sensor_phase", "active")
        self._mobs.alert_wardens(sensor, player)
        for pos in self._listeners.around(sensor, HEARING[SHRIEKER]):
            if self._terrain.name(pos) == SHRIEKER:
                self._send(sensor, pos, player, self._shriek)

    def _shriek(self, pos: Pos, player: Player) -> None:
        armed = self._listeners.can_summon(pos) and self._habitat.difficulty != "peaceful"
        level = self._warn(pos, player) if armed else 0
        if armed and not level:
            self._busy.discard(pos)
            return
        self._busy.add(pos)
        self._show(pos, "shrieking", "true")
        self._after(SHRIEK_TICKS, partial(self._respond, pos, player, level))

    def _warn(self, pos: Pos, player: Player) -> int:
        """The level that the player has now reached, or 0 if no warning can be given yet."""
        now, middle = self._habitat.ticks, centre(pos)
        for warden in self._mobs.wardens:
            if all(abs(a - b) <= _LONE_WARDEN for a, b in zip(warden.position, pos, strict=True)):
                return 0
        about = (visitor.player for visitor in self._habitat.visitors if visitor.player.present)
        warned = {
            player,
            *(p for p in about if math.dist(p.motion.position, middle) < _SHARED_RANGE),
        }
        records = [self._records[each] for each in warned]
        if any(now - record.warned_at < WARNING_TICKS for record in records):
            return 0
        level = min(max(record.level_at(now) for record in records) + 1, WARDEN_LEVEL)
        for each in warned:
            self._records[each] = _Record(level, now)
            each.warnings += 1
        return level

    def _respond(self, pos: Pos, player: Player, level: int) -> None:
        self._busy.discard(pos)
        self._show(pos, "shrieking", "false")
        if level >= WARDEN_LEVEL and (place := self._room_for_warden(pos)):
            self._mobs.summon(Birth("warden", foot_of(place)))
            player.wardens += 1
        if level:
            darken(self._habitat, centre(pos), DARKNESS_RANGE)

    def _room_for_warden(self, shrieker: Pos) -> Pos | None:
        terrain, draw = self._terrain, partial(self._habitat.rng.randint, -_SIDEWAYS, _SIDEWAYS)

        def shape(x: int, y: int, z: int) -> object:
            return terrain.blocks.boxes(terrain.get(x, y, z))

        for _ in range(_TRIES):
            x, z = shrieker[0] + draw(), shrieker[2] + draw()
            heights = range(shrieker[1] + _UP_AND_DOWN, shrieker[1] - _UP_AND_DOWN - 1, -1)
            floors = (y for y in heights if shape(x, y - 1, z) == CUBE and not shape(x, y, z))
            y = next(floors, None)
            if y is not None and not collides(terrain, (x, y, z, x + 1, y + 1, z + 1)):
                return x, y, z
        return None

    def _show(self, pos: Pos, key: str, value: str) -> None:
        terrain = self._terrain
        if key in (properties := terrain.properties(pos)):
            terrain.set(*pos, terrain.blocks.state(terrain.name(pos), **{**properties, key: value}))

    def _after(self, ticks: int, act: Callable[[], None]) -> None:
        self._due[self._habitat.ticks + max(ticks, 1)].append(act)
