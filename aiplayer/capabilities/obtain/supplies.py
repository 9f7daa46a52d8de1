"""What a player would pack before a job: wood and food for a long one, and a sword if it must."""

import math
from collections.abc import Sequence
from contextlib import suppress

from aiplayer.capabilities.hunting.hunt import hunt
from aiplayer.capabilities.mining.packing import logs_to_pack
from aiplayer.capabilities.obtain.observe import cooking, holds
from aiplayer.capabilities.survival.forage import MEATS, game_for_food
from aiplayer.capabilities.survival.pantry import pantry, take_food
from aiplayer.jobs.recovery import Recovery
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.resolve import Plan, Situation
from aiplayer.planning.resolver.situation import SEARCH_TICKS
from aiplayer.planning.resolver.steps import TABLE, Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.combat.melee import best_weapon, damage_rate
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory import eat, stations
from aiplayer_world.ticks import MINUTE

_WELL_ARMED = 7  # health a second: a stone sword or axe
_LONG_JOB, _LONG_TRIP, _EXPEDITION = 2 * MINUTE, 5 * MINUTE, 10 * MINUTE
_HUNGRY = 12  # food
# Points are of food and saturation together. Most go on healing, at one and a half for each health.
_POINTS_A_MINUTE = 3.5
_PACKED = 9  # points that do for a short job
_STEAK, _MOST_RATIONS = 20.8, 12
_ON_THE_WAY, _WORTH_A_WALK = 40, 96  # blocks
_MOST_HELPINGS = 6  # each of one kind, from one chest
_SHALLOW = 8  # steps under the ground
_FORAGING = MINUTE  # supplies are not worth a long search


class Supplies:
    """Gets them one at a time, and does without any that give trouble."""

    def __init__(self, actor: Actor, recovery: Recovery) -> None:
        self._actor = actor
        self._recovery = recovery
        self.wanted: ItemGoal | None = None
        self._goes_out = False  # for the goals themselves

    async def pack(self, plan: Plan) -> bool:
        """Food from a chest at hand, before a long trip with none. True if it went for some."""
        actor, length = self._actor, _length(plan.steps)
        if actor.world.peaceful or self._recovery.packed or length < _LONG_TRIP:
            return False
        if _packed(actor, cooked=False) >= _PACKED or not pantry(actor, _ON_THE_WAY):
            return False
        # Most of a standing order's plan is waiting, within reach of the chest.
        await pack_from_chests(actor, length if actor.job.may_wait else min(length, _EXPEDITION))
        self._recovery.packed = True
        return True

    def take_up(self, plan: Plan) -> bool:
        """Want the first that is lacking for this plan. False if none is."""
        goals = (g for g in needed(self._actor, plan.steps) if g.item not in self._recovery.forgone)
        self.wanted = next((goal for goal in goals if not holds(self._actor, goal)), None)
        self._goes_out = any(step.origins for step in plan.steps)
        return self.wanted is not None

    def tick_off(self) -> None:
        if self.wanted and holds(self._actor, self.wanted):
            self.wanted = None

    def forgo(self) -> None:
        if self.wanted:
            self._recovery.forgone.add(self.wanted.item)
        self.wanted = None

    def is_out_of_the_way(self, situation: Situation, plan: Plan) -> bool:
        """What is wanted is worth no search, and no outing if the goals themselves need none."""
        sought = [step for step in plan.steps if step.origins]
        if not (self.wanted and sought):
            return False
        if any(not (s.underground or any(map(situation.sees, s.origins))) for s in sought):
            return True
        return not self._goes_out

    def deadline(self, step: Step) -> float:
        """The tick at which a step is given up. A reflex does not begin the time anew."""
        if not (self.wanted and step.origins):
            return math.inf
        ends = self._actor.world.tick + _FORAGING
        return self._recovery.foraging_ends.setdefault((self.wanted.item, step.item), ends)


def needed(actor: Actor, steps: Sequence[Step]) -> list[ItemGoal]:
    """What to fetch before going on with a plan. Each goal is a total, not an addition."""
    if steps and steps[0].station == TABLE and TABLE in stations.placed(actor):
        return []  # not until it is done with the table
    return _wood(actor, steps) + _food(actor, steps)


def _wood(actor: Actor, steps: Sequence[Step]) -> list[ItemGoal]:
    """While it is still up among the trees."""
    if len(actor.dimension.trail.cells) > _SHALLOW or not (more := logs_to_pack(actor, steps)):
        return []
    return [ItemGoal("#logs", actor.inventory.count(actor.data.item_tags["logs"]) + more)]


def _food(actor: Actor, steps: Sequence[Step]) -> list[ItemGoal]:
    if actor.world.peaceful or not steps:
        return []
    arms = next((at for at, step in enumerate(steps) if step.item.endswith("_sword")), None)
    if arms is not None and _is_unarmed(actor) and not any(s.tunnels for s in steps[:arms]):
        return []  # a hunt can wait for the sword
    goal = _meat(actor, steps)
    return [goal] if goal else []


