"""Dealing with the monsters that can get at the bot, tick by tick: fight, lure, run or hide."""

import math
from collections.abc import Sequence

import numpy as np
from loguru import logger

from aiplayer.skills.actor import Actor
from aiplayer.skills.combat import shelter, spent_arrows
from aiplayer.skills.combat.archery import Archery
from aiplayer.skills.combat.melee import REACH, Striker, best_weapon, damage_rate, is_alive, sees
from aiplayer.skills.combat.shield import Shield, stops_shots_of
from aiplayer.skills.combat.strafing import Strafe, clearance, flight
from aiplayer.skills.combat.threats import Style, Threats, menace
from aiplayer.skills.inventory import armour, mending
from aiplayer.skills.players.people import players
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_pathfinding.cells import Box
from aiplayer_pathfinding.sites.stands import eye_at
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Pos, Vec, block_at, foot_of
from aiplayer_world.ticks import MINUTE

_LONGEST_FIGHT = MINUTE
_PATIENCE = 160  # ticks with no blow landed
_LURKING, _GUARD_TICKS = 7, 25  # blocks; ticks
_TRUCE = 300  # ticks
_STONE_SWORD_RATE = 7.7  # points of health a second
_HEALTH_KEPT = 3  # points, of which a fight may cost none
_ARMOUR_FOR_NO_HARM = 25  # points; each takes 4% off a blow
_PAST_A_SHIELD = 0.4  # of the arrows
_RETREATS = 2  # from one mob; after that it stands in the way of the work, and is worth a risk
_DEFUSED = 7.5  # blocks; a creeper's fuse goes out beyond 7
_FUSE_RANGE = 3  # blocks, within which it lights
_BLAST = 8  # blocks that are kept between a creeper and what it could harm
_LURE_TICKS, _SURVEY_TICKS = 400, 20
_CROWDING = 2.3  # blocks; a zombie hits from 1.4
_TICKS_PER_BLOCK, _FOE_PACE = 4, 0.15  # to lay one; and blocks a tick
_SHOT_TICKS, _SHOT_TICKS_ON_HARD, _SWERVE_TICKS = 60, 40, 8
_ARROW_PACE = 1.2  # blocks a tick, with a margin
_COVER_WORTH = 6  # blocks of distance from an archer
_SHUNNED = 6  # blocks around what was run from


async def fight(actor: Actor, threats: Threats) -> None:
    threats.chase.fight_begins()
    await Fight(actor, threats).see_through()
    threats.chase.fight_has_ended()
    if not threats.foes():
        await mending.wait_for_orbs(actor)
        await spent_arrows.pick_up(actor, unless=threats.foes)


def is_outmatched(actor: Actor, foes: list[Entity], kept: float = _HEALTH_KEPT) -> bool:
    return _expected_harm(actor, foes) > round(actor.world.vitals.health, 1) - kept


