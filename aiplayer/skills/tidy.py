"""Taking pillars and bridges away again."""

import math

from aiplayer.skills import interaction, kit
from aiplayer.skills.actor import Actor, Stage
from aiplayer.skills.failure import Failure


async def tidy_up(actor: Actor) -> None:
    """Take down the scaffolding nearby. What cannot be had is left."""
    for pos in sorted(actor.grid.own, key=lambda pos: (-pos[1], pos)):
        if actor.terrain.name(pos) in kit.SCAFFOLDING and math.dist(pos, actor.feet) < 8:
            actor.doing(Stage.PACKING, pos)
            try:
                await interaction.dig(actor, pos)
            except Failure:
                return
