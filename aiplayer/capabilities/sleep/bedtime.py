"""Going to bed unbidden when players wait for the night to pass, or saying why not."""

from aiplayer.capabilities.sleep import beds
from aiplayer.capabilities.sleep.jobs import Sleep
from aiplayer.capabilities.survival.reflexes import is_quiet
from aiplayer.jobs.process import Priority, Process
from aiplayer.jobs.task import Task
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure
from aiplayer.skills.movement.walking import walk
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.goals import exactly
from aiplayer_world.geometry import Pos
from aiplayer_world.ticks import MINUTE

_LOOK_TICKS = 10
_UNANNOUNCED = 140  # ticks in bed; the game needs 100 to pass the night
_SPARED_FROM_WORK = MINUTE // 2  # in bed, when it is not the only one that is waited for
_RETRY_TICKS, _TRIES = 200, 4  # monsters wander off, or are killed
_PASSING = ("monsters", "woken")


class Bedtime(Process):
    priority = Priority.COURTESY

    def __init__(self, actor: Actor) -> None:
        self._actor = actor
        self._waiting = self._counted = 0  # players
        self._excused = False  # for tonight
        self._seen_in_bed: dict[int, int] = {}  # since which tick, by entity id
        self._tries = 0  # that are left
        self._not_before = 0
        self._told: set[str] = set()  # tonight
        self._beds_tried: set[Pos | str] | None = None  # if none of them would do
        self._work_waits = False
        self._begun = False
        self._post: Pos | None = None  # where it stood idle

    def tick(self, actor: Actor, *, paused: bool) -> None:
        world = actor.world
        if world.tick % _LOOK_TICKS:
            return
        counted, self._counted = self._counted, self._count()
        if counted != self._counted:
            return  # the count and the bot's own lying down or getting up may come a tick apart
        before, self._waiting = self._waiting, counted
        if self._waiting > before and not self._excused:
            self._tries, self._not_before = _TRIES, 0
        elif not self._waiting:
            self._tries = 0
        elif self._beds_tried is not None and not world.tick % beds.BED_TICKS:
            self._look_for_a_new_bed(self._beds_tried)
        if not (world.night or self._waiting):
            self._told.clear()
            self._excused = False
        if paused and self._tries:
            self._tell("cannot_join_sleepers", cause="paused")

    def due(self, actor: Actor, task: Task | None) -> bool:
        self._work_waits = task is not None
        if task and any(isinstance(job, Sleep) for job in task.jobs):
            self._call_off()
        if self._begun:
            return True
        ready = self._tries and actor.world.tick >= self._not_before
        return bool(ready) and is_quiet(actor) and actor.world.vitals.game_mode != "spectator"

    def stay(self) -> None:
        """Told to stop on its way to bed, or in it, the bot stays up for the night."""
        self._excused = self._excused or self._begun
        self._call_off()

    def _call_off(self) -> None:
        self._tries, self._begun, self._post, self._beds_tried = 0, False, None, None

    def _look_for_a_new_bed(self, tried: set[Pos | str]) -> None:
        """It may have been thrown one, as it asked, or have come near one."""
        if beds.beds_at_hand(self._actor) - tried:
            self._tries, self._not_before, self._beds_tried = _TRIES, 0, None

    async def run(self, actor: Actor, task: Task | None) -> None:
        """A reflex may break in, and it is then run again."""
        if not self._begun:
            self._begun, self._post = True, None if self._work_waits else actor.feet
        try:
            cause = await self._sleep() if self._tries else None
        except Failure:
            cause = "bed_blocked"
        except Exception:
            self._call_off()
            raise
        self._tries = max(0, self._tries - 1) if cause in _PASSING else 0
        self._not_before = actor.world.tick + _RETRY_TICKS
        self._beds_tried = beds.beds_at_hand(actor) if cause == "no_bed" else None
        if cause and cause not in ("daytime", "woken") and self._waiting:
            self._tell("cannot_join_sleepers", cause=cause)
        if self._post and self._post != actor.feet and not self._work_waits:
            actor.doing(Stage.RETURNING, self._post)
            await walk(actor, exactly(self._post), lambda: self._work_waits)
        self._begun = False

    async def _sleep(self) -> str | None:
        world, lay_down = self._actor.world, 0

        def in_bed() -> None:
            nonlocal lay_down
            lay_down = world.tick
            self._tell("joined_sleepers")

        def in_vain() -> bool:
            overdue = self._work_waits and world.tick > lay_down + _SPARED_FROM_WORK
            return overdue or (not self._waiting and world.tick > lay_down + _UNANNOUNCED)

        return await beds.sleep_nearby(self._actor, in_bed, in_vain)

    def _count(self) -> int:
        """Those in bed but the bots. Not every server announces them, so the eyes help."""
        actor, world = self._actor, self._actor.world
        bots = [actor, *actor.crew.mates(actor)]
        ours = {bot.world.entity_id for bot in bots}
        self._seen_in_bed = {
            each.id: self._seen_in_bed.get(each.id, world.tick)
            for each in world.entities.values()
            if each.sleeping and each.kind == "player" and each.id not in ours
        }
        seen = sum(world.tick - since >= _UNANNOUNCED for since in self._seen_in_bed.values())
        announced = world.sleepers - sum(bot.world.vitals.sleeping for bot in bots)
        return max(announced, seen if world.night else 0)

    def _tell(self, saying: str, **facts: object) -> None:
        if saying not in self._told:
            self._told.add(saying)
            self._actor.note("say", saying=saying, **facts)
