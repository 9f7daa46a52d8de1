"""Reading a draft, putting it through the checks, and the report."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from aiplayer.jobs.job import Job
from aiplayer.llm import model_text
from aiplayer.planning.goals import UnknownItem, find_item
from aiplayer.planning.guard import amounts, matches_order, safety
from aiplayer.planning.guard.review import Review, Scene, Verdict
from aiplayer.planning.parser.mentions import Mentions, Stance
from aiplayer.planning.plans import Draft, Report, Want, draft_model, object_in

_MOST_FINDINGS = 8
_Part = TypeVar("_Part", bound=BaseModel)


def guard_reply(reply: str, order: Mentions, scene: Scene) -> Verdict:
    """Judge what a model made of an order."""
    return _judge(object_in(reply), Review(scene, order))


def guard_actions(
    actions: Iterable[Job | Mapping[str, Any]],
    goal: Iterable[Want | Mapping[str, Any]],
    scene: Scene,
) -> Verdict:
    """Judge what a program asks for. There is no order to hold it to; the other rules stand."""
    return _judge({"steps": list(actions), "goal": list(goal)}, Review(scene, None))


def _judge(fields: dict[str, Any], review: Review) -> Verdict:
    draft = _read(fields, review)
    if draft and draft.kind == "plan":
        draft = _check_plan(draft, review)
    elif draft:
        draft = _check_talk(draft, review)
    passed = None if review.errors else draft
    report = Report(
        ok=passed is not None,
        errors=tuple(review.errors[:_MOST_FINDINGS]),
        warnings=tuple(review.warnings[:_MOST_FINDINGS]),
        checks=review.checks,
        summary=_summary(passed) if passed else f"rejected: {review.errors[0].message}",
    )
    return Verdict(report, passed)


def _read(fields: dict[str, Any], review: Review) -> Draft | None:
    review.begin("format")
    if fields.keys().isdisjoint(Draft.model_fields):
        review.error("format", "the reply is not one json object with a kind")
        return None
    review.begin("actions", "parameters")
    try:
        return draft_model(review.scene.registry).model_validate(fields)
    except ValidationError as invalid:
        for problem in invalid.errors():
            where = ".".join(str(part)[:30] for part in problem["loc"])
            if problem["type"] == "union_tag_invalid":
                review.error("actions", f"there is no action {problem['ctx']['tag'][:30]!r}")
            else:
                review.error("parameters", f"{where}: {problem['msg']}")
        return None


def _check_talk(draft: Draft, review: Review) -> Draft:
    review.begin("words", "goal")
    line = model_text.tidied(draft.say)
    if fault := model_text.fault_in(line):
        review.error("words", fault)
    order = review.order
    asked = order.with_stance(Stance.ASKED) if order and not order.cheat else []
    if asked and draft.kind == "answer":
        review.error("goal", f"the owner ordered {asked[0].name}: that takes a plan")
    if draft.goal or draft.steps:
        review.warn("goal", f"dropped the goal and steps of this {draft.kind}")
    return Draft(kind=draft.kind, say=line)


def _check_plan(draft: Draft, review: Review) -> Draft:
    review.begin("rules", "items")
    if review.order and review.order.cheat:
        review.error("rules", "the order asks for a cheat or a command: refuse it")
    review.goal = [_with_ids(want, review) for want in draft.goal]
    review.steps = [_with_ids(step, review) for step in draft.steps]
    safety.check_declarations(review)
    if not review.errors:  # the rest take the ids for granted
        matches_order.check(review)
        safety.check(review, draft.needs)
    if not review.errors:
        amounts.check(review)
    repaired = {"say": "", "goal": tuple(review.goal), "steps": tuple(review.steps)}
    return draft.model_copy(update=repaired)


def _with_ids(part: _Part, review: Review) -> _Part:
    if mob := getattr(part, "mob", None):
        mob = mob.strip().lower().removeprefix("minecraft:").replace(" ", "_")
        part = part.model_copy(update={"mob": mob})
    data, items = review.scene.data, getattr(part, "items", None)
    try:
        if isinstance(items, dict):
            return part.model_copy(update={"items": {find_item(data, i): items[i] for i in items}})
        if (item := getattr(part, "item", None)) is None:
            return part
        return part.model_copy(update={"item": find_item(data, item)})
    except UnknownItem as unknown:
        review.error("items", str(unknown))
        return part


def _summary(draft: Draft) -> str:
    parts: list[str] = [step.action for step in draft.steps]
    parts += (f"{'keep' if w.keep else 'deliver'} {w.count} {w.item}" for w in draft.goal)
    return f"passed: {', '.join(parts) or draft.kind}"
