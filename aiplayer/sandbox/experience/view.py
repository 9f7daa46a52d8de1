"""Shows one client the orbs, as sparsely as vanilla does, and its own experience."""

import math

from aiplayer.sandbox.experience.orbs import Orb
from aiplayer.sandbox.level import column_at
from aiplayer.sandbox.player_connection import PlayerConnection
from aiplayer.sandbox.view.fields import metadata, xyz
from aiplayer.sandbox.view.sightings import Shown, Sightings
from aiplayer_world.geometry import Column

_RANGE, _UPDATE_TICKS = 96, 20
_KIND = "experience_orb"


class ExperienceView:
    def __init__(self, seat: PlayerConnection, columns: set[Column]) -> None:
        self._seat = seat
        self._orbs = seat.level.drops.orbs
        self._columns = columns
        self._sightings = Sightings(seat)
        self._told: tuple[int, int] | None = None  # the level, and the total

    def tick(self) -> None:
        seat, shown = self._seat, self._sightings.shown
        for orb_id, player_id in self._orbs.pickups:
            if orb_id in shown:
                ids = {"collectedEntityId": orb_id, "collectorEntityId": player_id}
                seat.send("collect", {**ids, "pickupItemCount": 1})
        if self._orbs.present or shown:
            visible = [orb for orb in self._orbs.present.values() if self._sees(orb)]
            for orb in visible:
                self._show(orb)
            self._sightings.keep_only({orb.id for orb in visible})
        self._show_bar()

    def hide_all(self) -> None:
        self._sightings.keep_only(())

    def show_again(self) -> None:
        """A client forgets the bar at a respawn."""
        self._told = None

    def _sees(self, orb: Orb) -> bool:
        near = math.dist(orb.position, self._seat.player.motion.position) <= _RANGE
        return near and column_at(orb.position) in self._columns

    def _show(self, orb: Orb) -> None:
        seat, sightings = self._seat, self._sightings
        if orb.id in sightings.shown:
            if orb.age % _UPDATE_TICKS == 0:
                sightings.move(orb.id, orb.position, orb.on_ground)
        elif seat.features.orb_spawn_packet:
            fields = {"entityId": orb.id, **xyz(orb.position), "count": orb.value}
            seat.send("spawn_entity_experience_orb", fields)
            sightings.shown[orb.id] = Shown(orb.position, False, orb.velocity, (0, 0))
        else:
            sightings.spawn(orb.id, _KIND, orb.position, speed=orb.velocity)
            value = "int", orb.value
            seat.send("entity_metadata", metadata(seat.level.data, orb.id, _KIND, value=value))

    def _show_bar(self) -> None:
        earned = self._seat.player.experience
        if (earned.level, earned.total) != self._told:
            self._told = earned.level, earned.total
            bar = {"experienceBar": earned.points / earned.needed, "level": earned.level}
            self._seat.send("experience", {**bar, "totalExperience": earned.total})
