"""A fight on somebody's behalf. A mob turns on whoever hits it, so each is hit before any is slain.

A creeper does not: one that is after the ward has to be knocked back until it is dead.
"""

import math
from operator import sub

from aiplayer.capabilities.guarding.lookout import Lookout
from aiplayer.capabilities.guarding.targets import NOTICED
from aiplayer.skills.actor import Actor
from aiplayer.skills.combat.fight import Fight, is_outmatched
from aiplayer.skills.combat.melee import REACH, best_weapon, sees, soft_spot
from aiplayer.skills.combat.strafing import clearance
from aiplayer.skills.combat.threats import Style, menace
from aiplayer.skills.movement.walking import walk
from aiplayer.skills.players.player_search import moving_on
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.goals import near
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Pos, angles, block_at, foot_of
from aiplayer_world.ticks import SECOND

_BLAST = 6.5  # blocks within which it hurts
_SAFELY_OFF = 12  # blocks from the ward, for a fight with one
_COMES_ITSELF = 5  # blocks within which a brawler is waited for
_SOON = 7  # blocks that a foe has yet to come
_SHORT_FUSE = 14  # ticks of the 30, after which there is just time to run
_GRAZED = 4.5  # blocks from a blast, beyond which it takes less than 8 health
_TWO_ARROWS = 8  # health
_UPON_US, _DEEP = 2, 1.5  # blocks
_LEADING_TICKS = 4 * SECOND  # after a blow, for which a foe is expected to follow
_ELBOW_ROOM = 3.5  # blocks from the ward
_TRUCE, _NO_WAY_TRUCE = 5 * SECOND, 20 * SECOND
_ROUTE_NODES = 1500


