"""Whether a plan is for what the owner said."""

import re

from aiplayer.jobs.job import Job
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.guard.review import Review
from aiplayer.planning.parser.mentions import Mention, Mentions, Stance
from aiplayer.planning.parser.problems import PROBLEMS
from aiplayer.planning.plans import Want
from aiplayer.planning.resolver.cookbook import recipe_for

_MOST_VAGUE = 128  # of an item that is asked for with no number
_RECIPE_DEPTH = 3
# What in an order's words allows each of these readings of it.
_OF_THE_OWNER = re.compile(r"\b(i|im|ive|id|me|my)\b|我(?!们)")
_OF_THE_BOT = re.compile(
    r"\b(your\w*|we|us|lets|our|keep|hold|carry|ready|prepare|(gear|stock|kit) up|equip|protect"
    r"|guard|come|follow|you (need|should|will need|have))\b"
    r"|自己|咱|我们|[留带拿]着|带上|准备|保护|跟|陪"
)
_OF_MAKING = re.compile(
    r"\b(into|with|from|out of|use|using|smelt|cook|craft|turn)\b"
    r"|[用把成烧烤拿]"
)
_OF_MATERIALS = re.compile(r"\bfor\b|材料")
_OF_A_GIFT = re.compile(
    r"\b(take|hold|carry|catch|here|these|this|gift|present|throw|for you|give you|pick)"
    r"|给你|[拿收接捡送扔]"
)
_OF_WALKING = re.compile(
    r"\b(c[oa]m|go|walk|mov|head|run|back|return|follow|stay|stick|stand|wait|meet|join|here|there"
    r"|home|near|close|side|way|with me|company|along|lost|lonely|miss|find|look|scout|explor|visit"
    r"|stroll|wander|step|lead|escort|behind|keep up|where)"
    r"|[来去回走跟陪随等站找看挪让靠逛到]|身边|家"
)


def check(review: Review) -> None:
    review.begin("goal")
    order = review.order
    if order is None:
        return
    if order.only_talk:
        review.error("goal", "the owner gave no order: answer in words")
        return
    if order.jobless:
        review.error("goal", f"refuse, as no action does that: {PROBLEMS[order.jobless][0]}")
        return
    if order.keep:
        _keep_all(review)
    _drop_old_goods(review, order)
    storing = [step for step in review.steps if step.effects().deposits and not review.hinted(step)]
    _drop_steps(review, storing, "the order says nothing of storing")
    if not _OF_A_GIFT.search(order.text):
        taking = [step for step in review.steps if step.effects().receives]
        _drop_steps(review, taking, "the owner offers nothing")
    _take_steps_for_the_goal(review)
    _check_use(review, order)
    _check_negated(review, order)
    asked = order.with_stance(Stance.ASKED)
    for mention in asked:
        _check_asked(review, mention, [each for each in asked if each.name == mention.name])
    if not asked:
        _check_named(review, order)
    elif not order.open_ended:
        _drop_extras(review, order)


def _keep_all(review: Review) -> None:
    if not all(want.keep for want in review.goal):
        review.goal = [want.model_copy(update={"keep": True}) for want in review.goal]
        review.warn("goal", "the goods are for the bot itself, so it keeps them")


def _drop_old_goods(review: Review, order: Mentions) -> None:
    """Diamonds out of a chest are not diamonds that were mined."""
    new = order.ways(review.scene.data, review.goods)
    for step in list(review.steps):
        taken = (goal.item for goal in step.effects().withdraws)
        if old := next((t for t in taken if any(review.overlap(t, item) for item in new)), None):
            review.steps.remove(step)
            review.warn("goal", f"dropped {step.action}: the owner wants new {old}")


def _drop_steps(review: Review, dropped: list[Job], why: str) -> None:
    review.steps = [step for step in review.steps if step not in dropped]
    for action in dict.fromkeys(step.action for step in dropped):
        review.warn("goal", f"dropped {action}: {why}")


def _check_use(review: Review, order: Mentions) -> None:
    """A plan that is easily done, and leaves the owner no better off, would end as "done"."""
    walks = [effects.only_walks for effects in review.effects]
    named = order.spots or any(name.lower() in order.text for name in review.scene.landmarks.places)
    if walks and all(walks) and not (review.goal or named or _OF_WALKING.search(order.text)):
        review.error("goal", "the plan only walks, which is not what the owner asks for")
    their_own = _OF_THE_OWNER.search(order.text) and not _OF_THE_BOT.search(order.text)
    if their_own and not review.steps and review.goal and all(want.keep for want in review.goal):
        review.error("goal", "the goods are for the owner, and not to keep")
    kinds = review.scene.data.items.by_name
    for want in review.goal:
        food = kinds[want.item].food if want.item in kinds else None
        if food and food.harmful and not order.items:
            review.error("goal", f"{want.item} is harmful, and the owner did not name it")


