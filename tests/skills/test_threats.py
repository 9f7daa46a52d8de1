"""Mobs as a scripted server shows them, and what the bot does."""

import pytest

from aiplayer.capabilities import REGISTRY
from aiplayer.capabilities.survival.reflexes import Reflexes
from aiplayer.skills.actor import Actor
from aiplayer.skills.state.connection import ConnectionState
from aiplayer.skills.state.dimension import DimensionState
from aiplayer.skills.state.lasting import LastingState
from aiplayer_world.landmarks import HOME_RADIUS, Atlas
from tests.support.scripted import Scripted


class Encounter:
    """The bot, with an iron sword, stands at 8.5, 64, 8.5 and heeds its reflexes."""

    def __init__(self, kind, gap, version="26.1", rise=0, **looks):
        server = self.server = Scripted(version).join()
        for x in (-1, 0, 1):
            for z in (-1, 0, 1):
                server.chunk(x, z)
        server.fill({36: server.slot("iron_sword")})
        server.spawn(20, kind, (8.5 + gap, 64 + rise, 8.5))
        self.mob = server.world.entities[20]
        for name, value in looks.items():
            setattr(self.mob, name, value)
        dimension = DimensionState(server.world, Atlas(), HOME_RADIUS)
        sources = REGISTRY.sources(server.world.data)
        self.actor = Actor(LastingState(), ConnectionState(server.client), dimension, sources)
        self.reflexes = Reflexes(self.actor)

    def response(self):
        """Over three seconds: "strikes", "flees" or "ignores"."""
        self.server.tick(5)
        if not self.reflexes.due(self.actor, None):
            return "ignores"
        self.actor.routine.start(self.reflexes.run(self.actor, None))
        for _ in range(60):
            self.server.tick()
            self.actor.routine.tick()
        assert self.actor.routine.error is None
        if self.server.take("attack", "use_entity"):
            return "strikes"
        return "flees" if self.server.world.motion.x < 2 else "dithers"


@pytest.mark.parametrize(
    ("kind", "gap", "looks", "response"),
    [
        ("enderman", 3, {}, "ignores"),
        ("enderman", 3, {"hurt_us_at": 0}, "strikes"),
        ("zombified_piglin", 3, {}, "ignores"),
        ("zombified_piglin", 3, {"hurt_us_at": 0}, "flees"),
        ("iron_golem", 3, {"aggressive": True}, "ignores"),
        ("iron_golem", 3, {"hurt_us_at": 0}, "flees"),
        ("wolf", 3, {"hurt_us_at": 0, "tame": True}, "flees"),
        ("llama", 3, {"hurt_us_at": 0}, "ignores"),
        ("player", 2, {"hurt_us_at": 0}, "ignores"),
        ("drowned", 4, {}, "ignores"),
        ("drowned", 4, {"aggressive": True}, "strikes"),
        ("slime", 3, {"size": 1}, "ignores"),
        ("slime", 3, {"size": 4}, "strikes"),
        ("phantom", 2, {"rise": 2}, "strikes"),
        ("phantom", 2, {"rise": 20}, "ignores"),
        ("pillager", 9, {}, "strikes"),
        ("witch", 8, {}, "strikes"),
        ("warden", 6, {}, "flees"),
        ("warden", 3, {"rise": -12}, "flees"),
    ],
)
def test_each_mob_gets_its_due(kind, gap, looks, response):
    assert Encounter(kind, gap, **looks).response() == response


def test_where_no_attacker_is_named_an_angry_mob_at_hand_is_blamed():
    encounter = Encounter("polar_bear", 1.5, "1.18.2", aggressive=True)
    assert encounter.response() == "ignores"
    encounter.server.send("update_health", health=19, food=20, foodSaturation=5)
    assert encounter.response() == "strikes"
