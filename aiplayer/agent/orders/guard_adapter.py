"""Between the agent and the plan guard: the scene that it judges by, and tasks as plans."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from aiplayer.agent.agent import Agent
from aiplayer.agent.events import AgentEvent
from aiplayer.agent.orders.queueing import start
from aiplayer.capabilities.obtain import observe
from aiplayer.jobs.job import Job
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.guard import Scene, guard_actions
from aiplayer.planning.plans import Draft, Report, Want
from aiplayer_world.geometry import block_at

_RESOLVED_IN_A_TICK = 6  # goals


def scene_of(agent: Agent, sender: str | None) -> Scene:
    actor = agent.actor
    if actor is None:
        return Scene(agent.data, agent.registry)
    floor, owner = actor.terrain.min_y, agent.owner_in_sight(sender)
    return Scene(
        actor.data,
        agent.registry,
        observe.situation(actor),
        actor.landmarks,
        actor.feet,
        block_at(owner.position) if owner else None,
        actor.world.night,
        range(floor, floor + actor.terrain.height),
        actor.atlas,
    )


def submit(
    agent: Agent,
    actions: Iterable[Job | Mapping[str, Any]],
    goal: Iterable[Want | Mapping[str, Any]] = (),
) -> tuple[Report, Task | None]:
    """Guard a program's actions, and queue them if they pass. A full queue fails the task."""
    verdict = guard_actions(actions, goal, scene_of(agent, None))
    if verdict.plan is None:
        return verdict.report, None
    task = agent.new_task("", None, "en")
    adopt(task, verdict.plan)
    task.text = agent.replies(task).job(task)
    start(agent, task)
    return verdict.report, task


def adopt(task: Task, plan: Draft) -> None:
    task.jobs = plan.steps
    task.goods.goals = tuple(ItemGoal(want.item, want.count) for want in plan.goal if not want.keep)
    task.goods.keep = tuple(ItemGoal(want.item, want.count) for want in plan.goal if want.keep)


def plan_of(task: Task) -> dict[str, Any]:
    """A task in the form of the plan protocol."""
    goal = [
        {"item": each.item, "count": each.count, "keep": keep}
        for keep, goals in ((False, task.goods.goals), (True, task.goods.keep))
        for each in goals
    ]
    steps = [job.model_dump(mode="json") for job in task.jobs]
    return {"kind": "plan", "goal": goal, "steps": steps}


def report_local_plans(agent: Agent) -> None:
    """Record for an owner's plain order what is recorded for a model's. The guard only reports."""

    def heard(event: AgentEvent) -> None:
        task = event.task
        if event.kind == "queued" and task and task.planned and not task.script:
            plan = plan_of(task)
            scene = replace(scene_of(agent, task.sender), most_resolved=_RESOLVED_IN_A_TICK)
            verdict = guard_actions(task.jobs, plan["goal"], scene)
            agent.announce("draft", task, source="local", plan=plan)
            agent.announce("guard", task, **verdict.report.model_dump(mode="json"))
            agent.announce("final", task, source="local", **plan)

    agent.on_event.append(heard)
