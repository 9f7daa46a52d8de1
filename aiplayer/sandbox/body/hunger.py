"""A player's food bar: what drains it, and the healing or starving that follows."""

from dataclasses import dataclass

from aiplayer_world.gamedata import Food

MAX_FOOD = 20
SPRINT_FOOD = 6  # Sprinting takes more than this.
HEALING_FOOD = 18

# Exhaustion, of which 4 costs a point of saturation, or else of food.
PER_BLOW = 0.1
PER_DUG_BLOCK = 0.005
_PER_HEALED_POINT = 6.0

_STARVES_DOWN_TO = {"peaceful": 10, "easy": 10, "normal": 1, "hard": 0}


@dataclass(slots=True)
class Hunger:
    food: int = MAX_FOOD
    saturation: float = 5.0
    exhaustion: float = 0.0
    _timer: int = 0

    def exhaust(self, amount: float) -> None:
        self.exhaustion = min(self.exhaustion + amount, 40.0)

    def eat(self, food: Food) -> None:
        self.food = min(self.food + food.nutrition, MAX_FOOD)
        self.saturation = min(self.saturation + food.saturation, self.food)

    def tick(self, difficulty: str, health: float, wounded: bool) -> float:
        """The health that this tick gives, or takes if below zero."""
        if self.exhaustion > 4:
            self.exhaustion -= 4
            if self.saturation:
                self.saturation = max(self.saturation - 1, 0.0)
            elif difficulty != "peaceful":
                self.food = max(self.food - 1, 0)
        if wounded and self.food == MAX_FOOD and self.saturation:
            return self._heal(min(self.saturation / _PER_HEALED_POINT, 1.0), every=10)
        if wounded and self.food >= HEALING_FOOD:
            return self._heal(1.0, every=80)
        if self.food:
            self._timer = 0
        elif self._due(80) and health > _STARVES_DOWN_TO[difficulty]:
            return -1.0
        return 0.0

    def _heal(self, points: float, every: int) -> float:
        if not self._due(every):
            return 0.0
        self.exhaust(points * _PER_HEALED_POINT)
        return points

    def _due(self, every: int) -> bool:
        self._timer = self._timer + 1 if self._timer + 1 < every else 0
        return not self._timer
