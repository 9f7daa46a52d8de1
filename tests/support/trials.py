"""A job's trial for the contract test: a scene, the job, and the world that it should leave."""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module

from aiplayer.jobs.job import Job
from aiplayer.jobs.task import Outcome
from tests.support.rehearsals import MINUTE
from tests.support.scenarios import play

NIGHT = range(12542, 23460)  # when a bed can be used, in clear weather
_QUIET = 60  # ticks


@dataclass(frozen=True)
class Trial:
    """`leaves` has some of the keys of `world_of`. Of a count, only the names given matter."""

    job: Job
    scene: str
    leaves: Mapping[str, object]
    words: str | None = None  # whispered in place of the job, if no plan may ask for that
    each_tick: Callable | None = None  # the owner's part


def trials_of(capability):
    """They are in tests/capabilities/NAME/trials.py."""
    if not capability.jobs and not capability.sub_jobs:
        return ()
    return import_module(f"tests.capabilities.{capability.name}.trials").TRIALS


def begin(trial, core, more=""):
    bot = play(f"{trial.scene}\n{more}\n#wait 1", core, view_distance=3).rehearsal
    if trial.words:
        return bot, bot.commands.order(trial.words, "Owner")
    return bot, bot.commands.perform([trial.job], "Owner")


def go_on(trial, bot, ticks=5 * MINUTE):
    """Until no order is left, or for that many ticks. Returns how many it took.

    Standing orders are done once none has had a round for a while.
    """
    quiet = 0
    for tick in range(ticks):
        resting = not bot.agent.task and all(task.standing for task in bot.agent.tasks)
        if (quiet := quiet + 1 if resting else 0) > _QUIET:
            for task in list(bot.agent.tasks):
                trouble = bot.agent.standing.trouble_of(task)
                bot.agent.finish(task, Outcome.FAILED if trouble else Outcome.DONE, repr(trouble))
        if not bot.agent.tasks:
            return tick - max(0, quiet - 1)
        if trial.each_tick:
            trial.each_tick(bot)
        bot.tick()
    return ticks


def world_of(bot):
    """All from the server's side."""
    tally, sandbox = bot.tally(), bot.sandbox
    changes = [(tuple(pos), old.partition("[")[0], new) for *pos, old, new in tally["changes"]]
    return {
        "built": {pos: new for pos, _, new in changes if new != "air"},
        "placed": Counter(new.partition("[")[0] for *_, new in changes if new != "air"),
        "dug": Counter(old for _, old, new in changes if new == "air"),
        "chests": {pos: held for pos, held in tally["containers"].items() if held},
        "inventory": tally["inventory"],
        "worn": tally["worn"],
        "delivered": tally["delivered"],
        "killed": tally["killed"],
        "born": tally["born"],
        "deaths": tally["deaths"],
        "violations": tally["violations"],
        "night": sandbox.time_of_day % 24000 in NIGHT,
        "with_owner": math.dist(bot.report.position, bot.owner.motion.position) < 6,
    }
