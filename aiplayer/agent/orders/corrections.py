"""An owner's word on whose a field, a pen or a tree is, and that the bot is at the wrong one."""

from collections.abc import Collection
from dataclasses import replace

from aiplayer.agent.agent import Agent
from aiplayer.agent.orders import endings, queueing
from aiplayer.jobs.task import Task
from aiplayer.planning.parser.intent import Intent
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import extents, fenced, holdings, sign_words
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.players.pointing import Pointing
from aiplayer_pathfinding.sites.fields import FARMED
from aiplayer_world.geometry import Pos, block_at
from aiplayer_world.landmarks import Holding, HoldingKind, Whose
from aiplayer_world.livestock import FODDER

_WHOSE: dict[str, Whose] = {
    "wrong_one": "spared",
    "spare": "spared",
    "not_ours": "theirs",
    "neighbours": "theirs",
}
_AT, _BESIDE = 1, 6  # blocks from where they look or the bot works, and from where they stand


def _keep_off(agent: Agent, task: Task, intent: Intent) -> str:
    """'Wrong field' is about the bot's work, and 'that is Bob's' about what the speaker sees."""
    if (actor := agent.actor) is None:
        return endings.stop(agent, task, Intent("stop"))
    kinds, order, replies = _kinds(intent), agent.task, agent.replies(task)
    worked, (seen, beside) = _worked(actor, kinds, order), _by_the_speaker(agent, task, kinds)
    of_the_work = intent.intent == "wrong_one" or (order and intent.intent != "neighbours")
    if intent.intent == "wrong_one":  # they may be looking at the right one
        seen = beside = None
    if (meant := (worked if of_the_work else None) or seen or worked or beside) is None:
        stopped = endings.stop(agent, task, Intent("stop", unread=intent.unread))
        unnoted = intent.intent != "wrong_one"
        return stopped + (replies.gap + replies.say("which_holding")) * unnoted
    holdings.note(actor, replace(meant, whose=_WHOSE[intent.intent]))
    at_it = worked.is_like(meant) if worked else bool(agent.standing.in_round)
    told = _stop(agent, task, order if worked or of_the_work else None, meant, was_worked=at_it)
    told.append(
        replies.say(f"holding_{_WHOSE[intent.intent]}", cause=meant.kind, place=meant.middle)
    )
    if intent.unread:
        told.append(replies.say("unread", words=intent.unread))
    agent.replan()
    return replies.gap.join(told)


def stop_work_at(agent: Agent, task: Task, place: Pos, kind: HoldingKind) -> list[str]:
    """End the orders that were the permit for a place now forbidden. Returns the replies."""
    worked = agent.actor and holdings.last_worked(agent.actor, [kind])
    if not (worked and place in worked):
        return []
    order = agent.task
    ordered = order and not order.goods.wanted  # one for goods can turn to another source
    return _stop(agent, task, order if ordered else None, worked, was_worked=True)


def _stop(
    agent: Agent, task: Task, order: Task | None, place: Holding, *, was_worked: bool
) -> list[str]:
    told = []
    if order and not order.standing:
        told.append(agent.replies(task).say("stopped") + queueing.stop(agent, [order], task))
    if tending := _tending(agent, place, was_worked=was_worked):
        told.append(endings.cancel_these(agent, task, tending))
    return told


def _claim(agent: Agent, task: Task, intent: Intent) -> str:
    seen, beside = _by_the_speaker(agent, task, _kinds(intent))
    if not (agent.actor and (meant := seen or beside)):
        raise Failure(Reason.WHICH_HOLDING)
    holdings.note(agent.actor, replace(meant, whose="ours"))
    return agent.replies(task).say("holding_ours", cause=meant.kind, place=meant.middle)


def _kinds(intent: Intent) -> Collection[HoldingKind]:
    return sign_words.kinds_named((intent.words or "",)) or extents.KINDS


def _worked(actor: Actor, kinds: Collection[HoldingKind], order: Task | None) -> Holding | None:
    """Hunts and the felling of wild trees leave no note, but have a target."""
    target = actor.target if order else None
    fenced.look_at_once(actor, target or actor.feet, actor.job.serving)
    at_hand = target and extents.nearest(actor, target, kinds, 0)
    return at_hand or holdings.last_worked(actor, kinds)


def _by_the_speaker(
    agent: Agent, task: Task, kinds: Collection[HoldingKind]
) -> tuple[Holding | None, Holding | None]:
    """The one that they look at, and the one that they stand by."""
    if not ((actor := agent.actor) and (speaker := agent.owner_in_sight(task.sender))):
        return None, None
    pointing = Pointing(actor, speaker)
    fenced.look_at_once(actor, pointing.here, agent.owners_behind(task))
    mob = pointing.mob()
    places: dict[HoldingKind, Pos | None] = {
        "field": pointing.block(FARMED, lambda _: False),
        "pen": block_at(mob.position) if mob and mob.kind in FODDER else None,
        "tree": pointing.tree(lambda _: False) or pointing.crown(),
    }
    looks = ((kind, places[kind] or (pointing.hit and pointing.hit.pos)) for kind in kinds)
    seen = (extents.nearest(actor, at, [kind], _AT) for kind, at in looks if at)
    return next(filter(None, seen), None), extents.nearest(actor, pointing.here, kinds, _BESIDE)


def _tending(agent: Agent, holding: Holding, *, was_worked: bool) -> list[Task]:
    """The standing orders for that place. One that keeps a stock can turn to another source."""
    away = {
        order: holding.distance(getattr(job, "at", None) or holding.middle)
        for order in agent.standing.tasks
        for job in order.jobs
        if job.tends == holding.kind and (was_worked or getattr(job, "at", None))
    }
    within = max(_AT + 1, min(away.values(), default=0) * was_worked)
    return [order for order, distance in away.items() if distance <= within]


MARKS = {**dict.fromkeys(_WHOSE, _keep_off), "ours": _claim}
