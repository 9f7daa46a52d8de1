"""Keeping watch: fights as they come, and between them its place, its gear and its meals."""

import math
from collections.abc import Awaitable, Callable
from functools import partial

from aiplayer.capabilities.guarding import arming
from aiplayer.capabilities.guarding.defence import Defence
from aiplayer.capabilities.guarding.lookout import Lookout, Ward
from aiplayer.capabilities.sleep.indoors import monsters_are_out
from aiplayer.capabilities.survival import forage
from aiplayer.jobs.context import JobContext
from aiplayer.skills.actor import Actor
from aiplayer.skills.combat import spent_arrows
from aiplayer.skills.combat.duty import on_duty
from aiplayer.skills.failure import BaseReason, Failure, Remedy
from aiplayer.skills.inventory import armour, eat
from aiplayer.skills.players import following
from aiplayer.skills.routine import never
from aiplayer.skills.stage import BaseStage, Trait
from aiplayer.skills.state.variables import PerDimension
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Pos
from aiplayer_world.ticks import MINUTE, SECOND

Act = Callable[[], Awaitable[object]]

_LOOK_ROUND_TICKS = 10  # between two looks for a chore
_CALM_TICKS = 5 * SECOND  # with no foe, after which a rescue is over
_LONGEST_RESCUE = 5 * MINUTE  # once it has got there
_CHORE_RESPITE, _FORAGE_RESPITE = 15 * SECOND, 3 * MINUTE  # after a failure
_AT_ITS_POST = 6  # blocks
_WITHIN_CALL = 28  # blocks to a foe of the ward, beyond which it first goes to the ward
_OF_HELP = 64  # blocks within which it leaves another order for them
_MOVED_ON, _LEASH = 16, 48  # blocks that the ward may walk during an errand, and the bot

_LOOKOUTS = PerDimension[dict[Ward, Lookout]](dict)


class GuardReason(BaseReason):
    NO_BASE = Remedy.GIVE_UP


class GuardStage(BaseStage):
    ON_WATCH = "on watch", Trait.PATIENT


async def guard_player(bot: JobContext) -> None:
    """Until they log off."""
    actor, owner = bot.actor, bot.owner
    sentry = _Sentry(bot, _lookout_for(actor, Ward(player=owner)))
    await sentry.keep(partial(following.follow, actor, owner), lambda: actor.tracks.online(owner))


def is_under_attack(actor: Actor, player: str) -> bool:
    """And near enough for the bot to be of help."""
    lookout = _lookout_for(actor, Ward(player=player))
    return any(mob.aggressive and lookout.gap(mob) < _OF_HELP for mob in lookout.wards_foes())


def base_needs_a_guard(actor: Actor, post: Pos, radius: int) -> bool:
    dark = monsters_are_out(actor)
    return dark or bool(_lookout_for(actor, Ward(post=post, radius=radius)).wards_foes())


async def guard_base(bot: JobContext, post: Pos, radius: int) -> None:
    actor = bot.actor

    async def stand_by() -> None:
        if actor.distance(post) > _AT_ITS_POST:
            await following.go_to(actor, post)
        actor.doing(GuardStage.ON_WATCH, post)
        await actor.pause(MINUTE)

    sentry = _Sentry(bot, _lookout_for(actor, Ward(post=post, radius=radius)))
    await sentry.keep(stand_by, partial(base_needs_a_guard, actor, post, radius))


async def rescue(bot: JobContext) -> None:
    actor, owner = bot.actor, bot.owner
    sentry = _Sentry(bot, _lookout_for(actor, Ward(player=owner)), runs_errands=False)
    arrived: list[int] = []

    async def come() -> None:
        await following.come(actor, owner, bot.task.receiver_position(actor))
        arrived.append(actor.world.tick)
        actor.doing(GuardStage.ON_WATCH)
        await actor.pause(SECOND)

    def is_needed() -> bool:
        now = actor.world.tick
        if not arrived:
            return True
        calm = now > max(arrived[0], sentry.fought_at or 0) + _CALM_TICKS
        return not calm and now < arrived[0] + _LONGEST_RESCUE

    await sentry.keep(come, is_needed)
    if left := sentry.lookout.intruders():
        bot.report("still_in_danger", mob=left[0].kind)
    else:
        bot.report("rescued" if sentry.fought_at or bot.task.slain else "nothing_attacks")


