"""When the bow serves better than the blade: creepers, archers, and what cannot be reached."""

from aiplayer.skills.actor import Actor
from aiplayer.skills.combat import spent_arrows
from aiplayer.skills.combat.bow import Bowman, bow_of
from aiplayer.skills.combat.line_of_fire import SURE_RANGE
from aiplayer.skills.combat.melee import REACH, Striker, is_alive
from aiplayer.skills.combat.shield import Shield, stops_shots_of
from aiplayer.skills.combat.strafing import Strafe, clearance
from aiplayer.skills.combat.threats import Style, menace
from aiplayer.skills.movement.walking import route_afoot, walk
from aiplayer.skills.routine import never
from aiplayer_pathfinding.goals import near
from aiplayer_world.entities import Entity

# Blocks. What walks comes 3 nearer during a draw, and a creeper lights its fuse at 3.
_TIME_TO_DRAW, _BACKED_OFF, _TOO_NEAR = 7, 9, 3.6
_WORTH_A_RUSH = 7  # blocks to an archer
_STUNG = 6  # points of health, lost during a draw, that call for another look round
_SECOND_LOOK_TICKS = 6  # after there was no shot
_FLIGHT_TICKS = 15  # for word of the last arrow


async def shoot_down(actor: Actor, mob: Entity) -> bool:
    """From where the bot stands. False if it can walk there, has no clear shot, or misses."""
    bowman, striker = Bowman(actor), Striker(actor)
    if not bowman.can_shoot(mob) or (await route_afoot(actor, near(mob.position, 2))).complete:
        return False
    while is_alive(actor, mob) and bowman.can_shoot(mob):
        if await bowman.shoot(mob, never):
            striker.note_blow(mob)
        await actor.until(lambda: not is_alive(actor, mob), _FLIGHT_TICKS)
    slain = striker.count_the_slain()
    await spent_arrows.pick_up(actor, unless=never)
    return slain > 0


async def come_within_bowshot(actor: Actor, mob: Entity) -> None:
    """Of one that cannot be reached, and is too far off for a shot from here."""
    close = SURE_RANGE - 3
    if bow_of(actor) and actor.distance(mob.position) > close and not Bowman(actor).can_shoot(mob):
        await walk(actor, near(mob.position, close), lambda: not is_alive(actor, mob))


class Archery:
    def __init__(self, actor: Actor, striker: Striker, strafe: Strafe, shield: Shield) -> None:
        self._actor, self._striker, self._strafe, self._shield = actor, striker, strafe, shield
        self._bowman = Bowman(actor)
        self._backing_off = False
        self._not_before = 0

    async def take_on(self, target: Entity, foes: list[Entity]) -> bool:
        """Shoot, or make room to. False if this tick is the blade's."""
        actor, style = self._actor, menace(target).style
        if actor.world.tick < self._not_before or not self._suits(target, foes):
            return False
        if not self._bowman.can_shoot(target):
            self._not_before, self._backing_off = actor.world.tick + _SECOND_LOOK_TICKS, False
            return False
        comers = [foe for foe in foes if menace(foe).style in (Style.BRAWLER, Style.BOMBER)]
        if clearance(actor.feet, comers) < (_BACKED_OFF if self._backing_off else _TIME_TO_DRAW):
            self._backing_off = style is Style.BOMBER and self._strafe.flee(
                "bowshot", lambda feet: min(clearance(feet, comers), _BACKED_OFF + 1), foes
            )
            return self._backing_off
        self._backing_off = False
        self._strafe.halt()
        if archer := next(filter(self._shield.expects_a_shot, foes), None):
            if not stops_shots_of(actor, archer):  # else it waits behind the shield
                self._strafe.sidestep(archer)
        elif actor.world.motion.on_ground:
            await self._shoot(target, foes, comers)
        return True

    def _suits(self, target: Entity, foes: list[Entity]) -> bool:
        actor, style = self._actor, menace(target).style
        gap = actor.distance(target.position)
        if gap < REACH + 0.5 or not actor.inventory.count("bow"):
            return False
        archers = sum(menace(foe).style is Style.ARCHER for foe in foes)
        # Between the shots of two there is no time for a draw.
        if style is Style.ARCHER and (gap < _WORTH_A_RUSH or archers > 1):
            return not self._strafe.close_on(target)
        return style in (Style.BOMBER, Style.ARCHER, Style.FLIER)

    async def _shoot(self, target: Entity, foes: list[Entity], comers: list[Entity]) -> None:
        actor, health = self._actor, self._actor.world.vitals.health

        def pressed() -> bool:
            close = any(actor.distance(foe.position) < _TOO_NEAR for foe in comers)
            shot_at = any(self._shield.expects_a_shot(foe) for foe in foes)
            return close or shot_at or actor.world.vitals.health < health - _STUNG

        if self._shield.is_up:
            self._shield.lower()
            await actor.pause()
        if await self._bowman.shoot(target, pressed):
            self._striker.note_blow(target)
        self._striker.rearm()