class Defence(Fight):
    def __init__(self, actor: Actor, lookout: Lookout) -> None:
        super().__init__(actor, lookout, leaps=True)
        self.lookout = lookout
        self.is_in_a_hole = False  # with no way on foot up to a foe or the ward
        self._no_way_until: dict[Entity, int] = {}
        self._lit_at: dict[Entity, int] = {}
        self._falls_back = self._fell_back = False

    async def act(self, foes: list[Entity]) -> None:
        now = self.actor.world.tick
        lit = self._lit_at = {foe: self._lit_at.get(foe, now) for foe in foes if foe.swelling}
        if bomb := next(filter(self.must_be_driven_back, lit), None):
            await self.drive_back(bomb, foes)
        elif lit or not self.fall_back(foes):
            await super().act(foes)

    def must_be_driven_back(self, creeper: Entity) -> bool:
        """Once its blast would only graze the ward, the bot saves itself in time."""
        late = self.actor.world.tick >= self._lit_at[creeper] + _SHORT_FUSE
        grazes = self.lookout.leeway(creeper) > _GRAZED
        return self.lookout.is_after_the_ward(creeper) and not (late and grazes)

    def fall_back(self, foes: list[Entity]) -> bool:
        """All the way to the ward: from the end of its leash, and once from a fight that it would
        lose. What is after the bot will follow, or be shaken off."""
        lookout, away = self.lookout, self.lookout.way_back(self.actor.feet)
        if away <= 0 or any(map(self.harries_the_ward, foes)):
            self._falls_back = False
        elif away > lookout.ward.leash or (not self._fell_back and is_outmatched(self.actor, foes)):
            self._falls_back = self._fell_back = True
        if not self._falls_back or any(self.threats.gap(foe) < REACH + 1 for foe in foes):
            return False
        return self.strafe.flee("fall back", lambda feet: -lookout.way_back(feet), foes)

    def harries_the_ward(self, foe: Entity) -> bool:
        lookout = self.lookout
        return foe.aggressive and lookout.leeway(foe) < NOTICED and lookout.is_after_the_ward(foe)

    def worth_the_shield(self, foes: list[Entity]) -> list[Entity]:
        """It slows the bot to a fifth, so on the way to the ward's aid an arrow is risked."""
        others = [foe for foe in foes if menace(foe).style is not Style.ARCHER]
        hurries = self._falls_back or any(map(self.harries_the_ward, others))
        return others if hurries and self.health > _TWO_ARROWS else foes

    def urgency(self, foe: Entity) -> float:
        """What is after the ward comes first, by how soon it will do harm."""
        style, leeway = menace(foe).style, self.lookout.leeway(foe)
        if not self.lookout.is_after_the_ward(foe) or (leeway > NOTICED and not foe.aggressive):
            return 20 + super().urgency(foe)
        if style is Style.ARCHER:
            return 5 + self.threats.gap(foe) / 8
        soon = leeway - (_BLAST - 2 if style is Style.BOMBER else 0)
        soon -= self.lookout.strayed * foe.aggressive
        return soon if soon < _SOON or self.threats.gap(foe) < REACH else 20 + self.threats.gap(foe)

    def outmatched(self, foes: list[Entity]) -> bool:
        """To run would leave them to the ward."""
        return any(menace(foe).style is Style.DREADED for foe in foes)

    async def engage(self, foes: list[Entity]) -> None:
        target = min(foes, key=self.urgency)
        style, gap = menace(target).style, self.threats.gap(target)
        before, comes = self.striker.last_blow, self.lookout.targets.is_drawn(target)
        if style is Style.BOMBER:
            comes |= target.aggressive or gap < _COMES_ITSELF
        if style is Style.BOMBER and self.lookout.is_after_the_ward(target):
            await self.drive_back(target, foes)
        elif comes and style is Style.BRAWLER and self.lead_off(target, foes):
            return
        elif comes or style is Style.ARCHER:
            await super().engage(foes)
        else:
            await self.intercept(target, foes)
        hit = self.striker.last_blow != before and self.striker.last_struck is target
        if hit:
            self.lookout.targets.note_hit(target)

    async def intercept(self, target: Entity, foes: list[Entity]) -> None:
        """Any blow will turn it, and knock it back."""
        self.actor.doing(Stage.FIGHTING, block_at(target.position))
        await self.striker.arm(target, at_once=True)
        self.striker.strike(target, charged=self.lookout.leeway(target) > _COMES_ITSELF)
        await self.go_for(target, foes)
        self.strafe.aim(self.striker, target)

    def lead_off(self, target: Entity, foes: list[Entity]) -> bool:
        """Beside the ward there is no using a sword, for its sweep. False once it is to strike."""
        people, waited = self.lookout.people, self.actor.world.tick - self.striker.last_blow

        def room(feet: Pos) -> float:
            return min(clearance(feet, people), _ELBOW_ROOM + REACH + 1) + min(
                clearance(feet, foes), 3
            )

        cramped = self.lookout.leeway(target) < _ELBOW_ROOM and best_weapon(self.actor)
        if not cramped or waited > _LEADING_TICKS or self.threats.gap(foes[0]) < _UPON_US:
            return False
        self.strafe.flee("make room", room, foes)
        return True

    async def rush(self, archer: Entity) -> None:
        if self.strafe.close_on(archer) or not self.lookout.is_after_the_ward(archer):
            await super().rush(archer)
        elif not await self.go_for(archer, [archer]):
            self.screen_from(archer)

    async def go_for(self, target: Entity, foes: list[Entity]) -> bool:
        """By a longer way too, and through doors. False if there is none."""
        actor, now = self.actor, self.actor.world.tick
        if self.strafe.close_on(target):
            return True
        if now < self._no_way_until.get(target, 0) or not actor.world.motion.on_ground:
            return False
        self.shield.lower()
        moved, known = moving_on(actor, target, 3, 1 / 3), set(foes)

        def overtaken() -> bool:
            present = self.lookout.foes(engaged=True)
            close = any(self.threats.gap(foe) < REACH and sees(actor, foe) for foe in present)
            return close or moved() or target not in present or not known.issuperset(present)

        known.update(self.lookout.foes(engaged=True))
        actor.doing(Stage.APPROACHING, block_at(target.position))  # so it shuts doors behind it
        if await walk(actor, near(target.position, REACH - 0.5), overtaken, _ROUTE_NODES):
            return True
        self._no_way_until[target] = actor.world.tick + _TRUCE
        others = (target, *self.lookout.people)
        self.is_in_a_hole = all(each.y > actor.world.motion.y + _DEEP for each in others)
        self.threats.let_be(target, _TRUCE if target.aggressive else _NO_WAY_TRUCE)
        return False

    def screen_from(self, foe: Entity) -> None:
        """Stand between it and the ward."""
        if (them := self.lookout.victim_of(foe)) is None:
            return
        share = 1.5 / max(self.lookout.leeway(foe), 1.5)
        spot = tuple(a + (b - a) * share for a, b in zip(them.position, foe.position, strict=True))
        self.strafe.flee("screen", lambda feet: -3 * math.dist(foot_of(feet), spot), [])

    async def drive_back(self, creeper: Entity, foes: list[Entity]) -> None:
        """From the ward's side, as a blow sends it straight away from the bot."""
        actor, them = self.actor, self.lookout.victim_of(creeper)
        assert them is not None
        actor.doing(Stage.FIGHTING, block_at(creeper.position))
        if not creeper.swelling and await self.archery.take_on(creeper, foes):
            return
        await self.striker.arm(creeper, at_once=creeper.swelling)
        leeway = self.lookout.leeway(creeper)
        bearings = (
            angles(at, creeper.position)[0] for at in (actor.world.motion.position, them.position)
        )
        if abs(math.remainder(sub(*bearings), 360)) > 90 and leeway < _SAFELY_OFF:
            self.screen_from(creeper)
            return
        self.striker.strike(creeper, charged=leeway > _BLAST)
        if not await self.go_for(creeper, foes):
            self.screen_from(creeper)
        if soft_spot(actor, creeper):
            self.strafe.aim(self.striker, creeper)

    def way_from_blast(self, feet: Pos, creeper: Entity, foes: list[Entity]) -> float:
        """It will follow, so not towards the ward."""
        away = min(clearance(feet, self.lookout.people), 2 * _SAFELY_OFF) / 2
        return super().way_from_blast(feet, creeper, foes) + away

    def part_from(self, foes: list[Entity]) -> None:
        for foe in foes:
            self.threats.let_be(foe, _TRUCE)
