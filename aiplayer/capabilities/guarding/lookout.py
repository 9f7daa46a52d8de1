"""Which monsters are a danger to whom or what the bot guards, and which of them can wait."""

import math
from dataclasses import dataclass

from aiplayer.capabilities.guarding.targets import NOTICED, Targets
from aiplayer.capabilities.survival.healing import can_heal
from aiplayer.skills.actor import Actor
from aiplayer.skills.combat.melee import best_weapon, is_alive, sees
from aiplayer.skills.combat.strafing import clearance
from aiplayer.skills.combat.threats import Style, Threats, is_dangerous, menace
from aiplayer.skills.players.people import eye_of, players
from aiplayer_pathfinding.astar.local_search import Ways, ground_under, way_to
from aiplayer_pathfinding.astar.trail import under_sky
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Pos, Vec, block_at, foot_of

# Blocks from a person at which the bot goes for it. Archers and creepers notice a player from 16,
# and so are met further out than that, to make the bot their target.
_ALARM = {Style.BRAWLER: 10, Style.FLIER: 8, Style.ARCHER: 20, Style.BOMBER: 18, Style.DREADED: 12}
_SURVEYED = 24  # blocks around the ward
_UNSEEN, _AT_HAND, _TOUCHING, _LINGER = 7, 4, 1.5, 4  # blocks
_STOREYS = 8  # blocks above and below a base
_SURVEY_TICKS, _VERDICT_TICKS = 2, 8
_SMART_TICKS = 80  # after its blow
_CELL = 10  # blocks of floor, with fewer of which a mob is shut in
_DETOUR = 6  # steps
_BESIDE, _LEASH = 6, 18  # blocks from a guarded player, and further than that
_WOUNDED = 10  # health


@dataclass(frozen=True, slots=True)
class Ward:
    """What is guarded: a player, or a square of land with whoever is in it."""

    player: str | None = None
    post: Pos | None = None
    radius: int = 0

    @property
    def leash(self) -> float:
        """The longest way back that a fight may lead to. It takes in the corners of a base."""
        return max(_LEASH, self.radius + _LINGER)

    def people(self, actor: Actor) -> list[Entity]:
        if self.player:
            them = actor.world.player(self.player)
            return [them] if them and them.health != 0 else []
        return [each for each in players(actor) if self.holds(each.position)]

    def holds(self, point: Vec, margin: float = 0) -> bool:
        if self.post is None:
            return False
        dx, dy, dz = (abs(a - b) for a, b in zip(point, foot_of(self.post), strict=True))
        return max(dx, dz) <= self.radius + margin and dy <= _STOREYS + margin


