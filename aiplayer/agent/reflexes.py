"""What takes the body from a task, or from idleness, to keep the bot alive."""

from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from loguru import logger

from aiplayer.skills import armour, eat, forage, mend
from aiplayer.skills.actor import Actor, Stage
from aiplayer.skills.escape import escape, in_danger
from aiplayer.skills.failure import Failure
from aiplayer.skills.fight import fight
from aiplayer.skills.threats import Threats
from pathfinding.blacklist import MINUTE

_CHORE_TICKS = 20  # between two looks at what can wait
# Breaking into these would spill a grid, or leave goods lying at somebody's feet.
_ENGROSSING = (Stage.CRAFTING, Stage.HANDING_OVER, Stage.AT_CHEST, Stage.FILLING, Stage.PACKING)


@dataclass(frozen=True, slots=True)
class Reflex:
    name: str
    run: Callable[[], Coroutine[Any, Any, None]]


class _Urge(NamedTuple):
    felt: Callable[[], object]
    act: Callable[[], Awaitable[None]]
    respite: int  # ticks, after it has failed
    chore: bool = False  # it waits for a quiet moment


class Reflexes:
    def __init__(self, actor: Actor) -> None:
        self._actor = actor
        threats = self._threats = Threats(actor)
        # The most pressing first.
        self._urges = {
            "escape": _Urge(partial(in_danger, actor), partial(escape, actor), 0),
            "fight": _Urge(threats.alarming, partial(fight, actor, threats), 40),
            "douse": _Urge(partial(mend.can_douse, actor), partial(mend.douse, actor), 100),
            "mend": _Urge(
                partial(mend.must_rest, actor), partial(mend.rest, actor, threats), 3 * MINUTE, True
            ),
            "eat": _Urge(partial(eat.meal, actor), partial(eat.eat, actor), MINUTE // 4, True),
            "forage": _Urge(
                partial(forage.is_needy, actor), partial(forage.forage, actor), 3 * MINUTE, True
            ),
            "dress": _Urge(
                partial(armour.better_piece, actor), partial(armour.dress, actor), 5 * MINUTE, True
            ),
        }
        self._not_before = dict.fromkeys(self._urges, 0)
        self._next_chores = 0

    def due(self, running: Reflex | None) -> Reflex | None:
        """The reflex that should have the body now, if it is more pressing than `running`."""
        world = self._actor.world
        if world.vitals.game_mode in ("creative", "spectator"):
            return None
        for name, urge in self._urges.items():
            if running and running.name == name:
                return None
            if urge.chore and not self._is_quiet_moment():
                return None
            if world.tick >= self._not_before[name] and urge.felt():
                return Reflex(name, partial(self._yield_to, name))
        self._next_chores = world.tick + _CHORE_TICKS
        return None

    def _is_quiet_moment(self) -> bool:
        actor, world = self._actor, self._actor.world
        if world.tick < self._next_chores or not (world.motion.on_ground or world.motion.in_water):
            return False
        busy = actor.inventory.open or actor.inventory.cursor or actor.stage in _ENGROSSING
        return not (busy or world.vitals.sleeping)

    async def _yield_to(self, name: str) -> None:
        actor, vitals = self._actor, self._actor.world.vitals
        logger.debug(
            "Reflex: {} at {}, health {:.0f}, food {}", name, actor.feet, vitals.health, vitals.food
        )
        began = actor.world.tick
        if vitals.sleeping:
            actor.body.wake()
        if actor.inventory.open:
            actor.body.close_window()
        try:
            await self._urges[name].act()
        except Failure as failure:
            logger.debug("Reflex {} failed: {!r}", name, failure)
            self._not_before[name] = actor.world.tick + self._urges[name].respite
        await actor.pause(began + 1 - actor.world.tick)
