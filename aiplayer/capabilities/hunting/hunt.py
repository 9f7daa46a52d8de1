"""Finding a mob that may be taken, and killing, shearing or milking it."""

from collections.abc import Callable, Collection, Sequence

from aiplayer.capabilities.hunting import breeding_stock, wild_animals
from aiplayer.capabilities.hunting.pursuit import DROP_TICKS, Deed, draw_milk, kill, run_down, shear
from aiplayer.planning.names import ANY_MONSTER
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills import status_effects
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import fenced
from aiplayer.skills.combat.archery import come_within_bowshot, shoot_down
from aiplayer.skills.crew import around
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import mending, tool_choice
from aiplayer.skills.inventory.collect import collect
from aiplayer.skills.movement.explore import SEARCHES, explore, not_found, pass_over, quest_for
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.astar.frontier import SearchState
from aiplayer_world.entities import Entity
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import OVERWORLD, Pos, block_at
from aiplayer_world.ticks import MINUTE

_SEARCH = 4 * MINUTE  # for one mob
_LOOK_ROUND = MINUTE // 2  # for one, where the owner expects no journey
_LONGEST_CHASE, _IN_VAIN = 3 * MINUTE // 2, 5 * MINUTE // 2  # after one mob; and after all
_REGROWTH = 2 * MINUTE  # a sheep grazes once in 1,000 ticks, on average
_GLANCE = 40  # ticks between two looks at a shorn flock
_MOST_ESCAPES = 6
_BARREN_KILLS = 12  # the rarest drop that is hunted for comes once in three

Suits = Callable[[Entity], bool]


def fair_game(actor: Actor) -> list[Entity]:
    """The mobs in range that may be hunted unbidden, the handiest first."""
    penned: dict[Pos, bool] = {}
    return [mob for mob in breeding_stock.others(actor) if wild_animals.is_fair(actor, mob, penned)]


def handiest_game(actor: Actor, sort: Callable[[Entity], str]) -> dict[str, Entity]:
    """Of each sort, the first of `fair_game`. It saves looking for the pens of the others."""
    penned: dict[Pos, bool] = {}
    handiest: dict[str, Entity] = {}
    for mob in breeding_stock.others(actor):
        if sort(mob) not in handiest and wild_animals.is_fair(actor, mob, penned):
            handiest[sort(mob)] = mob
    return handiest


async def hunt(
    actor: Actor, step: Step, *, shearing: bool = False, for_itself: bool = False
) -> None:
    """Kill or shear until the step's count has been picked up."""
    began = actor.world.tick
    wanted = actor.inventory.count(step.accepts) + step.count
    colours = {item.removesuffix("_wool") for item in step.accepts if item.endswith("_wool")}

    def suits(mob: Entity) -> bool:
        return not colours or mob.kind != "sheep" or (mob.colour in colours and not mob.sheared)

    def will_suit(mob: Entity) -> bool:
        return shearing and mob.sheared and mob.colour in colours

    def enough() -> bool:
        return actor.inventory.count(step.accepts) >= wanted

    chase, barren = _Chase(actor, step.mobs, suits, step.item), 0
    chase.kills = not shearing
    chase.keeps_off_home = not shearing
    chase.wild_only = for_itself or actor.job.for_itself
    chase.for_wool, chase.will_suit = bool(colours), will_suit
    await collect(actor, step.accepts, began, enough)
    while not enough():
        before = actor.inventory.count(step.accepts)
        await chase.take(shear if shearing else kill)
        if not shearing:
            await mending.hold_worn_tool(actor)
        await actor.pause(DROP_TICKS)
        await collect(actor, step.accepts, began)
        barren = 0 if actor.inventory.count(step.accepts) > before else barren + 1
        if barren >= _BARREN_KILLS:
            raise Failure(Reason.NO_GAIN, actor.feet, step.item)


async def milk(actor: Actor, step: Step) -> None:
    wanted = actor.inventory.count(step.item) + step.count
    chase = _Chase(actor, {step.origin or "cow"}, lambda _: True, step.item)
    chase.kills = False
    while actor.inventory.count(step.item) < wanted:
        await chase.take(draw_milk)


def explain_the_shears(actor: Actor, steps: Sequence[Step]) -> None:
    """Say why a plan sets out for the makings of shears, with sheep in plain view."""
    if not tool_choice.shears(actor) and any(step.blocks for step in steps):
        for sheep in (mob for mob in wild_animals.in_range(actor) if mob.kind == "sheep"):
            search_state = quest_for(actor, frozenset({"sheep"}))
            pass_over(actor, search_state, "unshorn", place=block_at(sheep.position))


