"""Where the sandbox's own rule would let a monster spawn."""

from itertools import product

from aiplayer.sandbox.mobs.paths import OPEN

NEIGHBOURS = ((1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1))


class _Unlucky:
    """Draws that let a monster spawn wherever it ever could."""

    def randrange(self, stop):
        return stop - 1


def spawn_spots(sandbox, middle, radius, storeys=8):
    """At midnight. Those in caves that are closed off within the box are left out."""
    mobs, (x, y, z), time = sandbox.level.mobs, middle, sandbox.time_of_day
    side, heights = range(-radius, radius + 1), range(y - storeys, y + storeys + 1)
    box = {(x + dx, level, z + dz) for dx, level, dz in product(side, heights, side)}
    joined, edge = {middle}, [middle]
    while edge:
        cx, cy, cz = edge.pop()
        for cell in ((cx + dx, cy + dy, cz + dz) for dx, dy, dz in NEIGHBOURS):
            if (
                cell in box
                and cell not in joined
                and not mobs.rules.solid[sandbox.terrain.get(*cell)]
            ):
                joined.add(cell)
                edge.append(cell)
    luck, mobs.habitat.rng = mobs.habitat.rng, _Unlucky()
    sandbox.set_time(18000)
    try:
        footing = mobs.habitat.paths.footing
        return sorted(p for p in joined if footing(*p) == OPEN and mobs.rules.allow("creeper", p))
    finally:
        mobs.habitat.rng = luck
        sandbox.set_time(time)