class Fight:
    def __init__(self, actor: Actor, threats: Threats, *, leaps: bool = False) -> None:
        self.actor = actor
        self.threats = threats
        self.striker = Striker(actor, leaps=leaps)
        self.strafe = Strafe(actor)
        self.shield = Shield(actor, self.striker, self.strafe, self.is_reloading)
        self.archery = Archery(actor, self.striker, self.strafe, self.shield)
        self.began = actor.world.tick
        self.scene = actor.feet
        self.was_idle = threats.is_idle()
        self.fled: dict[int, Entity] = {}
        self.met: dict[int, Entity] = {}
        self.shot_at: dict[int, float] = {}  # the tick, by the archer's id
        self.pinned: dict[tuple[int, Pos], bool] = {}  # by the archer's id, and where it stood
        self.walled: dict[Pos, int] = {}  # when a wall was last tried there
        self.precious: list[Vec] = []  # people and builds, seen from the creeper
        self.surveyed = -math.inf

    async def see_through(self) -> None:
        try:
            await self.run()
        finally:
            self.shield.lower()
            self.actor.rest()

    async def run(self) -> None:
        actor, threats = self.actor, self.threats
        logger.debug("Foes: {}", [(foe.kind, round(threats.gap(foe))) for foe in threats.foes()])
        while foes := threats.foes(engaged=True) or await self.stand_guard():
            now = actor.world.tick
            patience = _PATIENCE + (_LURE_TICKS if self.precious else 0)
            overdue = now - min(self.striker.last_blow + patience, self.began + _LONGEST_FIGHT)
            if overdue > _SHOT_TICKS or (
                overdue > 0 and not any(map(self.keeps_it_on_guard, foes))
            ):
                break
            await self.act(foes)
            self.striker.take_off()
            self.shield.tick(self.worth_the_shield(foes))
            await actor.pause()
            self.striker.count_the_slain()
        logger.debug(
            "Fight over after {} ticks, at {} health", actor.world.tick - self.began, self.health
        )
        self.part_from(foes)

    def worth_the_shield(self, foes: list[Entity]) -> list[Entity]:
        return foes

    def part_from(self, foes: list[Entity]) -> None:
        """Let work go on beside those that are left, and away from those that were run from."""
        threats = self.threats
        for foe in foes:
            threats.let_be(foe, _TRUCE)
        for foe in (each for each in self.met.values() if is_alive(self.actor, each)):
            place, style = block_at(foe.position), menace(foe).style
            waits = threats.left_at.get(foe.id) == place or (style is Style.BOMBER and foe in foes)
            if waits and style in (Style.BOMBER, Style.BRAWLER):
                self.give_berth(foe)
            threats.left_at[foe.id] = place
        for foe in self.fled.values():
            threats.fled[foe.id] += 1
            if _is_dreaded(foe):
                self.shun(block_at(foe.position), (Act.WALK, Act.DIG))
        if self.fled:
            self.shun(self.scene, (Act.DIG,))  # another tree will do

    @property
    def health(self) -> float:
        return round(self.actor.world.vitals.health, 1)

    async def stand_guard(self) -> list[Entity]:
        """An angry mob that has only stepped round a corner will be back in a moment."""
        actor, threats = self.actor, self.threats
        self.strafe.halt()
        angry = (mob for mob in threats.about if mob.aggressive and is_alive(actor, mob))
        if any(threats.gap(mob) < _LURKING for mob in angry):
            await actor.until(lambda: threats.foes(engaged=True), _GUARD_TICKS)
        return threats.foes(engaged=True)

    async def act(self, foes: list[Entity]) -> None:
        self.met |= {foe.id: foe for foe in foes}
        lit = [foe for foe in foes if foe.swelling and self.threats.gap(foe) < _DEFUSED]
        if lit:
            await self.dodge_blast(lit[0], foes)
        elif not (self.outmatched(foes) and await self.retreat(foes)):
            await self.engage(foes)

    async def engage(self, foes: list[Entity]) -> None:
        target = min(foes, key=self.urgency)
        self.actor.doing(Stage.FIGHTING, block_at(target.position))
        if await self.archery.take_on(target, foes):
            return
        await self.striker.arm(target)
        style = menace(target).style
        if style is Style.BOMBER:
            await self.meet_creeper(target, foes)
            return
        self.striker.strike(target)
        if style is Style.ARCHER:
            await self.rush(target)
        else:
            self.keep_at_bay(target, foes)
        self.strafe.aim(self.striker, target)

    def urgency(self, foe: Entity) -> float:
        """The lower, the sooner. An archer hurts from where it is; a brawler has yet to come."""
        gap = self.threats.gap(foe)
        if gap < REACH and not sees(self.actor, foe):
            return gap + _COVER_WORTH  # behind a wall, it can wait
        return min(gap, 4 + gap / 16) if menace(foe).style is Style.ARCHER else gap

    def keep_at_bay(self, target: Entity, foes: list[Entity]) -> None:
        """A player's reach is twice a zombie's: let it walk into the blows."""
        wait = self.striker.wait
        if wait > 2 and self.threats.gap(foes[0]) < _CROWDING + _FOE_PACE * min(wait, 4):
            self.give_ground(foes, blocks=4)
            self.strafe.face(target)
        elif wait < 4 and len(foes) == 1 and menace(target).style is Style.BRAWLER:
            self.strafe.close_on(target)
        else:
            self.strafe.halt()

    def give_ground(self, foes: list[Entity], blocks: float) -> None:
        self.strafe.flee("give ground", lambda feet: min(clearance(feet, foes), blocks), foes)

    async def rush(self, archer: Entity) -> None:
        if self.strafe.close_on(archer):
            if not self.is_reloading(archer) and self.threats.gap(archer) > REACH + 1:
                self.strafe.weave()
        elif self.actor.world.motion.on_ground or self.actor.world.motion.in_water:
            if not await self.wall([archer], all_round=False):
                await self.leave_the_line_of_fire(archer)
            self.threats.let_be(archer, 0 if sees(self.actor, archer) else _TRUCE)

    async def leave_the_line_of_fire(self, archer: Entity) -> None:
        """Idle, with nowhere to run, it digs in: with a shield between two arrows, else at once."""
        actor = self.actor
        shielded = stops_shots_of(actor, archer)
        stays = self.was_idle and self.is_pinned_by(archer)
        if not (stays and (shielded or shelter.can_dig_in(actor))):
            self.strafe.flee("cover", lambda feet: self.safety(feet, [archer]), [archer])
            return
        self.strafe.halt()  # a few steps would only bring it to an edge, to be knocked off
        if not shielded or (self.has_just_shot(archer) and not self.shield.is_up):
            await shelter.dig_in(actor)

    def is_pinned_by(self, archer: Entity) -> bool:
        """Whether no run leads out of its sight or its range, nor much further from it."""
        actor, feet = self.actor, self.actor.feet
        if (archer.id, feet) not in self.pinned:
            way = flight(actor, feet, lambda place: self.safety(place, [archer]), [archer])
            end = way[-1] if way else feet
            far = min(menace(archer).notice, clearance(feet, [archer]) + _COVER_WORTH)
            exposed = sees(actor, archer, eye_at(end)) and clearance(end, [archer]) < far
            self.pinned[archer.id, feet] = exposed
        return self.pinned[archer.id, feet]

    def has_just_shot(self, archer: Entity) -> bool:
        reloading, now = self.is_reloading(archer), self.actor.world.tick
        return reloading and now - self.shot_at[archer.id] < _SHOT_TICKS / 3

    def keeps_it_on_guard(self, foe: Entity) -> bool:
        """The shield is put away only when there would be time to raise it again."""
        aims = stops_shots_of(self.actor, foe) and sees(self.actor, foe)
        return aims and not self.has_just_shot(foe)

    def is_reloading(self, archer: Entity) -> bool:
        """Whether its last arrow has gone by, and the next is some time off."""
        world = self.actor.world
        for arrow in world.entities.values():
            fresh = arrow.kind == "arrow" and world.tick - arrow.born < 2
            if fresh and math.dist(arrow.origin, archer.position) < 3:
                self.shot_at[archer.id] = arrow.born
        since = world.tick - self.shot_at.get(archer.id, -math.inf)
        period = _SHOT_TICKS_ON_HARD if world.difficulty == "hard" else _SHOT_TICKS
        return self.threats.gap(archer) / _ARROW_PACE < since < period - _SWERVE_TICKS

    async def meet_creeper(self, creeper: Entity, foes: list[Entity]) -> None:
        """One blow as it comes within reach; its fuse then sends the bot off, to begin again."""
        gap, now = self.threats.gap(creeper), self.actor.world.tick
        if now - self.surveyed >= _SURVEY_TICKS:
            self.surveyed, self.precious = now, _precious_near(self.actor, creeper.position)
            if not self.has_room(creeper, foes) and await self.wall([creeper], all_round=False):
                return
        if self.precious and now - self.began < _LURE_TICKS and self.lure(creeper, foes):
            return
        self.striker.strike(creeper)
        if self.striker.wait > 4 and gap < REACH + 1:
            self.give_ground(foes, blocks=5)
        else:
            self.strafe.halt()
        self.strafe.aim(self.striker, creeper)

    def lure(self, creeper: Entity, foes: list[Entity]) -> bool:
        """Walk ahead of it, away from people and builds. False if there is no such way."""

        def remoteness(feet: Pos) -> float:
            place = foot_of(feet)
            nearest = min(math.dist(place, each) for each in self.precious)
            return min(nearest, 3 * _BLAST) + min(clearance(feet, foes), 5)

        if self.threats.gap(creeper) < _BLAST:
            return self.strafe.flee("lure", remoteness, foes)
        self.strafe.halt()
        return True

    def has_room(self, creeper: Entity, foes: list[Entity]) -> bool:
        """Whether the bot could get from arm's length to where the fuse goes out."""
        feet = self.actor.feet
        way = flight(self.actor, feet, lambda place: clearance(place, [creeper]), foes)
        return bool(way) and clearance(way[-1], [creeper]) - clearance(feet, [creeper]) > 4

    async def dodge_blast(self, creeper: Entity, foes: list[Entity]) -> None:
        self.actor.doing(Stage.FLEEING)
        self.striker.strike(creeper, charged=False)  # any blow knocks it back
        running = self.strafe.flee("blast", lambda at: self.way_from_blast(at, creeper, foes), foes)
        if not (running or await self.wall([creeper], all_round=False)):
            self.strafe.face(creeper)

    def way_from_blast(self, feet: Pos, creeper: Entity, foes: list[Entity]) -> float:
        """How good a place is to run to."""
        return min(clearance(feet, [creeper]), _DEFUSED + 2) + min(clearance(feet, foes), 4) / 2

    def outmatched(self, foes: list[Entity]) -> bool:
        if any(_is_dreaded(foe) or foe.id in self.fled for foe in foes):
            return True
        in_the_way = all(self.threats.fled[foe.id] >= _RETREATS for foe in foes)
        return is_outmatched(self.actor, foes, 0 if in_the_way else _HEALTH_KEPT)

    async def retreat(self, foes: list[Entity]) -> bool:
        """False if the bot is cornered, and had better fight."""
        if not any(map(_is_dreaded, foes)) and any(map(self.is_on_its_heels, foes)):
            return False
        self.actor.doing(Stage.FLEEING)
        self.fled |= {foe.id: foe for foe in foes}
        if not any(map(_is_dreaded, foes)) and await self.wall(foes, all_round=True):
            return True
        if self.strafe.flee("retreat", lambda feet: self.safety(feet, foes), foes):
            return True
        return await self.wall(foes, all_round=True) or _is_dreaded(foes[0])

    def is_on_its_heels(self, foe: Entity) -> bool:
        """On rough ground there is no outrunning these, and no time for walls."""
        return (foe.baby or foe.kind.endswith("spider")) and self.threats.gap(foe) < REACH

    def safety(self, feet: Pos, foes: Sequence[Entity]) -> float:
        archers = (foe for foe in foes if menace(foe).style is Style.ARCHER)
        exposed = any(sees(self.actor, archer, eye_at(feet)) for archer in archers)
        return clearance(feet, foes) - _COVER_WORTH * exposed

    async def wall(self, foes: list[Entity], *, all_round: bool) -> bool:
        """Build if there are the blocks, and the time before a foe arrives."""
        actor = self.actor
        tried = actor.world.tick < self.walled.get(actor.feet, -math.inf) + _SHOT_TICKS
        if tried or not actor.world.motion.on_ground:
            return False
        cells = shelter.gaps(actor, foes, all_round=all_round)
        comers = [foe for foe in foes if menace(foe).style is not Style.ARCHER and not foe.swelling]
        needed = 2 + _FOE_PACE * _TICKS_PER_BLOCK * len(cells) / 2
        if any(self.threats.gap(foe) < needed for foe in comers):
            return False
        if not shelter.can_fill(actor, cells):
            return False
        self.walled[actor.feet] = actor.world.tick
        self.shield.lower()
        self.strafe.halt()
        await shelter.wall_up(actor, cells)
        return True

    def give_berth(self, foe: Entity) -> None:
        """One that cannot get at the bot waits where it is, so routes are to go round it."""
        place, feet = list(block_at(foe.position)), self.actor.feet
        if self.actor.grid.off_limits(feet) == "built":
            return  # it waits at the door, and there is no way round
        axis = max(range(3), key=lambda each: abs(place[each] - feet[each]))
        gap = place[axis] - feet[axis]  # the bot itself is left just outside
        place[axis] = feet[axis] + int(math.copysign(max(abs(gap), _FUSE_RANGE + 1), gap))
        x, y, z = place
        self.actor.blacklist.add(Ban(Act.WALK, (x, y, z), "deadly", radius=_FUSE_RANGE), MINUTE)

    def shun(self, place: Pos, acts: Sequence[Act]) -> None:
        """Work is to keep off the place for a while, but not to find the bot shut in."""
        radius = min(_SHUNNED, int(math.dist(place, self.actor.feet) / 2))
        for act in acts if radius > 1 else ():
            self.actor.blacklist.add(Ban(act, place, "deadly", radius=radius), MINUTE)