def is_meant(data: GameData, kind: str, mob: str) -> bool:
    known = data.entities.by_name.get(kind)
    return kind == mob or (mob == ANY_MONSTER and known is not None and known.hostile)


async def attack(actor: Actor, kind: str, count: int, only: int | None = None) -> None:
    """Kill so many of a kind, or `only` the one of that id. A herd takes leave even so."""
    types = actor.data.entities.by_name
    kinds = {name for name in types if is_meant(actor.data, name, kind)}
    chase = _Chase(actor, kinds, lambda mob: only in (None, mob.id), None)
    # "That zombie" is one nearby. Only an animal is worth a look round, if none is in view.
    animal, dimension = not all(types[name].hostile for name in kinds), actor.world.dimension
    chase.patience = _LOOK_ROUND if animal and dimension == OVERWORLD and only is None else 0
    chase.stays_by_a_herd = chase.shoots = True
    try:
        for _ in range(count):
            await chase.take(kill)
            await mending.wait_for_orbs(actor)
    except Failure as failure:
        if failure.reason is not Reason.NOT_FOUND:
            raise
        if animal and dimension != OVERWORLD:
            failure.facts["left"] = {"saying": "no_pasture", "dimension": dimension}
        raise Failure(Reason.NO_PREY, failure.place, None, mob=kind, **failure.facts) from None


async def _shoot_from_nearer(actor: Actor, prey: Entity) -> bool:
    await come_within_bowshot(actor, prey)
    return await shoot_down(actor, prey)


