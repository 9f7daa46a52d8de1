"""Which of the rooms round a home the bot may spend the night in."""

import math
from collections.abc import Sequence

from aiplayer.skills.actor import Actor
from aiplayer.skills.players.people import players
from aiplayer_pathfinding.sites.rooms import Room
from aiplayer_world.geometry import SIDES, Pos, beside, block_at

_WORTH_OF_A_BED = 8  # blocks further from the home


def rooms_for_the_night(actor: Actor, rooms: Sequence[Room], home: Pos) -> list[Room]:
    """The best one, and those that a door joins to it. The next house may be anybody's."""
    owners = actor.job.serving
    marks = actor.landmarks
    chests = {chest: marks.belongs_to("chest", chest, owners) for chest in marks.chests}
    ours = {mate.world.entity_id for mate in (actor, *actor.crew.mates(actor))}
    ours |= {each.id for name in owners if (each := actor.world.player(name))}
    strangers = {
        block_at(each.position) for each in players(actor) if owners and each.id not in ours
    }

    def is_the_owners(room: Room) -> bool:
        return home in room.floor or any(mine and _holds(room, at) for at, mine in chests.items())

    def is_anothers(room: Room) -> bool:
        taken = not strangers.isdisjoint(room.floor) or any(_holds(room, at) for at in chests)
        return taken or any(map(marks.zone_at, room.floor))

    def rank(room: Room) -> tuple[bool, bool, float]:
        way = min(math.dist(home, feet) for feet in room.floor)
        way -= _WORTH_OF_A_BED * _has_a_bed(actor, room)
        return home not in room.floor, not is_the_owners(room), way

    free = sorted(
        (room for room in rooms if is_the_owners(room) or not is_anothers(room)), key=rank
    )
    return [room for room in free if room is free[0] or room.doors & free[0].doors]


def _holds(room: Room, block: Pos) -> bool:
    return block in room.floor or any(beside(block, side) in room.floor for side in SIDES)


def _has_a_bed(actor: Actor, room: Room) -> bool:
    cells = {beside(feet, side) for feet in room.floor for side in SIDES}
    return any(actor.terrain.name(cell).endswith("_bed") for cell in cells)
