"""Which monsters can get at the bot now. The others are no reason to stop work."""

import math
from collections import Counter
from enum import Enum, auto
from typing import NamedTuple

from loguru import logger

from aiplayer.skills.actor import Actor
from aiplayer.skills.combat.chase import Chase
from aiplayer.skills.combat.melee import is_alive, is_spared, sees
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.astar.local_search import ground_under, way_to
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Pos


class Style(Enum):
    BRAWLER = auto()
    FLIER = auto()
    ARCHER = auto()
    BOMBER = auto()
    DREADED = auto()  # never fought


class Menace(NamedTuple):
    style: Style
    notice: float  # blocks; there is just time to draw a weapon
    toll: float  # the health that a fight is expected to cost, with a stone sword


_BRAWLER, _DREADED = Menace(Style.BRAWLER, 6, 2), Menace(Style.DREADED, 12, math.inf)
_MENACES = {
    "creeper": Menace(Style.BOMBER, 7, 2),
    "witch": Menace(Style.ARCHER, 11, 12),
    "warden": _DREADED._replace(notice=20),
    **dict.fromkeys(("spider", "cave_spider", "wolf"), Menace(Style.BRAWLER, 7, 3)),
    "phantom": Menace(Style.FLIER, 13, 3),  # it dives that far while a blow is charged
    "vex": Menace(Style.FLIER, 7, 3),
    **dict.fromkeys(("skeleton", "stray", "bogged", "parched"), Menace(Style.ARCHER, 16, 5)),
    **dict.fromkeys(("pillager", "blaze", "breeze"), Menace(Style.ARCHER, 12, 7)),
    **dict.fromkeys(
        ("enderman", "vindicator", "wither_skeleton", "hoglin", "zoglin", "polar_bear"),
        Menace(Style.BRAWLER, 8, 14),
    ),
    **dict.fromkeys(
        (
            *("ravager", "evoker", "illusioner", "piglin_brute", "creaking", "wither", "shulker"),
            *("guardian", "elder_guardian", "ender_dragon", "ghast", "iron_golem"),
            *("zombified_piglin", "bee"),  # a blow would bring all their kin
        ),
        _DREADED,
    ),
}
_ARMED: dict[str | None, Menace] = {
    "trident": Menace(Style.ARCHER, 14, 20),  # a drowned throws one for 8 every 2 seconds
    "iron_sword": _BRAWLER._replace(toll=5),
    "iron_shovel": _BRAWLER._replace(toll=4),
}
_MOODY = ("spider", "cave_spider", "piglin", "drowned", "shulker")  # foes only once they are roused
_WATCHED, _SCAN_TICKS = 24, 5  # blocks, and how often all entities are looked through
_FOE_TICKS, _FAR_TICKS, _CLOSE_TICKS = 15, 6, 2  # for which a verdict on a mob stands
_GRUDGE_TICKS, _SMART_TICKS = 400, 60  # after its blow, a mob is a foe; and no truce holds
_ARMS_LENGTH = 2.5  # blocks
_BOWSHOT, _EARSHOT = 10, 8  # blocks within which an archer, and a mob out of sight, may be a foe
_IDLE_TICKS = 4
_LINGER = 5  # blocks beyond its notice that a fight goes on for
_DETOUR = 5  # steps
_SLIME_GIRTH = 0.26  # blocks from its middle to its side, for each size
_SWIMMING = 0.07  # blocks a tick; a drowned makes half of that
_RUNNING = 0.13  # blocks a tick; a zombie makes 0.11
_BERTH = {Style.BRAWLER: 2.5, Style.BOMBER: 4.0, Style.ARCHER: 6.0}  # when running past


def menace(mob: Entity) -> Menace:
    return _DREADED if is_spared(mob) else _nature(mob)


def _nature(mob: Entity) -> Menace:
    return _ARMED.get(mob.holding) or _MENACES.get(mob.kind, _BRAWLER)


def is_dangerous(actor: Actor, mob: Entity) -> bool:
    """Whether its blow calls for an answer. A llama's spit is no cause for war."""
    kind = actor.data.entities.by_name.get(mob.kind)
    return bool(kind and kind.hostile) or mob.kind in _MENACES


