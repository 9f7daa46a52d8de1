"""What a player would pack before a job: a weapon for the dark, and food for a long one."""

import math
from collections.abc import Sequence

from aiplayer.capabilities.obtain.observe import holds
from aiplayer.capabilities.survival.forage import MEATS, game_for_food
from aiplayer.jobs.recovery import Recovery
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.resolve import Plan, Situation, resolve
from aiplayer.planning.resolver.situation import SEARCH_TICKS
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.combat.melee import best_weapon, damage_rate
from aiplayer.skills.inventory import eat
from aiplayer_world.state import NIGHT
from aiplayer_world.ticks import MINUTE

_WELL_ARMED, _ARMED = 7, 5  # health a second: a stone sword or axe, and a wooden one
_LONG_JOB, _EXPEDITION = 2 * MINUTE, 10 * MINUTE
_PACKED = 6  # points of food in the backpack that make a hunt needless
_HUNGRY = 12  # food
_RATIONS = 4
_BLADE = 2  # pieces of stone in a sword
_ON_THE_WAY, _WORTH_A_WALK = 40, 96  # blocks
_FORAGING = MINUTE  # supplies are not worth a long search


class Supplies:
    """Gets them one at a time, and does without any that give trouble."""

    def __init__(self, actor: Actor, recovery: Recovery) -> None:
        self._actor = actor
        self._recovery = recovery
        self.wanted: ItemGoal | None = None

    def take_up(self, plan: Plan) -> bool:
        """Want the first that is lacking for this plan. False if none is."""
        goals = (g for g in needed(self._actor, plan.steps) if g.item not in self._recovery.forgone)
        self.wanted = next((goal for goal in goals if not holds(self._actor, goal)), None)
        return self.wanted is not None

    def tick_off(self) -> None:
        if self.wanted and holds(self._actor, self.wanted):
            self.wanted = None

    def forgo(self) -> None:
        if self.wanted:
            self._recovery.forgone.add(self.wanted.item)
        self.wanted = None

    def is_out_of_the_way(self, goals: list[ItemGoal], situation: Situation, plan: Plan) -> bool:
        """What is wanted is worth no search, and no outing if the goals themselves need none."""
        sought = [step for step in plan.steps if step.origins]
        if not (self.wanted and sought):
            return False
        if any(not (s.underground or any(map(situation.sees, s.origins))) for s in sought):
            return True
        job = resolve(self._actor.sources, goals, situation)
        return job.feasible and not any(step.origins for step in job.steps)

    def deadline(self, step: Step) -> float:
        """The tick at which a step is given up. A reflex does not begin the time anew."""
        if not (self.wanted and step.origins):
            return math.inf
        ends = self._actor.world.tick + _FORAGING
        return self._recovery.foraging_ends.setdefault((self.wanted.item, step.item), ends)


def needed(actor: Actor, steps: Sequence[Step]) -> list[ItemGoal]:
    """What to hold before going on with a plan. Each goal is a total, not an addition."""
    if actor.world.peaceful or not steps:
        return []
    if _goes_unarmed(actor, steps):
        stone = actor.data.item_tags["stone_tool_materials"]
        if actor.tuning.wary or actor.inventory.count(stone) >= _BLADE:
            return [_more(actor, "stone_sword")]
        if any(step.accepts & stone for step in steps):
            return []  # the stone is on its way, and a hunt can wait for the sword
        if _needs_stopgap(actor):
            return [_more(actor, "wooden_sword")]
    goal = _cooked(actor, steps) or _meat(actor, steps)
    return [goal] if goal else []


def _goes_unarmed(actor: Actor, steps: Sequence[Step]) -> bool:
    """Whether the job leads into the dark, with no good weapon."""
    now = actor.world.time_of_day
    after_dark = now < NIGHT.stop and now + _length(steps) > NIGHT.start
    risky = actor.tuning.wary or after_dark or any(map(_is_deep, steps))
    return risky and damage_rate(actor, best_weapon(actor)) < _WELL_ARMED


def _needs_stopgap(actor: Actor) -> bool:
    wood = actor.inventory.count(actor.data.item_tags["logs"])
    return actor.world.night and wood > 0 and damage_rate(actor, best_weapon(actor)) < _ARMED


def _is_deep(step: Step) -> bool:
    return step.underground and any(block.endswith("_ore") for block in step.blocks)


def _more(actor: Actor, item: str, count: int = 1) -> ItemGoal:
    return ItemGoal(item, actor.inventory.count(item) + count)


def _meat(actor: Actor, steps: Sequence[Step]) -> ItemGoal | None:
    """Game that is close by is always worth it; a walk is so only when hunger is certain."""
    items = actor.data.items.by_name
    held = actor.inventory.counts() - actor.ordered
    foods = ((items[item].food, count) for item, count in held.items() if item in items)
    if sum(food.nutrition * n for food, n in foods if food and not food.harmful) >= _PACKED:
        return None
    length = _length(steps) if _is_hungry(actor) else _sure_length(steps)
    if length < _LONG_JOB or any(step.accepts & set(MEATS.values()) for step in steps):
        return None
    game = game_for_food(actor, _WORTH_A_WALK if _hunger_looms(actor, steps) else _ON_THE_WAY)
    # No more than the herd is sure to give, or the hunt would turn into a search.
    return _more(actor, MEATS[game[0]], min(game.count(game[0]), _RATIONS)) if game else None


def _cooked(actor: Actor, steps: Sequence[Step]) -> ItemGoal | None:
    """Meat goes four times as far when cooked, which is done where the plan has a furnace lit."""
    if steps[0].action != "cook" or _length(steps) < _LONG_JOB or not _hunger_looms(actor, steps):
        return None
    for stack in eat.larder(actor):
        if stack.item in MEATS.values() and not any(stack.item in step.consumes for step in steps):
            return _more(actor, f"cooked_{stack.item}", min(stack.count, _RATIONS))
    return None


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
