"""Switches, tripwires, dust, torches and repeaters, and the doors that they swing."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import product

from aiplayer.sandbox.blocks.states import amend, facing, flag, word
from aiplayer.sandbox.boxes import cells, overlap
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import SIDES, Box, Face, Pos, beside
from aiplayer_world.switches import held_ticks, is_on, leaves_of, mounting, plate_box, switchgear
from aiplayer_world.terrain import Terrain

Schedule = Callable[[Callable[[Pos], None], Pos, int], None]

FULL = 15
_TORCH_TICKS = _REPEATER_TICKS = 2  # the latter for each notch of its delay
_WIRE_TICKS, _LONGEST_WIRE = 10, 41
_TORCHES = ("redstone_torch", "redstone_wall_torch")
_PARTS = (
    "redstone_wire",
    "redstone_block",
    "repeater",
    "tripwire_hook",
    "trapped_chest",
    *_TORCHES,
)
_WITHIN_TWO = [at for at in product(range(-2, 3), repeat=3) if sum(map(abs, at)) <= 2]


@cache
def _tables(data: GameData) -> tuple[bytes, bytes]:
    """By state: whether it can give a signal, and whether a body sets it off."""
    gear, blocks = switchgear(data), data.blocks
    sources = gear.handles | gear.plates | blocks.mask(_PARTS)
    return sources.tobytes(), (gear.plates | blocks.mask(["tripwire"])).tobytes()


class Redstone:
    """Nothing acts until a part changes within two blocks of it, so a saved circuit lies still."""

    def __init__(self, data: GameData, terrain: Terrain, schedule: Schedule) -> None:
        self._terrain = terrain
        self._blocks = data.blocks
        self._gear = switchgear(data)
        self._is_source, self._is_trigger = _tables(data)
        self._schedule = schedule
        self._changed: deque[Pos] = deque()
        self._trodden: set[Pos] = set()
        self._viewers: dict[Pos, int] = {}  # of trapped chests

    def note_change(self, pos: Pos, old: int, new: int) -> None:
        if self._is_source[old] or self._is_source[new]:
            self._changed.append(pos)
            if self._blocks.type(old) is not self._blocks.type(new):
                self._viewers.pop(pos, None)

    def lid_moved(self, pos: Pos, viewers: int) -> None:
        if self._terrain.name(pos) == "trapped_chest" and self._viewers.get(pos, 0) != viewers:
            self._viewers[pos] = viewers
            self._changed.append(pos)

    def settle(self) -> None:
        while self._changed:
            x, y, z = self._changed.popleft()
            for dx, dy, dz in _WITHIN_TWO:
                self._update((x + dx, y + dy, z + dz))

    def press(self, pos: Pos) -> None:
        """A button, a plate or a wire, if it is not on already."""
        if not is_on(self._blocks, self._terrain.get(*pos)):
            self._switch(pos, True)

    def tread(self, bodies: Iterable[Box]) -> None:
        """Once a tick, with the boxes of those who can set off a plate or a wire."""
        get = self._terrain.get
        self._trodden = {
            pos
            for body in bodies
            for pos in cells(body)
            if self._is_trigger[get(*pos)] and overlap(body, self._trigger_box(pos))
        }
        for pos in sorted(self._trodden):
            self.press(pos)

    def _trigger_box(self, pos: Pos) -> Box:
        if self._terrain.name(pos) != "tripwire":
            return plate_box(pos)
        x, y, z = pos
        taut = self._terrain.properties(pos)["attached"] == "true"
        low, high = (1 / 16, 2.5 / 16) if taut else (0.0, 0.5)
        return x, y + low, z, x + 1, y + high, z + 1

    def _switch(self, pos: Pos, on: bool) -> None:
        name, properties = self._terrain.name(pos), self._terrain.properties(pos)
        if "power" in properties:  # a weighted plate, under one body
            amend(self._terrain, pos, power=str(int(on)))
        else:
            amend(self._terrain, pos, powered=flag(on))
        if name == "tripwire" and properties["attached"] == "true":
            self._pull_hooks(pos)
        if on:
            self._schedule(self._release, pos, held_ticks(name) or _WIRE_TICKS)

    def _release(self, pos: Pos) -> None:
        state = self._terrain.get(*pos)
        springs_back = self._is_trigger[state] or self._blocks.name(state).endswith("_button")
        if springs_back and is_on(self._blocks, state):
            self._switch(pos, pos in self._trodden)

    def _pull_hooks(self, wire: Pos) -> None:
        for side in (Face.SOUTH, Face.WEST):
            line = [*self._string(wire, side), wire, *self._string(wire, side.opposite)]
            hooks = [pos for pos in line if self._terrain.name(pos) == "tripwire_hook"]
            strings = (self._terrain.properties(pos) for pos in line if pos not in hooks)
            tripped = any(s["powered"] == "true" and s["disarmed"] == "false" for s in strings)
            for hook in hooks if len(hooks) == 2 else ():
                amend(self._terrain, hook, powered=flag(tripped))

    def _string(self, pos: Pos, side: Face) -> Iterator[Pos]:
        """The wire from here on, with the hook at its end."""
        for _ in range(_LONGEST_WIRE):
            name = self._terrain.name(pos := beside(pos, side))
            if name in ("tripwire", "tripwire_hook"):
                yield pos
            if name != "tripwire":
                return

    def _update(self, pos: Pos) -> None:
        state = self._terrain.get(*pos)
        if self._gear.hinged[state]:
            self._swing(pos)
        elif not self._is_source[state]:
            return
        elif (name := self._blocks.name(state)) == "redstone_wire":
            amend(self._terrain, pos, power=str(self._dust_power(pos)))
        elif name in _TORCHES:
            self._schedule(self._turn_torch, pos, _TORCH_TICKS)
        elif name == "repeater" and self._repeater_input(pos) != is_on(self._blocks, state):
            delay = _REPEATER_TICKS * int(self._blocks.properties(state)["delay"])
            self._schedule(self._turn_repeater, pos, delay)

    def _swing(self, pos: Pos) -> None:
        leaves = leaves_of(self._terrain, pos)
        fed = flag(any(self._signal_from(leaf, face) for leaf in leaves for face in Face))
        if self._terrain.properties(pos)["powered"] != fed:
            for leaf in leaves:
                amend(self._terrain, leaf, powered=fed, open=fed)

    def _turn_torch(self, pos: Pos) -> None:
        if self._terrain.name(pos) in _TORCHES:
            holder = mounting(self._blocks, self._terrain.get(*pos))
            amend(self._terrain, pos, lit=flag(not self._signal_from(pos, holder)))

    def _repeater_input(self, pos: Pos) -> bool:
        back = facing(self._blocks, self._terrain.get(*pos))
        return bool(self._signal_from(pos, back) or self._dust_at(beside(pos, back)))

    def _turn_repeater(self, pos: Pos) -> None:
        """Even a pulse that is over by now gets through."""
        if self._terrain.name(pos) == "repeater":
            was_on = is_on(self._blocks, self._terrain.get(*pos))
            amend(self._terrain, pos, powered=flag(not was_on or self._repeater_input(pos)))

    def _dust_power(self, pos: Pos) -> int:
        conducts, get = self._gear.conducts, self._terrain.get
        covered = conducts[get(*beside(pos, Face.UP))]
        joined = []
        for side in (beside(pos, face) for face in SIDES):
            if not conducts[get(*side)]:
                joined += [side, beside(side, Face.DOWN)]
            elif not covered:
                joined.append(beside(side, Face.UP))
        fed = max(self._signal_from(pos, face, dust=False) for face in Face)
        return max([fed, *(self._dust_at(each) - 1 for each in joined)])

    def _dust_at(self, pos: Pos) -> int:
        is_dust = self._terrain.name(pos) == "redstone_wire"
        return int(self._terrain.properties(pos)["power"]) if is_dust else 0

    def _signal_from(self, pos: Pos, face: Face, dust: bool = True) -> int:
        """What enters a cell by one side: from a part, or from a block that a part drives."""
        side = beside(pos, face)
        if not self._gear.conducts[self._terrain.get(*side)]:
            return self._output(side, face.opposite, dust)[0]
        return max(self._output(beside(side, each), each.opposite, dust)[1] for each in Face)

    def _output(self, pos: Pos, towards: Face, dust: bool) -> tuple[int, int]:
        """What a part gives to the next cell, and what passes on through a block there."""
        state = self._terrain.get(*pos)
        if not self._is_source[state]:
            return 0, 0
        name, properties = self._blocks.name(state), self._blocks.properties(state)
        if name == "redstone_block":
            return FULL, 0
        if name == "trapped_chest":
            power = min(self._viewers.get(pos, 0), FULL)
            return power, power * (towards is Face.DOWN)
        if name == "redstone_wire":
            joined = towards is Face.DOWN or properties.get(word(towards), "none") != "none"
            power = int(properties["power"]) * (dust and joined)
            return power, power
        holder = mounting(self._blocks, state)
        if name in _TORCHES:
            power = FULL * (properties["lit"] == "true" and towards is not holder)
            return power, power * (towards is Face.UP)
        power = int(properties.get("power", FULL * is_on(self._blocks, state)))
        onward = power * (towards is holder)
        return (onward if name == "repeater" else power), onward
