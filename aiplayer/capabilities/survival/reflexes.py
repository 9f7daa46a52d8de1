"""What takes the body from a task, or from idleness, to keep the bot alive."""

from collections.abc import Awaitable, Callable, Coroutine
from contextlib import nullcontext
from functools import partial
from typing import Any, NamedTuple

from loguru import logger

from aiplayer.capabilities.survival import baking, forage, healing
from aiplayer.capabilities.survival.escape import escape, in_danger
from aiplayer.capabilities.survival.retreat import Retreat
from aiplayer.jobs.process import Priority, Process
from aiplayer.jobs.task import Task
from aiplayer.skills.actor import Actor
from aiplayer.skills.combat.duty import is_on_duty, on_duty
from aiplayer.skills.combat.endermen import Endermen
from aiplayer.skills.combat.fight import fight
from aiplayer.skills.combat.spawners import Spawners
from aiplayer.skills.combat.threats import Threats
from aiplayer.skills.combat.unseen_blows import evade, must_evade
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory import armour, eat
from aiplayer.skills.movement.crawling import can_stand_up, stand_up
from aiplayer.skills.stage import Stage, Trait
from aiplayer_world.ticks import MINUTE

_CHORE_TICKS = 10
_LEFT_TO_A_GUARD = ("fight", "rest", "bake", "eat", "spawner", "forage", "dress")


class _Urge(NamedTuple):
    felt: Callable[[], object]
    act: Callable[[], Awaitable[None]]
    every: int  # ticks between two looks
    respite: int  # ticks, after it has failed


class Reflexes(Process):
    priority = Priority.REFLEX
    while_paused = True

    def __init__(self, actor: Actor) -> None:
        self._actor = actor
        threats, retreat = Threats(actor), Retreat(actor)
        endermen, spawners = Endermen(actor, threats), Spawners(actor)
        # The most pressing first.
        self._urges = {
            "escape": _Urge(partial(in_danger, actor), partial(escape, actor), 1, 0),
            "rise": _Urge(partial(_is_left_lying, actor), partial(stand_up, actor), 5, 100),
            "flee": _Urge(retreat.hunted, retreat.leave, 5, 40),
            "enderman": _Urge(endermen.is_hunted, endermen.face, 2, 40),
            "evade": _Urge(
                partial(must_evade, actor, threats), partial(evade, actor, threats), 1, 0
            ),
            "fight": _Urge(threats.alarming, partial(fight, actor, threats), 1, 40),
            "douse": _Urge(
                partial(healing.can_douse, actor), partial(healing.douse, actor), 10, 100
            ),
            "withdraw": _Urge(retreat.misplaced, retreat.leave, 5, MINUTE // 2),
            "rest": self._chore(
                partial(healing.must_rest, threats=threats),
                partial(healing.rest, threats=threats),
                3 * MINUTE,
            ),
            "bake": self._chore(baking.loaves_due, baking.bake, MINUTE),
            "eat": self._chore(eat.meal, eat.eat, MINUTE // 4),
            "spawner": self._chore(lambda _: spawners.in_sight(), lambda _: spawners.settle(), 0),
            "forage": self._chore(forage.is_needy, forage.forage, 3 * MINUTE),
            "dress": self._chore(armour.better_piece, armour.dress, 5 * MINUTE),
        }
        self._not_before = dict.fromkeys(self._urges, 0)
        self._felt: str | None = None
        self._running: str | None = None

    def due(self, actor: Actor, task: Task | None) -> bool:
        self._felt = self.most_pressing()
        return self._felt is not None

    def run(self, actor: Actor, task: Task | None) -> Coroutine[Any, Any, None]:
        assert self._felt is not None
        self._running = self._felt
        actor.note("reflex", name=self._felt)
        return self._yield_to(self._felt)

    def outdated(self, actor: Actor, task: Task | None) -> bool:
        return self.most_pressing(self._running) is not None

    def most_pressing(self, running: str | None = None) -> str | None:
        """The reflex that should have the body now, if it is more pressing than `running`."""
        world, on_watch = self._actor.world, is_on_duty(self._actor)
        if world.vitals.game_mode in ("creative", "spectator"):
            return None
        for name, urge in self._urges.items():
            if name == running:
                break
            if on_watch and name in _LEFT_TO_A_GUARD:
                continue
            if world.tick >= self._not_before[name]:
                if urge.felt():
                    return name
                self._not_before[name] = world.tick + urge.every
        return None

    def _chore(
        self, felt: Callable[[Actor], object], act: Callable[[Actor], Awaitable[None]], respite: int
    ) -> _Urge:
        """An urge that waits for a quiet moment."""
        actor = self._actor
        return _Urge(
            lambda: is_quiet(actor) and felt(actor), partial(act, actor), _CHORE_TICKS, respite
        )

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
            with on_duty(actor) if is_on_duty(actor) else nullcontext():
                await self._urges[name].act()
        except Failure as failure:
            logger.debug("Reflex {} failed: {!r}", name, failure)
            self._not_before[name] = actor.world.tick + self._urges[name].respite
        await actor.pause(began + 1 - actor.world.tick)


def _is_left_lying(actor: Actor) -> bool:
    """In a hole that it crawled into for ore. Every other skill expects it on its feet."""
    return actor.stage is not Stage.EXPLORING and not actor.route and can_stand_up(actor)


def is_quiet(actor: Actor) -> bool:
    motion = actor.world.motion
    busy = actor.inventory.open or actor.inventory.cursor or Trait.ENGROSSING in actor.stage.traits
    return (motion.on_ground or motion.in_water) and not (busy or actor.world.vitals.sleeping)
