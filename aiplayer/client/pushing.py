"""Mobs and players push the bot aside. The server leaves that to the client."""

from dataclasses import dataclass

from aiplayer.client.context import ConnectionContext, Fields, Handlers
from aiplayer_world.contact import on_climbable
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Vec
from aiplayer_world.motion import WIDTH
from aiplayer_world.pushing import GLIDE_TICKS, push_from, pushing_size, touch
from aiplayer_world.state import World

_NEAR, _SCAN_TICKS = 5, 4  # blocks, and how often all entities are looked through
# Each as a number, and by the names that it has had.
_MODES = ("add", "remove", "change", "join", "leave")
_RULES = ("always", "never", "pushotherteams", "pushownteam")


@dataclass(slots=True)
class _Glide:
    """Where the game's client would show an entity, on its way to where it was last said to be."""

    shown: Vec
    goal: Vec
    steps: int = 0

    def advance(self, goal: Vec) -> Vec:
        if goal != self.goal:
            self.goal, self.steps = goal, GLIDE_TICKS
        if steps := self.steps:
            x, y, z = (at + (to - at) / steps for at, to in zip(self.shown, goal, strict=True))
            self.shown, self.steps = (x, y, z), steps - 1
        return self.shown


class Pushing:
    def __init__(self, context: ConnectionContext) -> None:
        self._context = context
        self._near: dict[Entity, _Glide] = {}
        self._rules: dict[str, str] = {}  # of collision, by team
        self._teams: dict[str, str] = {}  # by a player's name, or a mob's UUID

    @property
    def handlers(self) -> Handlers:
        return {"teams": self._team, "login": self._forget_teams}

    def tick(self, world: World) -> None:
        """Before the tick's physics."""
        motion = world.motion
        if world.tick % _SCAN_TICKS == 0:
            self._near = {
                each: self._near.get(each) or _Glide(each.position, each.position)
                for each in world.entities.values()
                if abs(each.x - motion.x) < _NEAR
                and abs(each.z - motion.z) < _NEAR
                and pushing_size(world.data, each.kind)
            }
        for entity, glide in self._near.items():
            place = glide.advance(entity.position)
            size = pushing_size(world.data, entity.kind, 0.5 if entity.baby else entity.size)
            touches = size and touch(place, size, motion.position, (WIDTH, motion.pose.height))
            if touches and self._gives_way(world, entity):
                east, south = push_from(place, motion.position)
                motion.vx += east
                motion.vz += south

    def _gives_way(self, world: World, entity: Entity) -> bool:
        if world.entities.get(entity.id) is not entity or entity.sleeping:
            return False
        vitals = world.vitals
        if vitals.sleeping or vitals.game_mode == "spectator" or world.entity_id in entity.riders:
            return False
        ours = self._teams.get(self._context.account.name, "")
        theirs = self._teams.get(entity.name or str(entity.uuid), "")
        # The game's names for the two rules in between say whom it does not push.
        barring = {"never", "pushownteam" if ours and ours == theirs else "pushotherteams"}
        if barring & {self._rules.get(ours), self._rules.get(theirs)}:
            return False
        return not on_climbable(world.data, world.terrain, world.motion)

    def _team(self, fields: Fields) -> None:
        team, mode = fields["team"], _named(fields["mode"], _MODES)
        if mode in ("add", "change"):
            self._rules[team] = _named(fields["collisionRule"], _RULES)
        if mode in ("add", "join"):
            self._teams.update(dict.fromkeys(fields["players"], team))
        elif mode == "leave":
            for member in fields["players"]:
                self._teams.pop(member, None)
        elif mode == "remove":
            self._rules.pop(team, None)
            self._teams = {member: each for member, each in self._teams.items() if each != team}

    def _forget_teams(self, _: Fields) -> None:
        self._rules, self._teams = {}, {}


def _named(value: int | str, names: tuple[str, ...]) -> str:
    if isinstance(value, str):
        return value.lower().replace("_", "")
    return names[value] if 0 <= value < len(names) else ""
