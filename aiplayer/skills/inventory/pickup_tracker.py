"""Following thrown items, to tell how many of them a player really took."""

import math
from bisect import bisect_left
from collections import deque
from dataclasses import replace
from typing import NamedTuple

from loguru import logger

from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory.transfers import Fate, Loss, Transfer
from aiplayer.skills.players.people import players
from aiplayer_pathfinding.sites.stands import picks_up
from aiplayer_pathfinding.sites.throws import resting_place
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import block_at, centre

_HAND = 2.5  # blocks from the eye within which a thrown item first shows
_SCATTER = 6  # blocks from where it was to land, within which a throw is sought afterwards
# Blocks between drops that join, as the bot sees them: servers report a flight only now and then.
_MERGING, _MERGING_IN_FLIGHT = 1.5, 4
_IN_VIEW = 16  # further off, a drop may vanish only because the server stops showing it
_SLACK = -0.5  # on the pickup range
# Nobody can pick up a thrown item for 40 of the server's ticks, and then it goes at once.
_UNTOUCHABLE_TICKS = 30  # less what lag can hide
_ON_TIME = 38, 50


class _Vanishing(NamedTuple):
    """A drop that went with no word of a pickup."""

    size: int
    born: int
    tick: int
    in_view: bool
    by_receiver: bool  # who alone could reach it
    merged: bool  # or so it seems


