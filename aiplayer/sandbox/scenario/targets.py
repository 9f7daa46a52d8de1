"""Whom a command means: a player's name, or a selector. The owner is the one who runs it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from aiplayer.sandbox.items.drops import Dropped
from aiplayer.sandbox.level import Level
from aiplayer.sandbox.mobs.mob import Mob
from aiplayer.sandbox.player import Player
from aiplayer.sandbox.scenario.reader import Reader, known, number, shown
from aiplayer.sandbox.scenario.source import Source
from aiplayer_world.geometry import Vec

BOT = "Bot"

Entity = Player | Mob | Dropped

_OPTIONS = ("type", "name", "distance", "limit", "sort")


def position_of(entity: Entity) -> Vec:
    return entity.motion.position if isinstance(entity, Player) else entity.position


def _kind_of(entity: Entity) -> str:
    if isinstance(entity, Mob):
        return entity.kind
    return "player" if isinstance(entity, Player) else "item"


def _name_of(entity: Entity) -> str:
    return "" if isinstance(entity, Dropped) else (entity.name or "").lower()


@dataclass(slots=True)
class Targets:
    source: Source
    named: tuple[Player, ...]
    others_too: bool = False  # mobs and dropped items
    tests: list[Callable[[Entity], bool]] = field(default_factory=list)
    limit: int | None = None
    furthest_first: bool = False

    def find(self) -> list[Entity]:
        found: list[Entity] = [*self.named]
        if self.others_too:
            found += [mob for mob in self.source.sandbox.mobs() if mob.alive]
            for level in self.source.sandbox.levels:
                found += level.drops.items.values()
        found = [each for each in found if all(test(each) for test in self.tests)]
        found.sort(key=self.away, reverse=self.furthest_first)
        return found[: self.limit]

    def players(self) -> list[Player]:
        return [each for each in self.find() if isinstance(each, Player)]

    def away(self, entity: Entity) -> float:
        return math.dist(position_of(entity), self.source.origin)


def level_of(entity: Entity, source: Source) -> Level:
    levels = source.sandbox.levels
    if isinstance(entity, Player):
        return levels[entity.dimension]
    return next(
        level
        for level in levels
        if entity.id in level.mobs.present or entity.id in level.drops.items
    )


def targets(reader: Reader, source: Source) -> Targets:
    owner, bot = source.sandbox.owner, source.sandbox.enrol(BOT)
    if not (selector := reader.accept("@[a-z]")):
        name = reader.choice((BOT.lower(), owner.name.lower()), "player")
        return Targets(source, (bot if name == BOT.lower() else owner,))
    if selector not in ("@s", "@p", "@a", "@e", "@n"):
        raise ValueError(f"{selector} could be anyone: write {BOT} or {owner.name}")
    # Of two players at the spawn, the nearer is the one who runs the command.
    named = (owner,) if selector == "@s" else (owner, bot)
    found = Targets(source, named, others_too=selector in ("@e", "@n"))
    found.limit = 1 if selector in ("@p", "@n") else None
    for option in reader.pairs():
        _narrow(found, known(option, _OPTIONS, "selector option"), reader)
    if selector == "@p" and not found.tests:
        found.named = (owner,)
    return found


def players(reader: Reader, source: Source) -> Targets:
    if (found := targets(reader, source)).others_too:
        raise ValueError("only players can be meant here")
    return found


def _narrow(found: Targets, option: str, reader: Reader) -> None:
    wanted = not reader.accept("!")
    if option == "type":
        kinds = found.source.level.data.entities.by_name
        kind = known(reader.identifier("a kind of entity"), kinds, "entity")
        found.tests.append(lambda each: (_kind_of(each) == kind) == wanted)
    elif option == "name":
        name = str(reader.value()).lower()
        found.tests.append(lambda each: (_name_of(each) == name) == wanted)
    elif option == "distance":
        low, high = _range(reader.expect(r"[0-9.]+", "a range such as ..10"))
        found.tests.append(lambda each: level_of(each, found.source) is found.source.level)
        found.tests.append(lambda each: low <= found.away(each) <= high)
    elif option == "limit":
        found.limit = int(reader.expect("[1-9][0-9]{0,8}", "a limit from 1 up"))
    else:
        order = reader.expect("nearest|furthest|arbitrary", "nearest, furthest or arbitrary")
        found.furthest_first = order == "furthest"


def _range(text: str) -> tuple[float, float]:
    first, dots, last = text.partition("..")
    low = number(first or "0")
    high = (number(last) if last else math.inf) if dots else low
    if low is None or high is None:
        raise ValueError(f"expected a range such as ..10, not {shown(text)}")
    return low, high
