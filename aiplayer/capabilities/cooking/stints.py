"""Mining on while the furnaces burn, with the old pickaxe if they hold the ingots for the new."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from aiplayer.planning.resolver.schedule import Stock
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory.collect import collect
from aiplayer_pathfinding.costs import STEP
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Pos

_WINDING = 1.3  # of a tunnel, against the line
_STOREY = 8  # blocks down, from which the way back is a climb


def mining_to_begin(data: GameData, steps: Sequence[Step], stock: Stock) -> Step | None:
    """The plan's next work in the world, if it is mining that a pickaxe at hand can do."""
    mining = next((step for step in steps if step.origins), None)
    if mining is None or not mining.tunnels or mining.consumes:
        return None
    for tool in (tool for tool, count in stock.usable.items() if count > 0):
        if data.items.of(tool).tool and all(data.can_harvest(tool, b) for b in mining.blocks):
            return replace(mining, tool=tool)
    return None


async def mine_until(actor: Actor, mining: Step, furnace: Pos, ready_at: float) -> None:
    """Break off in time to be back. What it has dug by then is that much less to dig afterwards."""
    began = actor.world.tick

    def is_time() -> bool:
        way_back = _WINDING * math.dist(actor.feet, furnace) * STEP
        return actor.world.tick + way_back >= ready_at or actor.feet[1] < furnace[1] - _STOREY

    with suppress(Failure):  # the plan comes to this step again, and then deals with it
        with actor.routine.unless(is_time):
            await actor.sources.source_of(mining).run(actor, mining)
        await collect(actor, mining.accepts, began)