class PickupTracker:
    """Watches one throw for as long as one connection lasts. What is certain goes in the transfer.

    If it is `resumed`, the bot has been away, and nothing is inferred from what it did not see.
    """

    def __init__(self, actor: Actor, transfer: Transfer, *, resumed: bool = False) -> None:
        self._actor, self._world, self._transfer = actor, actor.world, transfer
        self._resumed = resumed
        self.began = actor.world.tick
        self._eye = actor.world.motion.eye
        self._earlier = set(actor.world.entities)
        self._known: set[int] = set()  # the drops that are ours, or that ours have merged into
        self._collectors: dict[int, int] = {}
        self._vanishings: list[_Vanishing] = []
        self._sealed = False
        self._recovered = 0
        self._shared = False  # what the bot picked up again, the receiver may have had part of
        self._fell_short = False  # the bot picked some up again, out of the receiver's reach
        self._ages: deque[tuple[int, int]] = deque(maxlen=64)  # the bot's tick, and the server's
        self._age = actor.world.age
        actor.events.collected.append(self._collected)
        actor.events.entity_gone.append(self._gone)

    def watches(self, actor: Actor) -> bool:
        return actor is self._actor

    def lying(self) -> list[Entity]:
        return [drop for drop in self._world.drops() if self._ours(drop)]

    def seal(self) -> bool:
        """If all that was thrown is in sight, take no later drop for part of it, and say so."""
        self._sealed = sum(map(self._size, self.lying())) >= self._transfer.count
        return self._sealed

    def look(self) -> None:
        """Call each tick."""
        world = self._world
        if world.age is not None and world.age != self._age:
            self._age = world.age
            self._ages.append((world.tick, world.age))

    def settled(self) -> bool:
        """Whether all that was thrown has left the ground."""
        return not self.lying() and bool(self._known or self._resumed or not self._parted_with())

    def timed(self) -> bool:
        """Whether the server's clock has been read since the last drop went unannounced."""
        if not self.settled() or self._actor.ledger.pickups_announced:
            return True
        last = max((each.tick for each in self._vanishings if not each.merged), default=None)
        return last is None or bool(self._ages and self._ages[-1][0] >= last)

    def missed(self) -> bool:
        """Whether something came to lie where the receiver could not pick it up."""
        return self._fell_short or any(not self._in_reach(drop) for drop in self.lying())

    def close(self) -> None:
        """Stop following, and close the transfer with an account of every item."""
        transfer, ledger = self._transfer, self._actor.ledger
        self.stop_watching()
        lying, losses = self.lying(), list(transfer.losses)
        out = max(0, transfer.unaccounted - (transfer.count - self._parted_with()))
        left = min(out, sum(map(self._size, lying)))
        unexplained = [v for v in self._vanishings if not (v.merged or self._was_picked_up(v))]
        for each in unexplained:
            logger.debug("{} went after {:.1f} of the server's ticks", each, self._lasted(each))
        inferred = max(0, out - left - sum(each.size for each in unexplained))
        inferred = min(inferred, self._most_taken_unannounced())
        if inferred and not (transfer.arrived or self._shared):
            ledger.pickups_announced = False
        if left:
            losses.append(
                Loss(
                    transfer.item, left, self._actor.located(block_at(lying[0].position)), Fate.LEFT
                )
            )
        losses.append(self._loss(out - left - inferred, unexplained))
        ledger.close(transfer, transfer.arrived + inferred, *losses)

    def stop_watching(self) -> None:
        self._actor.events.collected.remove(self._collected)
        self._actor.events.entity_gone.remove(self._gone)
        self._transfer.receipt = None

    def _parted_with(self) -> int:
        transfer = self._transfer
        moved = transfer.seen_in(self._actor.inventory.count(transfer.item))
        return transfer.count - self._recovered if moved is None else min(moved, transfer.count)

    def _most_taken_unannounced(self) -> int:
        """Even the game tells of no partial pickup, nor of a merge just before a pickup."""
        transfer = self._transfer
        if self._resumed or transfer.losses or transfer.held is None:
            return 0
        if self._shared:
            return transfer.count
        taken = sum(v.size for v in self._vanishings if not v.merged and self._was_picked_up(v))
        merged = (v for v in self._vanishings if v.merged and v.by_receiver)
        late = sum(v.size for v in merged if self._lasted(v) >= _UNTOUCHABLE_TICKS)
        return taken + late if taken or transfer.arrived else 0

    def _loss(self, count: int, unexplained: list[_Vanishing]) -> Loss:
        transfer = self._transfer
        if not self._resumed and transfer.losses and not unexplained:
            return replace(transfer.losses[-1], count=count)
        gone = unexplained or self._vanishings
        watched = not self._resumed and (gone or self._actor.ledger.pickups_announced)
        certain = watched and all(map(self._was_destroyed, gone))
        fate = Fate.VANISHED if certain else Fate.UNKNOWN
        return Loss(transfer.item, count, transfer.place, fate, watched=not self._resumed)

    def _was_picked_up(self, drop: _Vanishing) -> bool:
        """Some servers tell only the collector. Until this one is known for that, the timing must
        be that of a pickup: a hopper or a plugin takes a drop at any time.
        """
        announced, lasted = self._actor.ledger.pickups_announced, self._lasted(drop)
        if announced or not drop.by_receiver:
            return False
        if announced is False:
            return lasted >= _UNTOUCHABLE_TICKS
        # A drop that a younger one has merged into waits out that one's delay.
        youngest = drop._replace(born=max(each.born for each in self._vanishings))
        return lasted >= _ON_TIME[0] and self._lasted(youngest) <= _ON_TIME[1]

    def _was_destroyed(self, drop: _Vanishing) -> bool:
        announced = self._actor.ledger.pickups_announced
        return drop.in_view and bool(announced or self._lasted(drop) < _UNTOUCHABLE_TICKS)

    def _lasted(self, drop: _Vanishing) -> float:
        """In the server's ticks: it may run slow, and a busy machine makes the bot drop ticks."""
        return self._age_at(drop.tick) - self._age_at(drop.born)

    def _age_at(self, tick: int) -> float:
        """On the line through the two readings of the server's clock that are nearest."""
        if len(self._ages) < 2:
            return tick
        after = min(max(bisect_left(self._ages, (tick, 0)), 1), len(self._ages) - 1)
        (tick_0, age_0), (tick_1, age_1) = self._ages[after - 1], self._ages[after]
        return age_0 + (tick - tick_0) * (age_1 - age_0) / max(tick_1 - tick_0, 1)

    def _alike(self, drop: Entity) -> bool:
        return drop.kind == "item" and (drop.item is None or drop.item.item == self._transfer.item)

    def _joins(self, drop: Entity, other: Entity) -> bool:
        """Two potions or books that differ never merge, however close they lie."""
        differ = drop.item and other.item and not drop.item.same_item(other.item)
        return self._alike(other) and not differ

    def _ours(self, drop: Entity) -> bool:
        if drop.id in self._known:
            return True
        if self._sealed:
            return False
        if self._resumed:
            near = math.dist(drop.position, centre(self._transfer.place.pos)) < _SCATTER
            ours = near and drop.item is not None
        else:
            ours = drop.id not in self._earlier and math.dist(drop.origin, self._eye) < _HAND
        if ours := ours and self._alike(drop):
            self._known.add(drop.id)
        return ours

    def _size(self, drop: Entity) -> int:
        return drop.item.count if drop.item else self._transfer.count

    def _collected(self, drop: Entity, collector: int) -> None:
        self._collectors[drop.id] = collector
        if collector != self._world.entity_id:
            self._actor.ledger.pickups_announced = True

    def _gone(self, drop: Entity) -> None:
        if not self._ours(drop):
            return
        collector = self._collectors.get(drop.id)
        if collector is None:
            self._note_vanishing(drop)
        elif collector == self._world.entity_id:
            self._recovered += self._size(drop)
            self._shared |= self._only_receiver_reaches(drop)
            self._fell_short |= not self._in_reach(drop)
        else:
            self._note_pickup(drop, self._world.entities.get(collector))

    def _note_pickup(self, drop: Entity, collector: Entity | None) -> None:
        transfer = self._transfer
        count = min(self._size(drop), transfer.unaccounted)
        if collector and collector is self._receiver():
            transfer.arrived += count
        else:
            by = (collector.name or collector.kind) if collector else None
            transfer.losses += (Loss(transfer.item, count, transfer.place, Fate.TAKEN, by),)
        self._actor.ledger.amended()

    def _note_vanishing(self, drop: Entity) -> None:
        tick, in_view = self._world.tick, self._actor.distance(drop.position) <= _IN_VIEW
        reach = _MERGING_IN_FLIGHT if tick < drop.born + _UNTOUCHABLE_TICKS else _MERGING
        others = (other for other in self._world.drops() if in_view and self._joins(drop, other))
        sync = next((o for o in others if math.dist(o.position, drop.position) < reach), None)
        if sync:
            self._known.add(sync.id)
        alone = in_view and self._only_receiver_reaches(drop)
        gone = _Vanishing(self._size(drop), drop.born, tick, in_view, alone, sync is not None)
        self._vanishings.append(gone)

    def _receiver(self) -> Entity | None:
        return self._world.player(self._transfer.player or "")

    def _in_reach(self, drop: Entity) -> bool:
        receiver = self._receiver()
        return receiver is not None and picks_up(receiver.position, drop.position)

    def _only_receiver_reaches(self, drop: Entity) -> bool:
        # Some servers report the start of a flight, and never the landing.
        landing = resting_place(self._actor.grid, drop.position, drop.velocity)
        spots = drop.position, landing or drop.position
        reaching = [
            player
            for player in players(self._actor)
            if any(picks_up(player.position, spot, _SLACK) for spot in spots)
        ]
        return reaching == [self._receiver()]
