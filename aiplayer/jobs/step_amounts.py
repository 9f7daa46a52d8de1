"""A step of a chain that names no amount, as in "harvest the wheat and make bread".

It makes as much as the steps before it have brought the makings of. Until then its goods are
marked `all_there_is`, and have the count that the words would have by themselves.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable

from aiplayer.jobs.task import Task
from aiplayer.planning.goals import ItemGoal, allot, goals_in, members
from aiplayer.planning.parser.intent import Intent
from aiplayer_world.gamedata import GameData

_BRINGING = ("harvest", "fell", "shear", "attack")  # kinds of job whose goods are not known before
_MADE = ("craft", "cook")
_FULL_STACK = 64


def is_open(data: GameData, step: Intent, earlier: Iterable[Task]) -> bool:
    """A thing that players make singly, as in "make furnace", is still one."""
    if step.intent != "obtain" or len(step.goals) != 1 or (step.counted and not step.made_of):
        return False
    (goal,), kind = step.goals, data.items.of(min(members(data, step.goals[0].item)))
    smelted = any(recipe.kind == "smelting" for recipe in data.recipes_for(kind.name))
    in_bulk = kind.stack_size == _FULL_STACK and (smelted or not kind.block)
    if step.new.get(goal.item) not in _MADE or not (goal.count > 1 or in_bulk):
        return False
    return any(
        any(job.kind in _BRINGING for job in task.jobs)
        or any(_goes_into(data, each.item, goal.item) for each in task.goods.wanted)
        for task in earlier
    )


def awaits_its_amount(step: Task) -> bool:
    return step.goods.all_there_is and not step.goods.held_only


def hold_back(data: GameData, task: Task) -> None:
    """Hand over nothing that later steps work on or make things of."""
    goods = task.goods
    if goods.into_chest or goods.keep or not task.later:
        return
    yielded = goods.held_only and bool(task.jobs)  # by its work, or out of a chest
    if yielded and task.jobs[-1].kind != "withdraw":
        jobs = task.later[0].jobs
        goods.keep = tuple(
            goal
            for goal in goods.goals
            if any(job.takes(data, item) for job in jobs for item in members(data, goal.item))
        )
        goods.goals = tuple(goal for goal in goods.goals if goal not in goods.keep)
    for step in task.later:
        is_open = awaits_its_amount(step)
        made = (it for it in step.goods.wanted if step.goods.new.get(it.item) in _MADE)
        for product in made if is_open or yielded else ():
            owed = Counter({goal.item: goal.count for goal in goods.goals})
            kept = Counter({it: n for it, n in owed.items() if _goes_into(data, it, product.item)})
            if not is_open:
                kept = Counter({it: _needed(data, it, n, product) for it, n in kept.items()})
            goods.goals, goods.keep = goals_in(owed - kept), (*goods.keep, *goals_in(kept))


def settle(data: GameData, task: Task, held: Counter[str]) -> None:
    """Give the later steps their amounts, from what the one that is done has brought."""
    brought = task.goods.carried_off & held
    for goal in task.goods.keep:
        brought |= allot(data, goal, held.copy())
    for step in filter(awaits_its_amount, task.later):
        goods, item = step.goods, step.goods.wanted[0].item
        if made := goals_in({item: _use_up(data, item, brought)}):
            goods.goals, goods.keep = ((), made) if goods.keep else (made, ())
            goods.all_there_is = False


def _goes_into(data: GameData, item: str, product: str) -> bool:
    return bool(_use_up(data, product, Counter(dict.fromkeys(members(data, item), _FULL_STACK))))


def _needed(data: GameData, item: str, most: int, product: ItemGoal) -> int:
    def makes(count: int) -> int:
        return _use_up(data, product.item, Counter(dict.fromkeys(members(data, item), count)))

    return bisect_left(range(most), product.count, key=makes)


def _use_up(data: GameData, product: str, stock: Counter[str]) -> int:
    """How many of the product the stock makes. An ingredient that it lacks is yet to be got."""
    made = 0
    for item in sorted(members(data, product)):
        for recipe in (it for it in data.recipes_for(item) if it.kind != "stonecutting"):
            slots = Counter(filter(None, recipe.ingredients))
            held = {slot: have for slot in slots if (have := sum(stock[it] for it in slot))}
            if batches := min((have // slots[slot] for slot, have in held.items()), default=0):
                made += batches * recipe.count
                stock -= Counter({it: stock[it] for slot in held for it in slot})
    return made