def _take_steps_for_the_goal(review: Review) -> None:
    """Steps that only get things, with no goal, can mean nothing else."""
    getting = [step for step in review.steps if step.effects().gets]
    if getting and not _outputs(review):
        ends = [step for step in getting if step.in_prompt] or getting[-1:]
        review.goal = [
            Want(item=g.item, count=g.count) for step in ends for g in step.effects().gets
        ]
        review.warn("goal", "there was no goal, so what the steps end in is the goal")


def _outputs(review: Review, *, kept: bool = True) -> list[ItemGoal]:
    """All that the plan hands over, stores, places or keeps."""
    goods = [ItemGoal(want.item, want.count) for want in review.goal if kept or not want.keep]
    for effects in review.effects:
        goods += (placing.goal for placing in effects.places if placing.goal)
        goods += (ItemGoal(item, amount or 1) for item, amount in effects.deposits if item)
    return goods


def _total(review: Review, goods: list[ItemGoal], item: str) -> int:
    within = review.members(item)
    return sum(goal.count for goal in goods if review.members(goal.item) <= within)


def _check_negated(review: Review, order: Mentions) -> None:
    taken = [goal for effects in review.effects for goal in effects.withdraws]
    asked = order.with_stance(Stance.ASKED)
    for mention in order.with_stance(Stance.NEGATED):
        for goal in _outputs(review) + taken:
            # "Logs, but not birch" is met by a family no better than by birch.
            exempt = any(goal.item == each.name != mention.name for each in asked)
            within = review.members(goal.item) <= review.members(mention.name)
            if review.overlap(goal.item, mention.name) and not (exempt and within):
                review.error("goal", f"the owner ruled out {mention.name}, so not {goal.item}")


def _check_asked(review: Review, mention: Mention, alike: list[Mention]) -> None:
    planned = _total(review, _outputs(review, kept=False), mention.name)
    wanted = sum(each.count for each in alike)
    exact = all(each.counted for each in alike)
    stack = max(review.scene.data.items.by_name[i].stack_size for i in review.members(mention.name))
    if not planned:
        review.error("goal", f"the owner ordered {wanted} {mention.name}, for them and not to keep")
    elif (exact or stack == 1) and planned != wanted:
        review.error("goal", f"the owner ordered {wanted} {mention.name}, not {planned}")
    elif not exact and planned > _MOST_VAGUE:
        review.error("goal", f"{planned} {mention.name} is far more than the owner ordered")


def _check_named(review: Review, order: Mentions) -> None:
    """With nothing plainly asked for, an item named with its number is what the order is about."""
    outputs = _outputs(review, kept=bool(_OF_THE_BOT.search(order.text)))
    counted = [each for each in order.with_stance(Stance.NAMED) if each.counted]
    for mention in counted:
        planned = _total(review, outputs, mention.name)
        if planned and planned not in (each.count for each in counted):
            review.error("goal", f"the owner named {mention.count} {mention.name}, not {planned}")
    related = (
        _is_related(review, goal.item, mention.name, order.text)
        for goal in outputs
        for mention in counted
    )
    if counted and not any(related):
        review.error("goal", f"the order is about {counted[0].count} {counted[0].name}")


def _is_related(review: Review, item: str, named: str, text: str) -> bool:
    if review.overlap(item, named):
        return True
    if _OF_MAKING.search(text) and _goes_into(review, named, item, _RECIPE_DEPTH):
        return True
    return bool(_OF_MATERIALS.search(text)) and _goes_into(review, item, named, _RECIPE_DEPTH)


def _goes_into(review: Review, part: str, whole: str, depth: int) -> bool:
    recipe = recipe_for(review.scene.data, ItemGoal(whole, 1)) if depth else None
    return any(
        review.overlap(each.item, part) or _goes_into(review, part, each.item, depth - 1)
        for each in (recipe.inputs if recipe else ())
    )


def _drop_extras(review: Review, order: Mentions) -> None:
    wished = order.with_stance(Stance.ASKED)
    wished += (each for each in order.with_stance(Stance.NAMED) if each.counted)
    for want in list(review.goal):
        if want.keep or not any(review.overlap(want.item, each.name) for each in wished):
            review.goal.remove(want)
            review.warn("goal", f"dropped {want.item}: the owner did not order it")
