"""What a model may reply: a draft plan, words for the owner, or a piece of advice."""

import json
from enum import StrEnum
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, SerializeAsAny, create_model

from aiplayer.jobs.job import Count, Id, Job
from aiplayer.jobs.registry import Registry
from aiplayer.planning.goals import MAX_GOALS

MOST_STEPS = 24

Need = Literal["owner_in_sight", "allowed_chest", "day", "night", "overworld"]
Policy = Literal["advise", "report", "return"]


class _Shape(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Want(_Shape):
    """Goods to hand to the owner or, with `keep`, for the bot to end up holding."""

    item: Id
    count: Count = 1
    keep: bool = False


class Draft(_Shape):
    """The reply to an order. Nothing in it is done until the guard has passed it."""

    kind: Literal["plan", "answer", "question", "refusal"] = "plan"
    say: str = Field(default="", description="For the owner. That of a plan is not passed on.")
    goal: tuple[Want, ...] = Field(default=(), max_length=MAX_GOALS)
    steps: tuple[SerializeAsAny[Job], ...] = ()  # read by `draft_model`
    needs: tuple[Need, ...] = Field(default=(), description="Facts that the plan rests on.")
    on_failure: Policy = Field(
        default="advise",
        description="Ask for advice, only tell the owner, or tell them and walk back.",
    )


@cache
def draft_model(registry: Registry) -> type[Draft]:
    """A draft whose steps are the registry's jobs."""
    any_job: Any = Annotated[reduce(or_, registry.jobs.values()), Field(discriminator="action")]
    steps = Field(default=(), max_length=MOST_STEPS, description="Done in order, before the goal.")
    return create_model(
        "Draft", __base__=Draft, __doc__=Draft.__doc__, steps=(tuple[any_job, ...], steps)
    )


class Choice(StrEnum):
    CONTINUE = "continue"
    STAIRCASE_DOWN = "staircase_down"
    PROSPECT_AGAIN = "prospect_again"
    REBUILD_PLAN = "rebuild_plan"
    GET_TOOL = "get_tool"
    RETURN = "return"
    ASK_OWNER = "ask_owner"


class Advice(_Shape):
    advice: Choice
    tool: Id | None = None
    say: str = ""


class Finding(_Shape):
    check: str
    message: str


class Report(_Shape):
    """The guard's verdict. A warning tells of a repair."""

    ok: bool
    errors: tuple[Finding, ...]
    warnings: tuple[Finding, ...]
    checks: dict[str, bool]  # those that were run, and whether each passed
    summary: str


def object_in(reply: str) -> dict[str, Any]:
    """The JSON object of a reply, fenced or not, without its nulls. Empty if there is none."""
    try:
        found = json.loads(
            reply[reply.find("{") : reply.rfind("}") + 1],
            object_hook=lambda fields: {k: v for k, v in fields.items() if v is not None},
        )
    except (ValueError, RecursionError):
        return {}
    return dict(found)


if __name__ == "__main__":
    from aiplayer.capabilities import REGISTRY

    print(json.dumps(draft_model(REGISTRY).model_json_schema(), indent=2))
