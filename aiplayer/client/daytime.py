"""The time of day, which a server gives outright or, since 26.1, as a clock to be kept running."""

from aiplayer.client.context import ConnectionContext, Fields, WorldHandlers
from aiplayer_world.state import DAY_TICKS, World


class Daytime:
    def __init__(self, context: ConnectionContext) -> None:
        self._context = context
        self._set_at, self._set_to, self._rate = 0, 0, 0.0

    @property
    def handlers(self) -> WorldHandlers:
        return {"update_time": self._update}

    def _update(self, world: World, fields: Fields) -> None:
        world.age = fields["age"]
        if "time" in fields:  # before 1.21.2, a minus sign says that the sun stands still
            world.time_of_day = abs(fields["time"]) % DAY_TICKS
            return
        for clock in fields["clockUpdates"]:
            if self._context.registries.name("world_clock", clock["id"]) in ("overworld", None):
                self._set_at, self._set_to = fields["age"], clock["totalTicks"]
                self._rate = clock["rate"] if 0 <= clock["rate"] <= DAY_TICKS else 0.0
        passed = int((fields["age"] - self._set_at) * self._rate)
        world.time_of_day = (self._set_to + passed) % DAY_TICKS
