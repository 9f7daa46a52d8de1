"""Telling the owner of a status effect that slows or stops the task at hand."""

import math
from collections.abc import Callable

from aiplayer.jobs.task import Task
from aiplayer.skills import status_effects
from aiplayer.skills.actor import Actor
from aiplayer.skills.stage import Stage
from aiplayer.skills.status_effects import FATIGUE, HINDRANCES, SLOWNESS, WEAKNESS
from aiplayer_world.ticks import clock

_NUMERALS = dict(enumerate(("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"), 1))
_NO_DIGGING = 3  # the level of fatigue at which stone takes minutes


class EffectNotices:
    """`replan` breaks off the present step, so that the task begins by waiting."""

    def __init__(self, replan: Callable[[], None]) -> None:
        self._replan = replan
        self._levels: dict[str, int] = {}
        self._told: set[tuple[int, str, int]] = set()  # the task, the effect and its level

    def tick(self, actor: Actor, task: Task | None) -> None:
        if not (actor.world.vitals.effects or self._levels):
            return
        before = self._levels
        self._levels = {name: n for name in HINDRANCES if (n := status_effects.level(actor, name))}
        if task is None:
            return
        for effect, level in self._levels.items():
            if level > before.get(effect, 0) and _breaks_off(actor, effect):
                self._replan()
            if (task.id, effect, level) not in self._told and _matters(actor, task, effect):
                self._told = {told for told in self._told if told[0] == task.id}
                self._told.add((task.id, effect, level))
                _tell(actor, effect, level)


def _breaks_off(actor: Actor, effect: str) -> bool:
    if effect == WEAKNESS:
        return actor.stage is Stage.HUNTING and status_effects.stops_blows(actor)
    return (
        status_effects.crawls(actor)
        if effect == SLOWNESS
        else status_effects.stops_walking(actor, effect)
    )


def _matters(actor: Actor, task: Task, effect: str) -> bool:
    """A walk is told of fatigue or weakness only once it has come to a halt."""
    if effect == WEAKNESS:
        return actor.stage in (Stage.HUNTING, Stage.WAITING)
    return effect != FATIGUE or not task.walks_only or actor.stage is Stage.WAITING


def _tell(actor: Actor, effect: str, level: int) -> None:
    stops = {FATIGUE: level >= _NO_DIGGING, WEAKNESS: status_effects.stops_blows(actor)}
    left = status_effects.ticks_left(actor, effect)
    stopped = stops.get(effect, status_effects.stops_walking(actor, effect))
    actor.note(
        "say",
        saying=f"{effect}_{'stops' if stopped else 'slows'}",
        level=_NUMERALS.get(level, level),
        time=clock(int(left)) if math.isfinite(left) else "∞",
    )