class Threats:
    def __init__(self, actor: Actor) -> None:
        self.actor = actor
        self.about: list[Entity] = []  # monsters nearby, whether or not they can get at the bot
        self.chase = Chase(actor)
        self.fled: Counter[int] = Counter()  # times, by entity id
        self.left_at: dict[int, Pos] = {}  # where a foe stood when the last fight ended
        self._verdicts: dict[int, tuple[int, bool]] = {}  # until which tick, and what
        self._let_be: dict[int, tuple[int, float]] = {}  # until which tick, and beyond what gap
        self._scanned = -_SCAN_TICKS
        self._busy_at = actor.world.tick
        self._place, self._pace = actor.world.motion.position, (0.0, 0.0)
        self._health = actor.world.vitals.health

    def gap(self, mob: Entity) -> float:
        """To its middle, were it of a zombie's girth."""
        return self.actor.distance(mob.position) - _SLIME_GIRTH * (mob.size - 1)

    def alarming(self) -> bool:
        """Whether there is a foe that will not simply be left behind."""
        foes = self.foes()
        return bool(foes) and not all(map(self._outrun, foes))

    def foes(self, engaged: bool = False) -> list[Entity]:
        """The nearest first."""
        world = self.actor.world
        if self.actor.stage is not Stage.IDLE:
            self._busy_at = world.tick
        if world.vitals.health != self._health:
            self._feel_blow()
        if world.tick - self._scanned >= _SCAN_TICKS:
            self._scan()
        if not self.about:
            return []
        linger = _LINGER if engaged else 0
        return sorted((mob for mob in self.about if self._is_foe(mob, linger)), key=self.gap)

    def let_be(self, mob: Entity, ticks: int) -> None:
        """Neither side can settle it: work goes on, unless the mob comes closer, or hits."""
        beyond = min(1.5 * _ARMS_LENGTH, max(self.gap(mob) - 1, _ARMS_LENGTH))
        self._let_be[mob.id] = self.actor.world.tick + ticks, beyond

    def has_truce(self, mob: Entity) -> bool:
        return self.actor.world.tick < self._let_be.get(mob.id, (0, 0.0))[0]

    def is_idle(self) -> bool:
        """Whether any work has had its chance to begin, since the last fight, and has not."""
        return self.actor.world.tick > self._busy_at + _IDLE_TICKS

    def _scan(self) -> None:
        world = self.actor.world
        here, ticks = world.motion.position, world.tick - self._scanned
        self._pace = (here[0] - self._place[0]) / ticks, (here[2] - self._place[2]) / ticks
        self._place, self._scanned = here, world.tick
        self.about = [
            mob
            for mob in world.entities.values()
            if abs(mob.x - here[0]) < _WATCHED
            and abs(mob.y - here[1]) < _WATCHED
            and abs(mob.z - here[2]) < _WATCHED
            and self._means_harm(mob)
        ]
        if not self.about:
            self._verdicts.clear()
            self._let_be.clear()
            self.fled.clear()
            self.left_at.clear()

    def _feel_blow(self) -> None:
        """Before 1.19.4 no attacker is named, so an angry mob at arm's length is blamed."""
        world = self.actor.world
        if world.vitals.health < self._health:
            logger.trace("Hurt to {:.1f} while {}", world.vitals.health, self.actor.stage.value)
            close = [e for e in world.entities.values() if self.gap(e) < _ARMS_LENGTH]
            if len(angry := [mob for mob in close if mob.aggressive]) == 1:
                angry[0].hurt_us_at = world.tick
        self._health = world.vitals.health

    def _means_harm(self, mob: Entity) -> bool:
        kind = self.actor.data.entities.by_name.get(mob.kind)
        if kind is None or not kind.health or mob.kind == "player":
            return False
        if mob.hurt_us_at is not None and self.actor.world.tick - mob.hurt_us_at < _GRUDGE_TICKS:
            return is_dangerous(self.actor, mob)
        if mob.kind == "slime":
            return mob.size > 1  # the smallest does no damage
        return kind.hostile and (mob.aggressive or mob.kind not in _MOODY)

    def _is_foe(self, mob: Entity, linger: float) -> bool:
        gap, now = self.gap(mob), self.actor.world.tick
        if not is_alive(self.actor, mob):
            return False
        if mob.hurt_us_at is not None and now - mob.hurt_us_at < _SMART_TICKS:
            return True  # it has shown that it gets at the bot, from wherever it is
        if gap > menace(mob).notice + linger:
            return False
        if mob.swelling:
            return True
        truce_ends, beyond = self._let_be.get(mob.id, (0, 0.0))
        if now < truce_ends and gap > beyond:
            if not (self.is_idle() and menace(mob).style is Style.ARCHER and sees(self.actor, mob)):
                return False
            del self._let_be[mob.id]  # no work is gained by standing in its line of fire
        until, verdict = self._verdicts.get(mob.id, (0, False))
        if now >= until:
            verdict = self._gets_at_us(mob, gap)
            # A foe that is out of sight for a moment, behind a trunk, has not gone.
            ticks = _FOE_TICKS if verdict else _CLOSE_TICKS if gap < 4 else _FAR_TICKS
            self._verdicts[mob.id] = now + ticks, verdict
        return verdict

    def _gets_at_us(self, mob: Entity, gap: float) -> bool:
        actor, style = self.actor, _nature(mob).style
        if mob.kind == "warden":  # it hears, and its scream goes through rock
            return True
        seen = sees(actor, mob)
        if seen and style is Style.ARCHER:
            return mob.aggressive or gap < _BOWSHOT  # not every archer, nor server, shows its anger
        close = gap < _ARMS_LENGTH + (1 if style is Style.BOMBER else 0)
        if seen and (close or style in (Style.FLIER, Style.DREADED)):
            return True
        if not (seen or mob.aggressive or style is Style.BOMBER) or (not seen and gap > _EARSHOT):
            return False
        start, here = ground_under(actor.grid, mob.position), actor.world.motion.position
        within = 1.4 if seen else 0.9  # the corner of a shelter is no way in
        return way_to(actor.grid, start, here, within, gap + _DETOUR) is not None

    def _outrun(self, mob: Entity) -> bool:
        """Whether the bot is running away from the mob, or past it with room to spare."""
        motion, (vx, vz) = self.actor.world.motion, self._pace
        berth, speed = _BERTH.get(menace(mob).style), math.hypot(vx, vz)
        if mob.kind == "drowned" and motion.in_water and menace(mob).style is Style.BRAWLER:
            return speed > _SWIMMING and self.gap(mob) > _ARMS_LENGTH - 0.7
        if berth is None or speed < _RUNNING or mob.baby or mob.swelling:
            return False
        dx, dz = mob.x - motion.x, mob.z - motion.z
        behind = dx * vx + dz * vz < 0
        return self.gap(mob) > min(berth, 4) if behind else abs(dx * vz - dz * vx) / speed > berth
