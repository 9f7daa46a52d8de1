"""Steps written by hand, and skills run alone so that a test can stop them half-way."""

from collections import Counter

from aiplayer.planning.resolver.steps import Batch, Step
from aiplayer.skills.failure import Failure
from aiplayer.skills.routine import Routine
from tests.support.meddling import send_owner_away
from tests.support.rehearsals import DrawnRehearsal

# The game's own times for one item.
COOK_TICKS = {"furnace": 200, "blast_furnace": 100, "smoker": 100, "campfire": 600}


def alone(blocks=None, margin=40, **options):
    """The bot at 0, 64, 0 among these blocks, with nobody about."""
    r = DrawnRehearsal(margin=margin, **options)
    for pos, block in (blocks or {}).items():
        r.put(pos, block)
    send_owner_away(r)
    r.run(12)
    return r


def cook(raw, item, count, fuel=None, station="furnace"):
    details = {"consumes": {raw: count}, "fuel": fuel or {}, "cook_ticks": COOK_TICKS[station]}
    return Step("cook", item, count, station=station, **details)


def make(item, count, station, cells, times=1, width=3):
    consumes = Counter(cell for cell in cells * times if cell)
    batches = (Batch(tuple(cells), width, times),)
    return Step("craft", item, count, station=station, consumes=consumes, batches=batches)


def perform(r, skill, *arguments):
    """Runs one skill in place of the agent's own loop, and raises what it raises."""
    routine = _begin(r, skill, arguments)
    r.until(lambda: routine.tick() or routine.finished)
    if routine.error:
        raise routine.error


def run(r, skill, *arguments, stop_when=None, preempted=False, ticks=3000):
    """Runs a skill to its end, or stops it once `stop_when`. Returns the reason if it failed."""
    r.agent.stay()  # with no order running, the chores would clear its furnaces meanwhile
    routine = _begin(r, skill, arguments)

    def over():
        if stop_when and not routine.stopping and stop_when():
            routine.stop(preempted=preempted)
        routine.tick()
        return routine.finished

    r.until(over, ticks)
    r.agent.actor.rest()
    r.run(15)
    if routine.error and not isinstance(routine.error, Failure):
        raise routine.error
    return routine.error and routine.error.reason


def _begin(r, skill, arguments):
    actor = r.agent.actor
    routine = actor.routine = Routine()
    routine.start(skill(actor, *arguments))
    r.tick()
    return routine
