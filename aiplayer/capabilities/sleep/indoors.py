"""Spending the night indoors, when the bot has a home and nothing to do."""

import math
from collections.abc import Callable
from contextlib import suppress

from aiplayer.capabilities.sleep.room_choice import rooms_for_the_night
from aiplayer.capabilities.sleep.shutting import is_open, shut
from aiplayer.jobs.process import Priority, Process
from aiplayer.jobs.task import Task
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import BaseReason, Failure, Remedy
from aiplayer.skills.inventory import tool_choice
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.movement.walking import walk
from aiplayer.skills.players.people import crowds_someone, occupied
from aiplayer.skills.routine import never
from aiplayer.skills.stage import BaseStage, Trait
from aiplayer_pathfinding.goals import Goal, over
from aiplayer_pathfinding.sites.rooms import Room, rooms_near
from aiplayer_world.geometry import Pos
from aiplayer_world.state import NIGHT
from aiplayer_world.ticks import SECOND

_DUSK = 600  # ticks before the monsters come out
_FURTHEST = 160  # blocks; a longer way through the dark is worse than staying
_IN_VIEW = 24  # blocks
_LINGERING = 5 * SECOND  # after an order, for the owner may have another
_DOOR_LEFT_OPEN = 10 * SECOND  # before the bot gets up to shut it


class IndoorReason(BaseReason):
    NO_HOUSE = Remedy.GIVE_UP
    NO_WAY_IN = Remedy.GIVE_UP


class IndoorStage(BaseStage):
    GOING_INDOORS = "going indoors"
    INDOORS = "indoors", Trait.PATIENT


class Indoors(Process):
    """It does not go to bed: that would skip the owner's night."""

    priority = Priority.CHORE

    def __init__(self, actor: Actor) -> None:
        self._not_before = actor.world.tick + _LINGERING
        self._given_up = False  # for tonight
        self._told = False  # tonight
        self._room: Room | None = None  # that it has got into
        self._under_way = False

    def tick(self, actor: Actor, *, paused: bool) -> None:
        if actor.ledger.order:
            self._not_before = actor.world.tick + _LINGERING
            self._room, self._under_way = None, False
        if not is_dark(actor):
            self._given_up = self._told = self._under_way = False
            self._room = None

    def due(self, actor: Actor, task: Task | None) -> bool:
        return actor.world.tick >= self._not_before and self._home(actor) is not None

    def unfinished(self, actor: Actor) -> bool:
        return self._room is None and self._home(actor) is not None

    def _home(self, actor: Actor) -> Pos | None:
        """That it should be in now."""
        if self._given_up or not (actor.tuning.tidy and is_dark(actor)):
            return None
        if actor.world.vitals.game_mode not in ("survival", "adventure"):
            return None
        if self._under_way:
            return min(actor.landmarks.homes, key=actor.distance, default=None)
        return home_nearby(actor)

    async def run(self, actor: Actor, task: Task | None) -> None:
        """A reflex may break in, and it is then run again."""
        if (home := self._home(actor)) is None:
            return
        if not (self._room and actor.feet in self._room.floor):
            self._room, self._under_way, self._given_up = None, True, False
            try:
                self._room = await go_in(actor, home, lambda: self._tell(actor))
            except Failure:
                actor.note("say", saying="cannot_get_indoors", place=home)
            except Exception:
                self._given_up = True
                raise
        self._given_up = self._room is None
        if self._room:
            await _stay_in(actor, self._room)

    def _tell(self, actor: Actor) -> None:
        if not self._told:
            self._told = True
            actor.note("say", saying="going_indoors")


async def go_in(actor: Actor, home: Pos, setting_out: Callable[[], object] = never) -> Room | None:
    """None if the home has no roof to get under. Fails if there are rooms, but none for it."""
    actor.doing(IndoorStage.GOING_INDOORS, home)
    if not actor.terrain.loaded(home[0], home[2]):
        setting_out()
        await travel(actor, over(home[0], home[2], _IN_VIEW))
    tool_choice.brief_grid(actor)
    if not (rooms := await actor.think(rooms_near(actor.grid, home))):
        return None
    rooms = rooms_for_the_night(actor, rooms, home)
    if here := next((room for room in rooms if actor.feet in room.floor), None):
        await _shut_doors(actor, here)
        return here
    if rooms:
        setting_out()
        if math.dist(actor.feet[::2], home[::2]) > 2 * _IN_VIEW:
            await travel(actor, over(home[0], home[2], _IN_VIEW))
    for room in rooms:
        if await walk(actor, _corner_of(actor, room)):  # no night is worth a hole in the wall
            await _shut_doors(actor, room)
            return room
    raise Failure(IndoorReason.NO_WAY_IN, home)


async def turn_in(actor: Actor, home: Pos) -> None:
    """After a walk home in the dark. The walk is done, whether or not the bot gets in."""
    if is_dark(actor):
        try:
            await go_in(actor, home)
        except Failure:
            actor.note("say", saying="cannot_get_indoors", place=home)


def home_nearby(actor: Actor) -> Pos | None:
    home = min(actor.landmarks.homes, key=actor.distance, default=None)
    return home if home and actor.distance(home) < _FURTHEST else None


def is_dark(actor: Actor) -> bool:
    world = actor.world
    dusk = NIGHT.start - _DUSK <= world.time_of_day < NIGHT.start
    return world.night or (dusk and world.dimension == "overworld")


def monsters_are_out(actor: Actor) -> bool:
    """Or soon will be."""
    return not actor.world.peaceful and is_dark(actor)


def _corner_of(actor: Actor, room: Room) -> Goal:
    """Out of the doorways and of people's way, as far as the room allows."""

    def in_the_way(feet: Pos) -> int:
        at_a_door = any(math.dist(feet, door) < 2 for door in room.doors)
        return 4 * occupied(actor, feet) + 2 * at_a_door + crowds_someone(actor, feet)

    bother = {feet: in_the_way(feet) for feet in sorted(room.floor)}
    least = min(bother.values())
    spots = [feet for feet in bother if bother[feet] == least]
    nearest = min(spots, key=actor.distance)
    return Goal(nearest, frozenset(spots).__contains__, _IN_VIEW, 2, 2)


async def _shut_doors(actor: Actor, room: Room) -> None:
    if ajar := [door for door in sorted(room.doors) if is_open(actor, door)]:
        for door in ajar:
            if not occupied(actor, door):
                with suppress(Failure):  # it is tried again through the night
                    await shut(actor, door, room.floor)
        await walk(actor, _corner_of(actor, room))


async def _stay_in(actor: Actor, room: Room) -> None:
    """Until the bot is drawn or pushed out."""

    def left_open() -> bool:
        return any(is_open(actor, door) for door in room.doors)

    while actor.feet in room.floor:
        actor.doing(IndoorStage.INDOORS)
        if not await actor.until(left_open, SECOND):
            continue
        if not await actor.until(lambda: not left_open(), _DOOR_LEFT_OPEN):
            await _shut_doors(actor, room)
    await actor.pause(3 * SECOND)
