"""All the mobs of a level: which are awake, what hurts them, and what they leave."""

import math
from collections.abc import Callable
from typing import Protocol

from aiplayer.sandbox.blocks.loot import chosen
from aiplayer.sandbox.body.damage import after_armour, knocked
from aiplayer.sandbox.boxes import overlap
from aiplayer.sandbox.daytime import NIGHT_DARKENING
from aiplayer.sandbox.items.drops import Drops
from aiplayer.sandbox.mobs import blast
from aiplayer.sandbox.mobs.ai import STROLL_RANGE, Mind, mind_for
from aiplayer.sandbox.mobs.breeding import Breeding
from aiplayer.sandbox.mobs.habitat import Habitat, Visitor
from aiplayer.sandbox.mobs.mob import Mob, move
from aiplayer.sandbox.mobs.projectiles import Projectile
from aiplayer.sandbox.mobs.spawning import FURTHEST, Birth, Darkness, herds
from aiplayer.sandbox.mobs.species import PETS, SPECIES, Species, species_of
from aiplayer.sandbox.mobs.warden import Warden
from aiplayer.sandbox.player import Player
from aiplayer.sandbox.settings import Settings
from aiplayer_world.entities import COLOURS
from aiplayer_world.gamedata import LAVA, WATER, GameData
from aiplayer_world.geometry import Box, Column, Pos, Vec, block_at, centre
from aiplayer_world.inventory import Stack

CENSUS_TICKS = 20
CORPSE_TICKS = 20
CREEPER_POWER = 3

