"""Status effects: what they do to a player's health, and telling the client of them."""

from collections import deque
from typing import NamedTuple

from aiplayer.sandbox.body.hunger import MAX_FOOD
from aiplayer.sandbox.player import ENDLESS, Effect, Player
from aiplayer.sandbox.player_connection import PlayerConnection
from aiplayer.sandbox.referee.unseen import PATIENCE_TICKS

INSTANT = ("instant_health", "instant_damage", "saturation")

_PARTICLES_AND_ICON = 0b110
# Ticks between two points of health at level I, and the cause if they are taken.
_PULSES = {"regeneration": (50, None), "poison": (25, "magic"), "wither": (40, "wither")}


class Dose(NamedTuple):
    effect: str
    ticks: int
    level: int = 1
    chance: float = 1.0
    particles: bool = True


DOSES = {
    "rotten_flesh": (Dose("hunger", 600, chance=0.8),),
    "chicken": (Dose("hunger", 600, chance=0.3),),
    "spider_eye": (Dose("poison", 100),),
    "poisonous_potato": (Dose("poison", 100, chance=0.6),),
    "pufferfish": (Dose("poison", 1200, 2), Dose("hunger", 300, 3)),
    "golden_apple": (Dose("regeneration", 100, 2),),
    "enchanted_golden_apple": (Dose("regeneration", 400, 2),),
}


def give(player: Player, dose: Dose) -> None:
    """It takes the place of a weaker or shorter one."""
    old, new = player.effects.get(dose.effect), Effect(dose.level, dose.ticks, dose.particles)
    if old is None or new.strength > old.strength:
        player.effects[dose.effect] = new


class Effects:
    def __init__(self, seat: PlayerConnection) -> None:
        self._seat = seat
        self._player = seat.player
        self._shown: dict[str, Effect] = {}
        self._past: deque[tuple[int, dict[str, int]]] = deque()  # levels, and when they ended
        self._levels = seat.player.levels

    @property
    def believed(self) -> tuple[dict[str, int], ...]:
        """The levels that the client may be acting on: it learns late of a change."""
        while self._past and self._seat.level.ticks - self._past[0][0] > PATIENCE_TICKS:
            self._past.popleft()
        return self._levels, *(levels for _, levels in self._past)

    def tick(self) -> list[tuple[float, str]]:
        """The health that this tick gives, or takes if below zero, each with its cause."""
        player, changes = self._player, []
        for name, effect in list(player.effects.items()):
            if change := self._act(name, effect):
                changes.append(change)
            if effect.ticks != ENDLESS:
                effect.ticks -= 1
            if not effect.ticks:
                del player.effects[name]
        return changes

    def show_again(self) -> None:
        """A client forgets them at a respawn packet."""
        self._shown = {}
        self.show()

    def show(self) -> None:
        seat, effects = self._seat, self._player.effects
        if effects == self._shown:
            return
        for name in self._shown:
            if name not in effects:
                seat.send("remove_entity_effect", self._about(name))
        for name, effect in effects.items():
            if effect is not self._shown.get(name):
                amplifier, flags = effect.level - 1, _PARTICLES_AND_ICON * effect.particles
                if seat.features.byte_amplifier:
                    amplifier = (amplifier + 128) % 256 - 128
                strength = {"amplifier": amplifier, "duration": effect.ticks}
                shown = {"hideParticles": flags, "flags": flags, "factorCodec": None}
                seat.send("entity_effect", {**self._about(name), **strength, **shown})
        self._shown = dict(effects)
        if self._levels != self._player.levels:
            self._past.append((seat.level.ticks, self._levels))
            self._levels = self._player.levels

    def _act(self, name: str, effect: Effect) -> tuple[float, str] | None:
        player, hunger, amplifier = self._player, self._player.hunger, effect.level - 1
        if name == "hunger":
            hunger.exhaust(0.005 * effect.level)
        elif name == "saturation":
            hunger.food = min(hunger.food + effect.level, MAX_FOOD)
            hunger.saturation = min(hunger.saturation + 2 * effect.level, hunger.food)
        elif name in INSTANT:
            return (4 if name == "instant_health" else -6) * 2.0**amplifier, "magic"
        elif name in _PULSES:
            period, cause = _PULSES[name]
            clock = self._seat.level.ticks if effect.ticks == ENDLESS else effect.ticks
            spared = name == "poison" and player.health <= 1
            if clock % max(1, period >> amplifier) == 0 and not spared:
                return (-1, cause) if cause else (1, name)
        return None

    def _about(self, effect: str) -> dict[str, int]:
        ids = {name: number for number, name in self._seat.level.data.effects.items()}
        return {"entityId": self._player.id, "effectId": ids[effect]}
