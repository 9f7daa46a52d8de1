"""The status effects that food can give."""

from typing import NamedTuple

from aiplayer.sandbox.seat import Seat


class Dose(NamedTuple):
    effect: str
    ticks: int
    level: int = 1
    chance: float = 1.0


DOSES = {
    "rotten_flesh": (Dose("hunger", 600, chance=0.8),),
    "chicken": (Dose("hunger", 600, chance=0.3),),
    "spider_eye": (Dose("poison", 100),),
    "poisonous_potato": (Dose("poison", 100, chance=0.6),),
    "pufferfish": (Dose("poison", 1200, 2), Dose("hunger", 300, 3)),
    "golden_apple": (Dose("regeneration", 100, 2),),
    "enchanted_golden_apple": (Dose("regeneration", 400, 2),),
}


class Effects:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._active: dict[str, Dose] = {}  # each with the ticks that it has left

    def give(self, dose: Dose) -> None:
        old = self._active.get(dose.effect)
        if old is None or (dose.level, dose.ticks) > (old.level, old.ticks):
            self._active[dose.effect] = dose
            strength = {"amplifier": dose.level - 1, "duration": dose.ticks}
            shown = {"hideParticles": 0b110, "flags": 0b110, "factorCodec": None}
            self._seat.send("entity_effect", {**self._about(dose.effect), **strength, **shown})

    def clear(self) -> None:
        for effect in list(self._active):
            self._end(effect)

    def tick(self) -> float:
        """The health that this tick gives, or takes if below zero."""
        player, change = self._seat.player, 0.0
        for dose in list(self._active.values()):
            if dose.effect == "hunger":
                player.hunger.exhaust(0.005 * dose.level)
            elif dose.effect == "poison":
                change -= dose.ticks % (50 >> dose.level) == 0 and player.health > 1
            else:
                change += dose.ticks % (100 >> dose.level) == 0
            self._active[dose.effect] = dose._replace(ticks=dose.ticks - 1)
            if dose.ticks == 1:
                self._end(dose.effect)
        return change

    def _end(self, effect: str) -> None:
        del self._active[effect]
        self._seat.send("remove_entity_effect", self._about(effect))

    def _about(self, effect: str) -> dict[str, int]:
        ids = {name: number for number, name in self._seat.level.data.effects.items()}
        return {"entityId": self._seat.player.id, "effectId": ids[effect]}
