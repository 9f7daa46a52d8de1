"""What a scenario can set."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from aiplayer.sandbox.player import GAME_MODES

DIFFICULTIES = ("peaceful", "easy", "normal", "hard")
TIMES = {"day": 1000, "dusk": 12000, "night": 13000}


@dataclass(frozen=True, slots=True)
class Settings:
    seed: int
    view_distance: int
    give: Mapping[str, int]
    difficulty: str
    time: str
    game_mode: str
    spawn_protection: int
    anti_xray: int
    animals: bool
    monsters: bool
    strict: bool

    def __post_init__(self) -> None:
        _check("difficulty", self.difficulty, DIFFICULTIES)
        _check("time", self.time, TIMES)
        _check("game mode", self.game_mode, GAME_MODES)
        _check("anti-xray mode", self.anti_xray, (0, 1, 2))
        if not 2 <= self.view_distance <= 32:
            raise ValueError(f"the view distance must be 2 to 32, not {self.view_distance}")


def _check(what: str, value: object, choices: Collection[object]) -> None:
    if value not in choices:
        raise ValueError(f"the {what} must be one of {', '.join(map(str, choices))}, not {value!r}")