def to_make(actor: Actor, steps: Sequence[Step]) -> list[ItemGoal]:
    """So many more of each, whatever they cost, to be planned together with the job."""
    if actor.world.peaceful or not steps:
        return []
    sword = [ItemGoal("stone_sword", 1)] if actor.tuning.wary and _is_unarmed(actor) else []
    return sword + _cooked(actor, steps)


def _is_unarmed(actor: Actor) -> bool:
    return damage_rate(actor, best_weapon(actor)) < _WELL_ARMED


def _more(actor: Actor, item: str, count: int = 1) -> ItemGoal:
    return ItemGoal(item, actor.inventory.count(item) + count)


def _meat(actor: Actor, steps: Sequence[Step]) -> ItemGoal | None:
    """Game that is close by is always worth it; a walk is so only when hunger is certain."""
    length = _length(steps) if _is_hungry(actor) else _sure_length(steps)
    if length < _LONG_JOB or any(step.accepts & set(MEATS.values()) for step in steps):
        return None
    return _meat_for(actor, length, looms=_hunger_looms(actor, steps))


async def pack_from_chests(actor: Actor, ticks: float) -> None:
    """Food for so long, as far as the allowed chests have it."""
    for _ in range(0 if actor.world.peaceful else _MOST_HELPINGS):
        short = _appetite(ticks) - _packed(actor, cooked=True)
        if short <= 0 or not (chest := pantry(actor, _WORTH_A_WALK)):
            return
        try:
            await take_food(actor, chest, short)
        except Failure:
            if chest == pantry(actor, _WORTH_A_WALK):
                return


async def hunt_for(actor: Actor, ticks: float) -> None:
    """Meat for so long, if there is game about. It is yet to be cooked."""
    ends = actor.world.tick + _FORAGING
    with suppress(Failure), actor.routine.unless(lambda: actor.world.tick > ends):
        while not actor.world.peaceful and (goal := _meat_for(actor, ticks, looms=True)):
            mobs = frozenset(mob for mob, meat in MEATS.items() if meat == goal.item)
            count, meat = goal.count - actor.inventory.count(goal.item), frozenset({goal.item})
            step = Step("hunt", goal.item, count, accepts=meat, mobs=mobs)
            await hunt(actor, step, for_itself=True)


def _meat_for(actor: Actor, length: float, *, looms: bool) -> ItemGoal | None:
    short = _appetite(length) - _packed(actor, cooked=looms)
    # What was packed at the start is not topped up after every meal.
    if short <= 0 or (_packed(actor, cooked=False) >= _PACKED and not looms):
        return None
    game = game_for_food(actor, _WORTH_A_WALK if looms else _ON_THE_WAY)
    if not game:
        return None
    meat = MEATS[game[0]]
    rations = math.ceil(short / eat.points_in(actor, _roast(meat) if looms else meat))
    # No more than the herd is sure to give, or the hunt would turn into a search.
    return _more(actor, meat, min(game.count(game[0]), rations))


def _cooked(actor: Actor, steps: Sequence[Step]) -> list[ItemGoal]:
    """Meat goes four times as far when cooked."""
    if _length(steps) < _LONG_JOB or not _hunger_looms(actor, steps):
        return []
    if _sure_length(steps) <= _EXPEDITION and not any(step.action == "cook" for step in steps):
        return []  # not worth a furnace of its own
    return roasts(actor, steps)


def roasts(actor: Actor, steps: Sequence[Step] = ()) -> list[ItemGoal]:
    """What its raw meat would give, but for any that these steps use up."""
    raw = actor.inventory.counts() - actor.ordered
    meats = (meat for meat in MEATS.values() if not any(meat in step.consumes for step in steps))
    return [ItemGoal(_roast(meat), min(raw[meat], _MOST_RATIONS)) for meat in meats if raw[meat]]


def _appetite(ticks: float) -> float:
    return min(_POINTS_A_MINUTE * ticks / MINUTE, _MOST_RATIONS * _STEAK)


def _packed(actor: Actor, *, cooked: bool) -> float:
    """The points of food that are its own to eat; if so, once its meat is cooked."""
    held, raw = actor.inventory.counts() + cooking(actor) - actor.ordered, MEATS.values()
    eaten_as = {item: _roast(item) if cooked and item in raw else item for item in held}
    return sum(count * eat.points_in(actor, eaten_as[item]) for item, count in held.items())


def _roast(meat: str) -> str:
    return f"cooked_{meat}"


def _hunger_looms(actor: Actor, steps: Sequence[Step]) -> bool:
    return _sure_length(steps) > _EXPEDITION or _is_hungry(actor)


def _is_hungry(actor: Actor) -> bool:
    return actor.world.vitals.food <= _HUNGRY


def _sure_length(steps: Sequence[Step]) -> float:
    """Without the searches over land: their length is a guess, and they pass game on the way."""
    searches = (s for s in steps if s.trip >= SEARCH_TICKS and not s.underground)
    return _length(steps) - sum(min(step.trip, step.ticks) for step in searches)


def _length(steps: Sequence[Step]) -> float:
    return sum(step.ticks for step in steps)