class _Chase:
    def __init__(self, actor: Actor, kinds: Collection[str], suits: Suits, item: str | None):
        self.actor = actor
        self.kinds = frozenset(kinds)
        self.suits = suits
        self.will_suit: Suits = lambda _: False  # once its wool has grown
        self.item = item
        self.patience = _SEARCH  # ticks of roaming
        self.kills = True
        self.shoots = False  # what cannot be reached, and so neither can its drops
        self.keeps_off_home = False
        self.wild_only = False  # no herd is asked for or taken from
        self.for_wool = False  # which no sheep of a herd is killed for
        self.stays_by_a_herd = False  # one that has none to spare ends the search
        self.passed: set[int] = set()  # not to be got at
        self.kept: set[int] = set()  # found to be somebody's
        self.spared: tuple[str, Entity] | None = None  # why, with one of those that were
        self.escaped: list[Entity] = []  # since the last success
        self.told_of_waiting = False

    async def take(self, deed: Deed) -> None:
        """Do the deed to one mob. It is False if the mob got away."""
        actor = self.actor
        if self.kills:
            await status_effects.get_fit_to_strike(actor)
        while len(self.escaped) < _MOST_ESCAPES and (prey := await self.find()):
            actor.crew.claim(actor, [prey.id])
            if (
                (self.shoots and await shoot_down(actor, prey))
                or await run_down(actor, prey, deed, min(_LONGEST_CHASE, self.ticks_left))
                or (self.shoots and await _shoot_from_nearer(actor, prey))
            ):
                actor.crew.claim(actor, around(prey.position, 2))  # for its drops
                self.escaped.clear()
                return
            self.passed.add(prey.id)
            self.escaped.append(prey)
            if self.ticks_left <= 0:
                break
        last = self.escaped[-1]
        raise Failure(Reason.OUT_OF_REACH, block_at(last.position), mob=last.kind)

    @property
    def ticks_left(self) -> int:
        return _IN_VAIN - sum(mob.chased_ticks for mob in self.escaped)

    def spot(self) -> Entity | None:
        """The handiest wild one."""
        actor = self.actor
        if not any(map(self.wants, actor.world.entities.values())):
            return None
        penned: dict[Pos, bool] = {}
        mobs = breeding_stock.others(actor) if self.item else wild_animals.in_range(actor)
        for mob in filter(self.wants, mobs):
            if mob.id in self.kept:
                continue
            if wild_animals.is_kept(actor, mob, penned):
                self.kept.add(mob.id)
                zoned = actor.landmarks.zone_at(block_at(mob.position))
                self.spared = self.spared or ("mob_protected" if zoned else "mob_kept", mob)
            elif self.keeps_off_home and wild_animals.is_at_home(actor, mob):
                self.spared = self.spared or ("mob_near_home", mob)
            elif self.wild_only and wild_animals.is_among_buildings(actor, mob):
                self.kept.add(mob.id)
            else:
                return mob
        return None

    def from_a_herd(self) -> Entity | None:
        """With the owner's leave, which is asked for if that is all that is lacking."""
        actor = self.actor
        kept = (
            mob for mob in wild_animals.in_range(actor) if mob.id in self.kept and self.wants(mob)
        )
        use: fenced.Cause = "cull" if self.kills and not self.for_wool else "herd"
        herds = []
        for herd in wild_animals.herds_of(actor, kept, use):
            if herd.leave is False:
                theirs = actor.grid.protection.holding_at(block_at(herd.handiest.position))
                self.spared = "mob_of_neighbours" if theirs else "herd_refused", herd.handiest
            elif use == "cull" and not herd.can_spare_one:
                self.spared = "last_pair", herd.handiest
                if herd.leave:  # the owner meant this herd, and waits for what it gave
                    self.patience = min(self.patience, _LOOK_ROUND)
            else:
                herds.append(herd)
        if herds and self.kills and self.for_wool:
            raise Failure(Reason.NEEDS, item="shears")
        for herd in herds:
            if herd.leave:
                if self.spared and block_at(self.spared[1].position) in herd.pen:
                    self.spared = None
                return herd.handiest
        for herd in herds:
            place = block_at(herd.handiest.position)
            if anchor := fenced.anchor_in(actor, herd.pen, use, place):
                raise Failure(Reason.NEEDS_LEAVE, anchor, self.item, cause=use)
        return None

    async def choose(self) -> Entity | None:
        actor, kinds = self.actor, self.actor.data.entities.by_name
        wanted = filter(self.wants, actor.world.entities.values())
        if not all(kinds[mob.kind].hostile for mob in wanted):
            await fenced.look_for_fences(actor)
        return self.spot() or (None if self.wild_only else self.from_a_herd())

    def wants(self, mob: Entity) -> bool:
        sought = mob.kind in self.kinds and mob.id not in self.passed and self.suits(mob)
        return sought and not self.actor.crew.taken(self.actor, mob.id)

    async def find(self) -> Entity | None:
        """Roam until there is prey. None if all that there was has got away."""
        actor = self.actor
        search_state = quest_for(actor, self.kinds)
        while not (prey := await self.choose()):
            if flock := self.shorn_flock():
                await self.wait_for_wool(flock, search_state)
                continue
            # Its own lunch is not worth a search that began with a herd mistaken for game.
            stays = self.wild_only or self.stays_by_a_herd
            over = search_state.ticks >= self.patience or (stays and self.kept)
            if self.spared and not (over or self.wild_only):
                cause, mob = self.spared
                pass_over(actor, search_state, cause, mob=mob.kind, place=block_at(mob.position))
            if over or not await self.roam(search_state):
                if self.escaped:
                    return None
                raise self.none_found(search_state)
        del SEARCHES.of(actor)[self.kinds]
        return prey

    async def roam(self, search_state: SearchState) -> bool:
        """One leg of a search may take minutes, where the way has to be dug or built."""
        world, sighted = self.actor.world, self.sighting()
        end = world.tick + self.patience - search_state.ticks
        return await explore(self.actor, search_state, lambda: sighted() or world.tick > end)

    def shorn_flock(self) -> wild_animals.Herd | None:
        """One that it has leave for: the owner meant that flock, and no journey."""
        actor = self.actor
        shorn = filter(self.will_suit, wild_animals.in_range(actor))
        return next(
            (herd for herd in wild_animals.herds_of(actor, shorn, "herd") if herd.leave), None
        )

    async def wait_for_wool(self, flock: wild_animals.Herd, search_state: SearchState) -> None:
        """For a moment. The time is kept on the quest, so that no reflex sets it back."""
        actor, place = self.actor, block_at(flock.handiest.position)
        grazes = wild_animals.can_graze(actor, flock)
        if search_state.ticks >= _REGROWTH or not grazes:
            failure = Failure(Reason.UNRIPE, place, self.item)
            saying = "flock_shorn" if grazes else "flock_without_grass"
            failure.facts["left"] = {"saying": saying, "place": place}
            raise failure
        if not self.told_of_waiting:
            self.told_of_waiting = True
            actor.note("say", saying="waiting_for_wool", place=place)
        actor.doing(Stage.WAITING, place)
        search_state.ticks += _GLANCE
        await actor.pause(_GLANCE)

    def sighting(self) -> Callable[[], object]:
        """Whether game has come into view, or a herd."""
        known = len(self.kept)
        return lambda: self.spot() or len(self.kept) > known

    def none_found(self, search_state: SearchState) -> Failure:
        if self.spared is None:
            return not_found(self.actor, search_state, self.item, wild_animals.RANGE)
        cause, mob = self.spared
        place = block_at(mob.position)
        failure = Failure(Reason.NO_PREY, place, self.item, mob=mob.kind)
        failure.facts["left"] = {"saying": f"left_{cause}", "mob": mob.kind, "place": place}
        return failure