def _lookout_for(actor: Actor, ward: Ward) -> Lookout:
    """It lasts from round to round, to remember what could not be got at."""
    lookouts = _LOOKOUTS.of(actor)
    if ward not in lookouts:
        lookouts[ward] = Lookout(actor, ward)
    return lookouts[ward]


class _Sentry:
    def __init__(self, bot: JobContext, lookout: Lookout, runs_errands: bool = True) -> None:
        self._bot, self._actor, self.lookout = bot, bot.actor, lookout
        self._runs_errands = runs_errands
        self.fought_at: int | None = None
        self._warned_of: set[Entity] = set()
        self._chores_at = self._forages_at = 0  # the tick of the next try, after a failure

    async def keep(self, stand_by: Act, lasts: Callable[[], bool]) -> None:
        actor = self._actor
        with on_duty(actor):
            while lasts():
                began = actor.world.tick
                if self._is_called_for():
                    await self._defend()
                elif chore := self._chore():
                    await self._do(chore)
                else:
                    with actor.routine.unless(
                        lambda: self._is_called_for() or self._chore_is_due() or not lasts()
                    ):
                        await stand_by()
                actor.rest()
                await actor.pause_until(began + 1)

    async def _defend(self) -> None:
        actor, defence = self._actor, Defence(self._actor, self.lookout)
        await defence.see_through()
        self.fought_at = actor.world.tick
        if defence.is_in_a_hole and (player := self.lookout.ward.player):
            with actor.routine.unless(self.lookout.is_beset):
                await following.rejoin(actor, player)  # a follower so near would not dig

    def _is_called_for(self) -> bool:
        """Whether there is a fight for it. Of one that it will not take up, it warns the owner."""
        lookout = self.lookout
        theirs = lookout.wards_foes()
        for mob in lookout.intruders():
            if mob not in theirs and mob not in self._warned_of:
                self._warned_of.add(mob)
                self._bot.say("will_not_fight", mob=mob.kind)
        return any(lookout.gap(mob) < _WITHIN_CALL for mob in theirs) or lookout.alarming()

    def _chore_is_due(self) -> bool:
        return self._actor.world.tick % _LOOK_ROUND_TICKS == 0 and self._chore() is not None

    def _chore(self) -> Act | None:
        actor, owner = self._actor, self._bot.task.receiver
        motion = actor.world.motion
        if actor.world.tick < self._chores_at or not (motion.on_ground or motion.in_water):
            return None
        if armour.better_piece(actor):
            return partial(armour.dress, actor)
        if not self._runs_errands:
            return None
        if eat.meal(actor):
            return partial(eat.eat, actor)
        if owner and following.gifts(actor, owner):
            return partial(following.accept, actor, owner, None)
        if actor.world.tick >= self._forages_at and forage.is_needy(actor):
            return self._forage
        if spent_arrows.lying_about(actor):
            return partial(spent_arrows.pick_up, actor, never)
        want = arming.wanted(actor)
        return partial(arming.get, self._bot, want) if want else None

    async def _forage(self) -> None:
        try:
            await forage.forage(self._actor)
        except Failure:
            self._forages_at = self._actor.world.tick + _FORAGE_RESPITE

    async def _do(self, chore: Act) -> None:
        actor, lookout = self._actor, self.lookout
        places = [(them, them.position) for them in lookout.people if lookout.ward.player]

        def is_wanted_elsewhere() -> bool:
            left = any(
                math.dist(them.position, then) > _MOVED_ON or actor.distance(then) > _LEASH
                for them, then in places
            )
            if left:
                arming.put_off(actor)
            return left or self._is_called_for() or bool(lookout.wards_foes())

        try:
            with actor.routine.unless(is_wanted_elsewhere):
                await chore()
        except Failure:
            self._chores_at = actor.world.tick + _CHORE_RESPITE
        if actor.inventory.open:
            actor.body.close_window()
