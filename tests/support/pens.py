"""Pens and herds as scenario text."""

from aiplayer_world.landmarks import Pen

GATE = 4, 64, 0
# Seven by seven inside, with the gate towards the spawn.
PEN = """
fill 4 64 -4 12 64 4 oak_fence
fill 5 64 -3 11 64 3 air
setblock 4 64 0 oak_fence_gate[facing=east]
"""
_PLACES = [(x, z) for x in (10, 8, 6, 11, 9, 7) for z in (-2, 0, 2, -1, 1)]


def herd(kind, count, tags="", skip=0):
    """Each on a spot of its own in the pen."""
    places = _PLACES[skip : skip + count]
    return "".join(f"summon {kind} {x} 64 {z} {tags}".strip() + "\n" for x, z in places)


def make_its_own(played, kind):
    played.rehearsal.agent.actor.landmarks.pens[GATE] = Pen((5, 64, -3), (11, 64, 3), kind)
    return played


def penned(played, kind):
    """By the server."""
    mobs = (mob for mob in played.rehearsal.sandbox.mobs() if mob.kind == kind and mob.alive)
    return [mob for mob in mobs if 4.5 < mob.position[0] < 12.5 and -3.5 < mob.position[2] < 4.5]


def is_shut(played):
    return played.rehearsal.sandbox.terrain.properties(GATE)["open"] == "false"
