"""Clearing a blueprint's site of trees, earth and weeds."""

from aiplayer.capabilities.building import handwork
from aiplayer.planning.goals import members
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import interaction
from aiplayer.skills.failure import Reason, tolerating
from aiplayer.skills.inventory.collect import collect, drops_of
from aiplayer.skills.movement.tidy import tidy_up
from aiplayer_pathfinding.blacklist import Act
from aiplayer_pathfinding.blueprints.blueprint import Blueprint
from aiplayer_pathfinding.blueprints.wants import Need
from aiplayer_pathfinding.sites.stands import work_goal
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Face, Pos, beside, block_at

_WORTH = 60  # ticks, to go for a log or a block of earth that has dropped


def standing_timber(actor: Actor, blueprint: Blueprint) -> list[Pos]:
    trunk, get = actor.grid.protection.builds.signs.trunk, actor.terrain.get
    return sorted(log for log in blueprint.timber if trunk[get(*log)])


def in_the_way(actor: Actor, blueprint: Blueprint) -> list[Pos]:
    """What has to go before anything is laid."""
    steps, (way_up, top) = blueprint.steps(actor.grid), blueprint.way_up
    wild = [s.cell for s in steps if s.need is Need.DIG and s.cell[1] >= blueprint.level]
    # If a blast has taken all of the roof, the way up to it has to be opened again.
    planks = actor.data.block_tags["planks"]
    laid = [cell for cell in (*way_up, *top) if actor.terrain.name(cell) in planks]
    reopened = laid if set(laid).isdisjoint(top) else []
    return [*standing_timber(actor, blueprint), *wild, *reopened]


async def clear_site(actor: Actor, blueprint: Blueprint) -> None:
    """Logs and earth are picked up, since the fence and the filling are made of them."""
    began, tried = actor.world.tick, set[Pos]()
    useful = members(actor.data, "#logs") | {"dirt", "wheat_seeds"}
    leaves = actor.grid.materials.wild_leaves

    def drops() -> list[Entity]:
        return drops_of(actor, useful, began)

    def on_the_site(drop: Entity) -> bool:
        return blueprint.covers(block_at(drop.origin))

    while cells := set(in_the_way(actor, blueprint)) - tried:
        # From the top down, or sand would fall into what has been cleared. Trees do not fall.
        over = {c for c in cells - blueprint.timber if not leaves[actor.terrain.get(*c)]}
        bare = sorted(cell for cell in cells if beside(cell, Face.UP) not in over)
        tried.add(cell := handwork.handiest(actor, bare, Act.DIG))
        state = actor.terrain.get(*cell)
        with handwork.working_at(actor, cell):
            there = await handwork.go_to(actor, work_goal(actor.grid, cell, Act.DIG))
            if there and actor.terrain.get(*cell) == state:  # the walk may have brushed it aside
                await interaction.dig(actor, cell, bidden=True, drops=drops)
    with tolerating(Reason.FULL):
        await collect(actor, useful, began, worth=_WORTH, among=on_the_site)
    for log in sorted(standing_timber(actor, blueprint), key=lambda log: log[1]):
        if log in standing_timber(actor, blueprint):
            with handwork.working_at(actor, log):  # from a pillar
                await interaction.dig(actor, log, bidden=True)
    await tidy_up(actor, blueprint.doorstep)
