"""All the mobs of a level: which are awake, what hurts them, and what they leave."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from typing import Protocol

from aiplayer.sandbox.blocks.loot import chosen
from aiplayer.sandbox.body.damage import CAUSES, KNOCKBACK, after_armour, knocked
from aiplayer.sandbox.boxes import overlap
from aiplayer.sandbox.experience import rewards
from aiplayer.sandbox.items.drops import Drops
from aiplayer.sandbox.mobs import blast, drowning, remains
from aiplayer.sandbox.mobs.ageing import SIMULATED, Ageing
from aiplayer.sandbox.mobs.birth import Birth, new_mob
from aiplayer.sandbox.mobs.breeding import Breeding
from aiplayer.sandbox.mobs.crowding import Crowding
from aiplayer.sandbox.mobs.grazing import Grazing
from aiplayer.sandbox.mobs.habitat import Habitat, Visitor
from aiplayer.sandbox.mobs.luring import Luring
from aiplayer.sandbox.mobs.minds.families import MINDS
from aiplayer.sandbox.mobs.minds.mind import STROLL_RANGE, Mind
from aiplayer.sandbox.mobs.minds.warden import Warden
from aiplayer.sandbox.mobs.mob import Mob
from aiplayer.sandbox.mobs.projectiles import Projectile
from aiplayer.sandbox.mobs.spawning.herds import herds
from aiplayer.sandbox.mobs.spawning.insomnia import Insomnia
from aiplayer.sandbox.mobs.spawning.natural import FURTHEST, NaturalSpawning
from aiplayer.sandbox.mobs.spawning.rules import SpawnRules
from aiplayer.sandbox.mobs.spawning.saved import SavedMobs
from aiplayer.sandbox.mobs.spawning.spawners import Spawners
from aiplayer.sandbox.player import Player
from aiplayer.sandbox.settings import Settings
from aiplayer_world.gamedata import LAVA, WATER, GameData
from aiplayer_world.geometry import Box, Column, Pos, Vec, block_at, centre
from aiplayer_world.inventory import Stack

CENSUS_TICKS = 20
CORPSE_TICKS = 20
CREEPER_POWER = 3

_RUN = 7  # blocks that a player runs between two censuses
_WAKING_RANGE = STROLL_RANGE + _RUN
_BLAME_TICKS = 100  # A death this soon after a player's blow is that player's kill.
_SAFE_FALL = 3  # blocks
_LAVA_DAMAGE, _LAVA_FIRE_TICKS, _SUN_FIRE_TICKS = 4, 300, 160
_VOID_DEPTH = 64  # blocks under the world
_IDLE_TICKS, _DESPAWN_CHANCE = 600, 1 / 800


class Onlooker(Protocol):
    def saw_hurt(self, mob: Mob, cause: str, by: int | None) -> None: ...


class Population:
    def __init__(
        self,
        data: GameData,
        habitat: Habitat,
        settings: Settings,
        drops: Drops,
        new_id: Callable[[], int],
        saved: SavedMobs,
    ) -> None:
        self.habitat = habitat
        self.present: dict[int, Mob] = {}
        self.awake: dict[int, Mob] = {}
        self.stirring: list[Mob] = []  # those of the awake that this tick has touched
        self.wardens: list[Mob] = []
        self.projectiles: dict[int, Projectile] = {}
        self.spent: list[Projectile] = []  # those that this tick has ended
        self.onlookers: list[Onlooker] = []
        self.breeding = Breeding(self.summon, drops.orbs)
        self.grazing = Grazing(habitat.terrain, settings.seed)
        self.comings_and_goings = 0
        self.rules = SpawnRules(data, habitat, self._is_crowded)
        self.spawners = Spawners(habitat, self.rules, self.present)
        self._natural: NaturalSpawning | None = None
        self._insomnia = Insomnia(habitat)
        self._crowding = Crowding()
        self._luring = Luring()
        self._ageing = Ageing(habitat, drops)
        self.data = data
        self._terrain = habitat.terrain
        self._settings = settings
        self._drops = drops
        self._new_id = new_id
        self._saved = saved
        self.minds: dict[int, Mind] = {}
        self._stowed: dict[Column, list[Mob]] = {}  # has every column that was ever loaded
        self._monsters = 0
        self._terrain.column_listeners.append(self._column_changed)
        self._terrain.block_listeners.append(self._block_changed)

    def let_monsters_spawn(self, world_spawn: Vec) -> None:
        self._natural = NaturalSpawning(self.data, self.habitat, self.rules, world_spawn)

    def summon(self, birth: Birth, name: str | None = None, tame: bool = False) -> Mob:
        mob = new_mob(self.data, self.habitat, self._new_id(), birth, tame)
        mob.name = name
        self._add(mob)
        return mob

    def wake(self, mob: Mob) -> None:
        self.awake[mob.id] = mob
        mob.disturb()

    def knock(self, mob: Mob, along: Vec, strength: float = KNOCKBACK) -> None:
        if (strength := strength * (1 - mob.steadiness)) > 0:
            mob.launch(knocked(mob.velocity, mob.on_ground, along, strength))

    def alert_wardens(self, source: Pos, player: Player) -> None:
        for warden in self.wardens:
            if isinstance(mind := self.minds[warden.id], Warden) and not warden.no_ai:
                mind.hear(source, player)

    def in_the_way(self, box: Box) -> bool:
        return any(mob.alive and overlap(box, mob.box) for mob in self.awake.values())

    def tick(self, now: int) -> None:
        self.habitat.ticks = now
        if now % CENSUS_TICKS == 0:
            self._census()
        births = self.spawners.births()
        if self._natural and self._monsters < self._natural.cap:
            births = chain(births, self._natural.births(lambda: self._monsters))
        for birth in births:
            self.summon(birth)
        self.breeding.tick(now)
        self._luring.tick(now, self.awake.values(), self.habitat.visitors)
        self._crowding.tick(now, self.awake.values(), self.habitat.visitors)
        self.stirring = [m for m in self.awake.values() if now >= m.idle_until or not m.resting]
        for mob in self.stirring:
            if mob.id in self.present:
                self._live(mob, now)
        self.spent = [each for each in list(self.projectiles.values()) if not each.fly(self)]
        for each in self.spent:
            del self.projectiles[each.id]
            self.comings_and_goings += 1

    def hurt(
        self,
        mob: Mob,
        amount: float,
        cause: str,
        by: Visitor | None = None,
        along: Vec | None = None,
    ) -> bool:
        """False if the mob shrugs it off. A blow `along` a direction knocks it back."""
        now = self.habitat.ticks
        if mob.alive and self.minds[mob.id].dodges(cause):
            self.awake[mob.id] = mob
            return False
        fresh, taken = not mob.cooldown.up(now), mob.cooldown.lets_through(amount, now)
        if not (taken and mob.alive):
            return False
        if CAUSES[cause].armoured:
            taken = after_armour(taken, *self._armour(mob))
        mob.health = max(0.0, mob.health - taken)
        self.wake(mob)
        self.breeding.cool(mob)
        if fresh and along:
            self.knock(mob, along)
        if fresh:
            for onlooker in self.onlookers:
                onlooker.saw_hurt(mob, cause, by.player.id if by else None)
        self.minds[mob.id].provoke(by)
        if by:
            mob.foe = by.player, now
        if not mob.alive:
            if mob.foe and now - mob.foe[1] <= _BLAME_TICKS:
                mob.foe[0].killed[mob.kind] += 1
                orbs = self._drops.orbs
                orbs.award(mob.position, rewards.for_kill(mob, orbs.rng))
            self.kill(mob, by_player=by is not None)
        return True

    def kill(self, mob: Mob, by_player: bool = False) -> None:
        mob.health, mob.died_at = 0.0, self.habitat.ticks
        mob.aggressive = mob.swelling = False
        self.wake(mob)
        for stack in remains.loot(self.data, mob, by_player, self.habitat.rng):
            self.shed(mob, stack)
        self._recount(mob)

    def teleport(self, mob: Mob, position: Vec, among: "Population") -> None:
        """Its mind starts anew, as the way that it had leads from elsewhere."""
        self._remove(mob)
        mob.position, mob.fallen = position, 0.0
        mob.disturb()
        among._add(mob)

    def shed(self, mob: Mob, stack: Stack, height: float = 0.0) -> None:
        (x, y, z), spread = mob.position, self.habitat.rng.uniform
        self._drops.add((x, y + height, z), stack, (spread(-0.1, 0.1), 0.2, spread(-0.1, 0.1)), 10)

    def launch(self, projectile: Projectile) -> None:
        projectile.id = self._new_id()
        self.projectiles[projectile.id] = projectile
        self.comings_and_goings += 1

    def detonate(self, creeper: Mob) -> None:
        creeper.health = 0.0
        self._remove(creeper)
        self.explode(creeper.position, CREEPER_POWER, creeper)

    def explode(self, middle: Vec, power: float, by: Mob | None = None) -> None:
        terrain, rng = self._terrain, self.habitat.rng
        broken = blast.crater(terrain, middle, power, rng)
        for item in list(self._drops.items.values()):
            force = blast.impact(terrain, middle, power, item.position, item.box)
            if force and blast.damage(force, power) >= item.health:
                del self._drops.items[item.id]
        for mob in list(self.present.values()):
            if force := blast.impact(terrain, middle, power, mob.position, mob.box):
                self.hurt(mob, blast.damage(force, power), "explosion.player")
                mob.launch(blast.shove(middle, mob.eye, force))
        for visitor in list(self.habitat.visitors):
            visitor.blasted(middle, power, by)
        for pos in broken:
            self._shatter(pos, 1 / power)

    def _shatter(self, pos: Pos, chance: float) -> None:
        blocks, state, rng = self.data.blocks, self._terrain.get(*pos), self.habitat.rng
        self._terrain.set(*pos, blocks.air)
        properties = blocks.properties(state).items()
        table = self.data.drops.get(blocks.name(state), ())
        for drop in chosen([d for d in table if not d.needs and d.when.items() <= properties], rng):
            if count := sum(rng.random() < chance for _ in range(rng.randint(drop.low, drop.high))):
                self._drops.pop(centre(pos), Stack(drop.item, count))

    def _armour(self, mob: Mob) -> tuple[float, float]:
        """Its points and toughness. A mob's armour does not wear in a fight."""
        items = self.data.items.by_name
        worn = (items[stack.item] for slot, stack in mob.gear.items() if not slot.endswith("hand"))
        pieces = [item.armour for item in worn if item.armour]
        points = mob.species.armour + sum(piece.points for piece in pieces)
        return points, sum(piece.toughness for piece in pieces)

    def _live(self, mob: Mob, now: int) -> None:
        if mob.died_at is not None and now - mob.died_at >= CORPSE_TICKS:
            self._remove(mob)
            for birth in remains.halves(mob, self.habitat.rng):
                self.summon(birth, mob.name).persistent = mob.persistent
            return
        if mob.no_ai:
            return
        mind = self.minds[mob.id]
        stride = mind.think() if mob.alive else None
        if (stride or not mob.resting) and mob.id in self.present:
            mob.trail.append((now, mob.position))
            fallen = mind.move(stride)
            if fallen > _SAFE_FALL and not mob.species.lands_softly:
                self.hurt(mob, math.ceil(fallen - _SAFE_FALL), "fall")
            if mob.fluid == LAVA:
                mob.burning = _LAVA_FIRE_TICKS
                self.hurt(mob, _LAVA_DAMAGE, "lava")

    def _census(self) -> None:
        """Once a second: far mobs sleep or despawn, and fire does its work."""
        self.spawners.survey()
        self.grazing.regrow(CENSUS_TICKS)
        if self._natural:
            self._natural.survey(CENSUS_TICKS)
            for birth in self._insomnia.births():
                self.summon(birth)
        mobs, sun_chance = list(self.present.values()), self.habitat.sun_chance(CENSUS_TICKS)
        gaps = self.habitat.nearest_visitor([mob.position for mob in mobs])
        for mob, away in zip(mobs, gaps, strict=True):
            ages = away < SIMULATED and mob.species.family == "livestock" and mob.alive
            if ages and self._ageing.live(mob, CENSUS_TICKS, mob.id in self.awake):
                self.wake(mob)
            if away >= _WAKING_RANGE and not mob.species.monster and mob.id not in self.awake:
                continue
            if away < STROLL_RANGE:
                self.minds[mob.id].near_at = self.habitat.ticks
            if self._despawns(mob, away):
                self._remove(mob)
                continue
            near = away < max(_WAKING_RANGE, mob.species.follow_range + _RUN)
            if near or not (mob.alive and (mob.resting or mob.fluid)):
                self.awake[mob.id] = mob
            else:
                self.awake.pop(mob.id, None)
            if mob.burning or mob.species.burns:
                self._scorch(mob, sun_chance)
            if successor := drowning.successor(self._terrain, mob, CENSUS_TICKS):
                self._remove(mob)
                drowning.inherit(self.summon(successor, mob.name), mob)
        self._monsters = sum(map(_counts_to_cap, self.present.values()))

    def _despawns(self, mob: Mob, away: float) -> bool:
        if mob.position[1] < self._terrain.min_y - _VOID_DEPTH:
            return True
        if isinstance(mind := self.minds[mob.id], Warden):
            return mind.bored and not mob.no_ai
        if not _counts_to_cap(mob) or not self.habitat.visitors:
            return False
        idle = self.habitat.ticks - mind.near_at > _IDLE_TICKS
        chance = _DESPAWN_CHANCE * CENSUS_TICKS
        return away > FURTHEST or (idle and self.habitat.rng.random() < chance)

    def _scorch(self, mob: Mob, sun_chance: float) -> None:
        rng = self.habitat.rng
        if mob.burning:
            mob.burning, mob.idle_until = max(0, mob.burning - CENSUS_TICKS), 0
            self.awake[mob.id] = mob
        catches = mob.species.burns and sun_chance and rng.random() < sun_chance
        if mob.fluid == WATER:
            mob.burning = 0
        elif catches and self.habitat.light.under_sky(block_at(mob.eye)):
            if (helmet := mob.gear.get("head")) is None:
                mob.burning = _SUN_FIRE_TICKS
            elif life := self.data.items.by_name[helmet.item].durability:
                mob.gear["head"] = replace(helmet, damage=helmet.damage + rng.randrange(2))
                if mob.gear["head"].damage >= life:
                    del mob.gear["head"]
        if mob.burning:
            self.hurt(mob, 1, "onFire")

    def _add(self, mob: Mob) -> None:
        self.present[mob.id] = self.awake[mob.id] = mob
        self.minds[mob.id] = MINDS[mob.species.family](mob, self.habitat, self)
        self._recount(mob)
        self._monsters += _counts_to_cap(mob)
        self.comings_and_goings += 1

    def _remove(self, mob: Mob) -> None:
        del self.present[mob.id], self.minds[mob.id]
        self.awake.pop(mob.id, None)
        self._monsters -= _counts_to_cap(mob)
        self.comings_and_goings += 1
        self._recount(mob)

    def _is_crowded(self, box: Box) -> bool:
        corner = box[:3]
        near = (mob for mob in self.present.values() if math.dist(mob.position, corner) < 6)
        players = (each.player.motion.box for each in self.habitat.visitors)
        return any(overlap(box, other) for other in chain((mob.box for mob in near), players))

    def _recount(self, changed: Mob) -> None:
        if changed.species.still or changed.kind == "warden":
            alive = [mob for mob in self.present.values() if mob.alive]
            self.wardens = [mob for mob in alive if mob.kind == "warden"]
            self._terrain.set_bulks(tuple(mob.box for mob in alive if mob.species.still))

    def _column_changed(self, cx: int, cz: int) -> None:
        if (cx, cz) not in self._terrain.columns:
            here = [mob for mob in self.present.values() if mob.column == (cx, cz)]
            self._stowed[cx, cz] = here
            for mob in here:
                self._remove(mob)
        elif (cx, cz) in self._stowed:
            while self._stowed[cx, cz]:
                self._add(self._stowed[cx, cz].pop())
        else:
            self._stowed[cx, cz] = []
            if self._settings.animals:
                self._settle(cx, cz)

    def _settle(self, cx: int, cz: int) -> None:
        """A save that has its mobs gets no others."""
        if not self._saved:
            for birth in herds(self.habitat, self._settings.seed, cx, cz):
                self.summon(birth)
            return
        for saved in self._saved.of((cx, cz)):
            if saved.can_live(self.data, self._settings):
                saved.restore(self.summon(saved.birth, saved.name, saved.tame))

    def _block_changed(self, pos: Pos, old: int, new: int) -> None:
        for mob in self.awake.values():
            if math.dist(mob.position, pos) < 4:
                mob.disturb()


def _counts_to_cap(mob: Mob) -> bool:
    """Those are also the ones that despawn."""
    return mob.species.monster and not (mob.name or mob.persistent)
