"""Following thrown items, to tell how many of them a player really took."""

import math

from loguru import logger

from aiplayer.skills.actor import Actor
from aiplayer.skills.people import players
from pathfinding.stands import picks_up
from pathfinding.throws import resting_place
from world.entities import Entity

_HAND = 2.5  # blocks from the eye within which a thrown item first shows
# Blocks between drops that join, as the bot sees them: servers report a flight only now and then.
_MERGING, _MERGING_IN_FLIGHT = 1.5, 4
_IN_VIEW = 16  # further off, a drop may vanish only because the server stops showing it
_UNTOUCHABLE_TICKS = 30  # the game's 40, less what lag can hide
_STALLED_TICKS = 10  # what is left of those 40 when a busy machine makes the bot drop ticks
_DESPAWN_TICKS = 6000
_SLACK = -0.5  # on the pickup range


class Receipt:
    """An item counts if it left the backpack for good and was seen to reach the receiver."""

    def __init__(self, actor: Actor, receiver: Entity, item: str, count: int) -> None:
        self._actor, self.world, self._receiver = actor, actor.world, receiver
        self.item, self._count = item, count
        self.began = actor.world.tick
        self._held = actor.inventory.count(item)
        self.eye = actor.world.motion.eye
        self._earlier = set(actor.world.entities)
        self._collectors: dict[int, int] = {}
        self._keepers: set[int] = set()  # drops that ours have merged into
        self._any_gone = False
        self._seen_taken = 0  # an upper bound: a drop that merges at their feet counts twice
        self._lost = 0
        self._fell_short = False  # the bot picked some up again, out of the receiver's reach
        actor.events.collected.append(self._collected)
        actor.events.entity_gone.append(self._gone)

    def settled(self) -> bool:
        """Whether all that was thrown has left the ground."""
        return self._any_gone and not self._lying()

    def missed(self) -> bool:
        """Whether something came to lie where the receiver could not pick it up."""
        there = self._receiver.position
        return self._fell_short or any(not picks_up(there, d.position) for d in self._lying())

    def close(self) -> int:
        """Stop following, and return how many the receiver took."""
        if self._gone in self._actor.events.entity_gone:
            self._actor.events.collected.remove(self._collected)
            self._actor.events.entity_gone.remove(self._gone)
        parted_with = min(self._count, self._held - self._actor.inventory.count(self.item))
        unaccounted = self._lost + sum(map(self._size, self._lying()))
        return max(0, min(self._seen_taken, parted_with - unaccounted))

    def _lying(self) -> list[Entity]:
        return [drop for drop in self.world.drops() if self._ours(drop)]

    def _alike(self, drop: Entity) -> bool:
        return drop.kind == "item" and (drop.item is None or drop.item.item == self.item)

    def _ours(self, drop: Entity) -> bool:
        thrown = drop.id not in self._earlier and math.dist(drop.origin, self.eye) < _HAND
        return drop.id in self._keepers or (thrown and self._alike(drop))

    def _size(self, drop: Entity) -> int:
        return drop.item.count if drop.item else self._count

    def _collected(self, drop: Entity, collector: int) -> None:
        self._collectors[drop.id] = collector

    def _gone(self, drop: Entity) -> None:
        if self.world.tick > self.began + _DESPAWN_TICKS:  # its task was called off
            self.close()
        if not self._ours(drop):
            return
        self._any_gone = True
        collector = self._collectors.get(drop.id)
        keeper = self._merged_into(drop) if collector is None else None
        if keeper:
            self._keepers.add(keeper.id)
        if collector == self._receiver.id:
            self._seen_taken += self._size(drop)
        elif collector == self.world.entity_id:
            # The game announces nothing when a player with little room takes part of a stack.
            self._seen_taken += self._count if self._only_receiver_reaches(drop) else 0
            self._fell_short |= not picks_up(self._receiver.position, drop.position)
        elif keeper and self._too_fresh(drop):
            return
        elif collector is None and self._only_receiver_reaches(drop):
            self._seen_taken += self._size(drop)  # some servers tell only the collector
        elif keeper is None:
            logger.debug("Lost {} at tick {}, for {}", drop, self.world.tick, self._receiver)
            self._lost += self._size(drop)

    def _merged_into(self, drop: Entity) -> Entity | None:
        reach = _MERGING_IN_FLIGHT if self._too_fresh(drop) else _MERGING
        others = (other for other in self.world.drops() if self._alike(other))
        return next((o for o in others if math.dist(o.position, drop.position) < reach), None)

    def _too_fresh(self, drop: Entity) -> bool:
        return self.world.tick < drop.born + _UNTOUCHABLE_TICKS

    def _only_receiver_reaches(self, drop: Entity) -> bool:
        world = self.world
        in_view = self._actor.distance(drop.position) <= _IN_VIEW
        if world.tick < drop.born + _STALLED_TICKS or not in_view:
            return False
        # Some servers report the start of a flight, and never the landing.
        landing = resting_place(self._actor.grid, drop.position, drop.velocity)
        spots = drop.position, landing or drop.position
        reaching = [
            player.id
            for player in players(self._actor)
            if any(picks_up(player.position, spot, _SLACK) for spot in spots)
        ]
        return reaching == [self._receiver.id]