_WAKING_RANGE = 42  # a zombie's follow range, and what a player runs between two censuses
_BLAME_TICKS = 100  # A death this soon after a player's blow is that player's kill.
_BOAT_HEALTH = 4.0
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
    ) -> None:
        self.habitat = habitat
        self.present: dict[int, Mob] = {}
        self.awake: dict[int, Mob] = {}
        self.stirring: list[Mob] = []  # those of the awake that this tick has touched
        self.wardens: list[Mob] = []
        self.projectiles: dict[int, Projectile] = {}
        self.spent: list[Projectile] = []  # those that this tick has ended
        self.onlookers: list[Onlooker] = []
        self.breeding = Breeding(self.summon)
        self.comings_and_goings = 0
        self.darkness: Darkness | None = None
        self._data = data
        self._terrain = habitat.terrain
        self._settings = settings
        self._drops = drops
        self._new_id = new_id
        self._minds: dict[int, Mind] = {}
        self._stowed: dict[Column, list[Mob]] = {}  # has every column that was ever loaded
        self._monsters = 0
        self._terrain.column_listeners.append(self._column_changed)
        self._terrain.block_listeners.append(self._block_changed)

    def summon(self, birth: Birth, name: str | None = None, tame: bool = False) -> Mob:
        kind, position, baby, colour = birth
        species = check_birth(birth, tame, self._settings.difficulty, self._data)
        body, scale = self._data.entities.by_name[kind], 0.5 if baby else 1.0
        size = body.width * scale, body.height * scale
        health = body.health or _BOAT_HEALTH
        mob = Mob(self._new_id(), kind, species, position, *size, health, name, tame)
        mob.no_ai = species.still
        mob.baby, mob.colour, mob.yaw = baby, colour, self.habitat.rng.uniform(-180, 180)
        if kind == "skeleton":
            mob.gear["mainhand"] = Stack("bow", 1)
        self._add(mob)
        return mob

    def alert_wardens(self, source: Pos, player: Player) -> None:
        for warden in self.wardens:
            if isinstance(mind := self._minds[warden.id], Warden) and not warden.no_ai:
                mind.hear(source, player)

    def in_the_way(self, box: Box) -> bool:
        return any(mob.alive and overlap(box, mob.box) for mob in self.awake.values())

    def tick(self, now: int) -> None:
        self.habitat.ticks = now
        if now % CENSUS_TICKS == 0:
            self._census()
        if self.darkness and self._monsters < self.darkness.cap:
            for birth in self.darkness.births():
                self.summon(birth)
        self.breeding.tick(now)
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
        fresh, taken = not mob.cooldown.up(now), mob.cooldown.lets_through(amount, now)
        if not (taken and mob.alive):
            return False
        bare = cause in ("fall", "onFire", "inWall")
        mob.health = max(0.0, mob.health - after_armour(taken, 0 if bare else mob.species.armour))
        self.awake[mob.id] = mob
        mob.disturb()
        if fresh and along:
            mob.launch(knocked(mob.velocity, mob.on_ground, along))
        if fresh:
            for onlooker in self.onlookers:
                onlooker.saw_hurt(mob, cause, by.player.id if by else None)
        self._minds[mob.id].provoke(by)
        if by:
            mob.foe = by.player, now
        if not mob.alive:
            if mob.foe and now - mob.foe[1] <= _BLAME_TICKS:
                mob.foe[0].killed[mob.kind] += 1
            self.kill(mob, by_player=by is not None)
        return True

    def kill(self, mob: Mob, by_player: bool = False) -> None:
        mob.health, mob.died_at, mob.aggressive, mob.swelling = (
            0.0,
            self.habitat.ticks,
            False,
            False,
        )
        self.awake[mob.id] = mob
        mob.disturb()
        self._drop_loot(mob, by_player)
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
        blocks, state, rng = self._data.blocks, self._terrain.get(*pos), self.habitat.rng
        self._terrain.set(*pos, blocks.air)
        properties = blocks.properties(state).items()
        table = self._data.drops.get(blocks.name(state), ())
        for drop in chosen([d for d in table if not d.needs and d.when.items() <= properties], rng):
            if count := sum(rng.random() < chance for _ in range(rng.randint(drop.low, drop.high))):
                self._drops.pop(centre(pos), Stack(drop.item, count))

    def _drop_loot(self, mob: Mob, by_player: bool) -> None:
        if mob.baby and not mob.species.monster:
            return
        rng, coat = self.habitat.rng, {} if mob.sheared else {"color": mob.colour}
        table = [
            d for d in self._data.mob_drops.get(mob.kind, ()) if d.when.items() <= coat.items()
        ]
        for drop in chosen([d for d in table if by_player or d.chance == 1], rng):
            if (count := rng.randint(drop.low, drop.high)) > 0:
                self.shed(mob, Stack(drop.item, count))

    def _live(self, mob: Mob, now: int) -> None:
        if mob.died_at is not None and now - mob.died_at >= CORPSE_TICKS:
            self._remove(mob)
            return
        if mob.no_ai:
            return
        stride = self._minds[mob.id].think() if mob.alive else None
        if (stride or not mob.resting) and mob.id in self.present:
            mob.trail.append((now, mob.position))
            fallen = move(self._terrain, mob, stride)
            if fallen > _SAFE_FALL and not mob.species.lands_softly:
                self.hurt(mob, math.ceil(fallen - _SAFE_FALL), "fall")
            if mob.fluid == LAVA:
                mob.burning = _LAVA_FIRE_TICKS
                self.hurt(mob, _LAVA_DAMAGE, "lava")

    def _census(self) -> None:
        """Once a second: far mobs sleep or despawn, and fire does its work."""
        if self.darkness:
            self.darkness.survey()
        mobs, darkening = list(self.present.values()), self.habitat.daytime.darkening
        gaps = self.habitat.nearest_visitor([mob.position for mob in mobs])
        for mob, away in zip(mobs, gaps, strict=True):
            if away >= _WAKING_RANGE and not mob.species.monster and mob.id not in self.awake:
                continue
            if away < STROLL_RANGE:
                self._minds[mob.id].near_at = self.habitat.ticks
            if self._despawns(mob, away):
                self._remove(mob)
                continue
            if away < _WAKING_RANGE or not (mob.alive and (mob.resting or mob.fluid)):
                self.awake[mob.id] = mob
            else:
                self.awake.pop(mob.id, None)
            if mob.burning or mob.species.undead:
                self._scorch(mob, darkening)

    def _despawns(self, mob: Mob, away: float) -> bool:
        if mob.position[1] < self._terrain.min_y - _VOID_DEPTH:
            return True
        if isinstance(mind := self._minds[mob.id], Warden):
            return mind.bored and not mob.no_ai
        if not mob.species.monster or mob.name or mob.persistent or not self.habitat.visitors:
            return False
        idle = self.habitat.ticks - mind.near_at > _IDLE_TICKS
        chance = _DESPAWN_CHANCE * CENSUS_TICKS
        return away > FURTHEST or (idle and self.habitat.rng.random() < chance)

    def _scorch(self, mob: Mob, darkening: int) -> None:
        habitat = self.habitat
        if mob.burning:
            mob.burning, mob.idle_until = mob.burning - CENSUS_TICKS, 0
            self.awake[mob.id] = mob
        sunlit = mob.species.undead and darkening < NIGHT_DARKENING
        # Vanilla's chance of catching fire is 4% a tick at noon, and falls with the light.
        catches = sunlit and habitat.rng.random() < 0.55 - 0.15 * darkening
        if catches and habitat.light.under_sky(block_at(mob.eye)):
            mob.burning = _SUN_FIRE_TICKS
        if mob.fluid == WATER:
            mob.burning = 0
        if mob.burning:
            self.hurt(mob, 1, "onFire")

    def _add(self, mob: Mob) -> None:
        self.present[mob.id] = self.awake[mob.id] = mob
        self._minds[mob.id] = (Warden if mob.kind == "warden" else mind_for)(
            mob, self.habitat, self
        )
        self._recount(mob)
        self._monsters += mob.species.monster
        self.comings_and_goings += 1

    def _remove(self, mob: Mob) -> None:
        del self.present[mob.id], self._minds[mob.id]
        self.awake.pop(mob.id, None)
        self._monsters -= mob.species.monster
        self.comings_and_goings += 1
        self._recount(mob)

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
                for birth in herds(self.habitat, self._settings.seed, cx, cz):
                    self.summon(birth)

    def _block_changed(self, pos: Pos, old: int, new: int) -> None:
        for mob in self.awake.values():
            if math.dist(mob.position, pos) < 4:
                mob.disturb()


def check_birth(birth: Birth, tame: bool, difficulty: str, data: GameData) -> Species:
    kind = birth.kind
    if (species := species_of(kind)) is None:
        others = "boats, shulker and happy_ghast"
        raise ValueError(f"the sandbox has no {kind!r}, only {', '.join(SPECIES)}, {others}")
    if kind not in data.entities.by_name:
        raise ValueError(f"this version of the game has no {kind!r}")
    if species.monster and difficulty == "peaceful":
        raise ValueError(f"there can be no {kind} on peaceful")
    if birth.baby and not species.has_young:
        raise ValueError(f"there is no baby {kind}")
    if tame and kind not in PETS:
        raise ValueError(f"a {kind} cannot be tame, only a {' or '.join(PETS)}")
    if birth.colour not in COLOURS:
        raise ValueError(f"{birth.colour!r} is not a colour of wool")
    return species
