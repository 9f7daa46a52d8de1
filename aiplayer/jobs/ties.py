"""What ties an order to one dimension."""

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from aiplayer.skills.failure import Failure, Reason, elsewhere
from aiplayer_world.geometry import Location
from aiplayer_world.landmarks import Atlas

if TYPE_CHECKING:
    from aiplayer.jobs.task import Task


class Tie(NamedTuple):
    """A site is begun, a spot is named in the order, and `land` is where the order was given."""

    kind: Literal["site", "spot", "load", "chest", "land"]
    dimension: str
    at: tuple[int, int | None, int] | None = None

    @property
    def failure(self) -> Failure:
        if self.at is None:
            return Failure(Reason.ORDERED_ELSEWHERE, dimension=self.dimension)
        return elsewhere(self.kind, self.dimension, self.at)


def tie_elsewhere(task: "Task", atlas: Atlas, here: str, owners: Collection[str]) -> Tie | None:
    """Why the order cannot go on in this dimension."""
    ties = (*_sites(task), *(_spots(task, atlas) if task.dimension != here else ()))
    loads = (
        Tie("load", *at) for at in sorted(task.loads) if at.pos in atlas.of(at.dimension).loads
    )
    if tie := next((each for each in (*ties, *loads) if each.dimension != here), None):
        return tie
    if task.dimension == here:
        return None
    chests = atlas.chests(owners) if _needs_a_chest(task) else []
    if chests and all(chest.dimension != here for chest in chests):
        return Tie("chest", *chests[0])
    return Tie("land", task.dimension) if _needs_its_land(task) else None


def has_places(task: "Task", atlas: Atlas) -> bool:
    """Whether what is left of the order means something only in the world of this atlas."""
    return any(_sites(task)) or any(_spots(task, atlas))


def _sites(task: "Task") -> Iterator[Tie]:
    begun: Iterator[Location] = (at for p in task.progress if not p.finished for at in p.locations)
    return (Tie("site", *at) for at in begun)


def _spots(task: "Task", atlas: Atlas) -> Iterator[Tie]:
    places = atlas.of(task.dimension).places
    for job in task.jobs[task.jobs_done :]:
        effects = job.effects()
        if (to := effects.goes_to) and (at := to.at or places.get(to.place or "")):
            yield Tie("spot", task.dimension, at)
        for area in effects.areas:
            if area.corners:
                yield Tie("spot", task.dimension, area.corners[0])
        for chest in effects.opens[:1]:
            yield Tie("chest", task.dimension, chest)
    if task.goods.chest:
        yield Tie("chest", task.dimension, task.goods.chest)


def _needs_a_chest(task: "Task") -> bool:
    effects = (job.effects() for job in task.jobs[task.jobs_done :])
    return task.goods.into_chest or any(
        it.withdraws or it.deposits or it.rummages for it in effects
    )


def _needs_its_land(task: "Task") -> bool:
    """To choose a site on, or for goods that have turned out not to be had here."""
    if task.last_failure and task.last_failure.reason is Reason.WRONG_DIMENSION:
        return True
    return any(job.effects().areas for job in task.jobs[task.jobs_done :])
