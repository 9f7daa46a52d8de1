"""Taking the rest of a trunk, so that no top is left hanging in the air."""

from contextlib import suppress

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import interaction
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory import junk
from aiplayer.skills.movement.tidy import tidy_up
from aiplayer.skills.stage import Stage
from aiplayer_world.geometry import Pos

_WORTH = 200  # ticks: three logs by hand, or ten with a stone axe
_HIGHEST = 5  # blocks over the feet, of a log that can be struck from under it


async def finish_trunk(actor: Actor, logs: set[Pos]) -> None:
    """Break these last logs of a tree if that is quick: the top ones from a pillar."""
    if not logs:
        return
    pillar = max(0, max(y for _, y, _ in logs) - actor.feet[1] - _HIGHEST)
    ticks = sum(actor.grid.dig_cost(actor.terrain.name(log)) for log in logs)
    if ticks > _WORTH or pillar > sum(junk.scaffolding(actor).values()):
        return
    with suppress(Failure):  # the order does not depend on these
        for log in sorted(logs, key=lambda log: (log[1], log)):
            actor.doing(Stage.DIGGING, log)
            await interaction.dig(actor, log)
    if pillar:
        await tidy_up(actor)