def _is_dreaded(foe: Entity) -> bool:
    return menace(foe).style is Style.DREADED


def _expected_harm(actor: Actor, foes: list[Entity]) -> float:
    """The health that it would take to kill them all, with the weapon and armour at hand."""
    slowness = _STONE_SWORD_RATE / damage_rate(actor, best_weapon(actor))

    def toll(foe: Entity) -> float:
        whole = actor.data.entities.by_name[foe.kind].health
        length = slowness * (foe.health or whole) / whole
        length *= _PAST_A_SHIELD if stops_shots_of(actor, foe) else 1
        # Any blow keeps a brawler off, but an archer shoots for as long as the fight lasts.
        return menace(foe).toll * (length if menace(foe).style is Style.ARCHER else length**0.5)

    crowd = 1 + (len(foes) - 1) / 4
    return sum(map(toll, foes)) * crowd * (1 - armour.points_worn(actor) / _ARMOUR_FOR_NO_HARM)


def _precious_near(actor: Actor, point: Vec) -> list[Vec]:
    """The players, and the middle of the built ground, that a blast here would reach."""
    found = [each.position for each in players(actor) if math.dist(each.position, point) < _BLAST]
    x, y, z = block_at(point)
    side = _BLAST // 2
    low = x - side, y - 2, z - side
    box = Box(low, (x + side + 1, y + 3, z + side + 1))
    plots = actor.grid.protection.builds.nearness(box)
    if plots is not None and plots.any():
        _, dz, dx = np.argwhere(plots.reshape(box.shape)).mean(axis=0).tolist()
        found.append((low[0] + dx, y, low[2] + dz))
    if zone := actor.landmarks.zone_at((x, y, z)):
        found.append(foot_of(zone))
    return found