class Lookout(Threats):
    """Its `foes` are the bot's own, and the ward's."""

    def __init__(self, actor: Actor, ward: Ward) -> None:
        super().__init__(actor)
        self.ward, self.targets = ward, Targets(actor)
        self.leeway = self.targets.leeway
        self.people: list[Entity] = []
        self.prowlers: list[Entity] = []  # monsters near the ward, a danger or not
        self._surveyed = -_SURVEY_TICKS
        self._dangers: dict[Entity, tuple[int, bool]] = {}  # until which tick, and whether

    def foes(self, engaged: bool = False) -> list[Entity]:
        own = super().foes(engaged)
        return sorted(dict.fromkeys(own + self.wards_foes(engaged)), key=self.gap)

    def is_beset(self) -> bool:
        """Whether the bot has foes of its own."""
        return bool(super().foes())

    def wards_foes(self, engaged: bool = False) -> list[Entity]:
        return [mob for mob in self.intruders(engaged) if menace(mob).style is not Style.DREADED]

    def intruders(self, engaged: bool = False) -> list[Entity]:
        """The ward's foes, with those that the bot never fights."""
        if self.actor.world.tick - self._surveyed >= _SURVEY_TICKS:
            self._survey()
        alive = (mob for mob in self.prowlers if is_alive(self.actor, mob))
        return [mob for mob in alive if self._intrudes(mob, _LINGER if engaged else 0)]

    def victim_of(self, mob: Entity) -> Entity | None:
        """The nearest to it."""
        return min(self.people, key=lambda each: _apart(each, mob), default=None)

    @property
    def strayed(self) -> float:
        """The blocks between the bot and the nearest person that it guards."""
        return min((self.actor.distance(each.position) for each in self.people), default=0)

    def way_back(self, feet: Pos) -> float:
        """The blocks from there to the ward's side, or to the inner half of a base."""
        if post := self.ward.post:
            return math.dist(feet, post) - self.ward.radius / 2
        return clearance(feet, self.people) - _BESIDE if self.people else 0

    def is_after_the_ward(self, mob: Entity) -> bool:
        """Or may be."""
        reach = NOTICED + 1 if menace(mob).style is Style.BOMBER else math.inf
        return self.leeway(mob) < reach and not self.targets.is_drawn(mob)

    def _survey(self) -> None:
        actor, ward = self.actor, self.ward
        self._surveyed, self.people = actor.world.tick, ward.people(actor)
        self.targets.observe(self.prowlers + self.about, self.people)
        near = (
            mob
            for mob in actor.world.entities.values()
            if self.leeway(mob) < _SURVEYED or ward.holds(mob.position, _LINGER)
        )
        self.prowlers = [mob for mob in near if self._means_harm(mob) or self._has_struck(mob)]
        self._dangers = {mob: held for mob, held in self._dangers.items() if is_alive(actor, mob)}

    def _means_harm(self, mob: Entity) -> bool:
        return super()._means_harm(mob) or (mob.kind == "enderman" and mob.aggressive)

    def _has_struck(self, mob: Entity) -> bool:
        lately = self.actor.world.tick - self.targets.struck_them_at(mob) < _SMART_TICKS
        return lately and is_dangerous(self.actor, mob)

    def _intrudes(self, mob: Entity, linger: float) -> bool:
        now, leeway = self.actor.world.tick, self.leeway(mob)
        if self._has_struck(mob):
            return True
        if self.has_truce(mob) and leeway > _AT_HAND:
            return False
        close = leeway < _ALARM[menace(mob).style] + linger + self._head_start(mob)
        if not (close or self.ward.holds(mob.position, linger)):
            return False
        until, verdict = self._dangers.get(mob, (0, False))
        if now >= until:
            verdict = (close and self._gets_at_them(mob)) or self._trespasses(mob, linger)
            verdict = verdict and (leeway < _TOUCHING or not _is_captive(self.actor, mob))
            self._dangers[mob] = now + _VERDICT_TICKS * (3 if verdict else 1), verdict
        return verdict

    def _head_start(self, mob: Entity) -> float:
        """Blocks for one that is on its way, while the bot is some way off; or for an enderman."""
        if not mob.aggressive:
            return 0
        return _SURVEYED if mob.kind == "enderman" else self.strayed

    def _gets_at_them(self, mob: Entity) -> bool:
        actor, them, style = self.actor, self.victim_of(mob), menace(mob).style
        assert them is not None
        seen, leeway = sees(actor, mob, eye_of(them)), _apart(them, mob)
        if seen and leeway < _AT_HAND:
            return True
        if seen and style is not Style.BRAWLER:
            # With bare hands it starts no fight, and so walks into the sight of no more monsters.
            is_fit = bool(best_weapon(actor)) and not _is_healing(actor)
            return mob.aggressive or leeway < _ALARM[Style.BRAWLER] or is_fit
        if seen and mob.aggressive:
            return not _is_afloat(actor, mob)
        if not seen and leeway > _UNSEEN:
            return False
        start = ground_under(actor.grid, mob.position)
        return way_to(actor.grid, start, them.position, 1.4, leeway + _DETOUR) is not None

    def _trespasses(self, mob: Entity, linger: float) -> bool:
        """What is in a cave under the base, or in its pond, is left there."""
        actor, post = self.actor, self.ward.post
        if post is None or not self.ward.holds(mob.position, linger) or _is_afloat(actor, mob):
            return False
        if _is_healing(actor) and not mob.aggressive:
            return False
        return mob.y >= post[1] - 2 or under_sky(actor.grid, block_at(mob.position))


def _is_healing(actor: Actor) -> bool:
    """What harms nobody yet can wait for that."""
    return actor.world.vitals.health < _WOUNDED and can_heal(actor)


def _is_captive(actor: Actor, mob: Entity) -> bool:
    """In a boat or a cell: somebody keeps it, to cure it or for a farm."""
    if menace(mob).style is Style.FLIER:
        return False
    vehicles = (each for each in actor.world.entities.values() if mob.id in each.riders)
    if any(not is_dangerous(actor, each) and each.kind != "chicken" for each in vehicles):
        return True
    ways = Ways(actor.grid, ground_under(actor.grid, mob.position))
    shut_in = len(list(ways.explore(ways.cost.__getitem__, _CELL))) < _CELL
    return shut_in and not (mob.aggressive and menace(mob).style is Style.ARCHER)


def _is_afloat(actor: Actor, mob: Entity) -> bool:
    return bool(actor.data.blocks.fluid[actor.terrain.get(*block_at(mob.position))])


def _apart(one: Entity, other: Entity) -> float:
    return math.dist(one.position, other.position)
