"""What a player would find amiss where the bot has worked, by the sandbox's record alone."""

from itertools import product

FAULTS = ("floating logs", "stumps", "not replanted", "open drops", "blocks left standing")
SOILS = {"dirt", "grass_block", "coarse_dirt", "podzol", "rooted_dirt", "moss_block", "mycelium"}
NO_GROUND = ("_log", "_leaves", "_sapling", "azalea")
AROUND = [offset for offset in product((-1, 0, 1), repeat=3) if any(offset)]


def untidiness(sandbox, name="Bot"):
    """The places of each fault."""
    land = _Land(sandbox, name)
    found = (land.floating, land.stumps, land.bare, land.drops, land.standing)
    return {fault: sorted(find()) for fault, find in zip(FAULTS, found, strict=True)}


def moved(pos, dy):
    return pos[0], pos[1] + dy, pos[2]


class _Land:
    def __init__(self, sandbox, name):
        self.terrain = sandbox.level.terrain
        self.blocks, self.now = self.terrain.blocks, self.terrain.name
        self.old = {pos: before for pos, (before, _) in sandbox.player(name).edits.items()}
        self.cut = {
            pos for pos in self.old if self.was(pos).endswith("_log") and not self.is_log(pos)
        }

    def state_before(self, pos):
        return self.old.get(pos, self.terrain.get(*pos))

    def was(self, pos):
        return self.blocks.name(self.state_before(pos))

    def is_log(self, pos):
        return self.now(pos).endswith("_log")

    def is_ground(self, state):
        return bool(self.blocks.boxes(state)) and not self.blocks.name(state).endswith(NO_GROUND)

    def was_open_to_the_sky(self, pos):
        return not any(self.is_ground(self.state_before(moved(pos, dy))) for dy in range(1, 150))

    def floating(self):
        """Logs that touched a cut one, and that no chain of logs now joins to the ground."""
        seen = set()
        for start in {near for pos in self.cut for near in self.logs_around(pos)}:
            if start in seen:
                continue
            wood, todo = {start}, [start]
            while todo:
                fresh = set(self.logs_around(todo.pop())) - wood
                wood |= fresh
                todo += fresh
            seen |= wood
            if not any(self.is_ground(self.terrain.get(*moved(log, -1))) for log in wood):
                yield from wood

    def logs_around(self, pos):
        cells = ((pos[0] + dx, pos[1] + dy, pos[2] + dz) for dx, dy, dz in AROUND)
        return filter(self.is_log, cells)

    def stumps(self):
        """Trunks that end where a log was cut."""
        return [below for pos in self.cut if self.is_log(below := moved(pos, -1))]

    def bare(self):
        for pos in self.cut:
            upright = self.blocks.properties(self.old[pos])["axis"] == "y"
            if upright and self.was(moved(pos, -1)) in SOILS:
                own = self.was(pos).replace("_log", "_sapling")
                if self.now(pos) not in (own, "azalea"):
                    yield pos

    def drops(self):
        """Columns whose top was dug, and that are now two or more blocks deep, and dry."""
        for pos, before in self.old.items():
            if self.is_ground(before) and self.was_open_to_the_sky(pos):
                states = [self.terrain.get(*moved(pos, dy)) for dy in (0, -1)]
                if not any(self.blocks.boxes(s) or self.blocks.fluid[s] for s in states):
                    yield pos

    def standing(self):
        for pos, before in self.old.items():
            placed = self.is_ground(self.terrain.get(*pos)) and not self.is_ground(before)
            if placed and self.was_open_to_the_sky(pos):
                yield pos
