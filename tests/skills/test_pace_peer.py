"""The keys that the bot pressed on a fast run, played from start to end in prismarine-physics."""

import json
import math
import subprocess
from itertools import pairwise

import pytest

from aiplayer_world.gamedata import load
from tests.conftest import PEERS
from tests.support.drawn import drawn
from tests.support.walks import LEGEND, walker

pytestmark = pytest.mark.peer

LOW, HIGH = (-2, 62, -2), (44, 78, 3)
# Open ground, a gap of three, a step up and down, and a low roof.
WAY = """
    ..........................BBBBBBBBBB.....
    .........................................
    ...................BBB...................
    BBBBBBBBBBB...BBBBBBBBBBBBBBBBBBBBBBBBBBB
    BBBBBBBBBBB...BBBBBBBBBBBBBBBBBBBBBBBBBBB
    BBBBBBBBBBB...BBBBBBBBBBBBBBBBBBBBBBBBBBB
"""


def test_another_physics_takes_the_same_keys_to_the_same_places(node):
    bot, ticks = walker(WAY, (0, 67, 0), walled=True, view_distance=3), []
    motion, body = bot.actor.world.motion, bot.actor.body
    bot.on_tick.append(lambda: ticks.append((motion.copy(), body.controls)))
    assert bot.go((40, 67, 0)) < 20 * 40 / 5.6  # a plain sprint, on the level

    start = ticks[0][0]
    played = [
        {"yaw": after.yaw, "forward": keys.forward, "jump": keys.jump, "sprint": after.sprinting}
        for after, keys in ticks[1:]
    ]
    played[0] |= {"position": start.position, "velocity": (0, start.vy, 0)}
    played[0] |= {"onGround": True, "jumpCooldown": 0}
    states = drawn(WAY, LEGEND, data=load(765)).region(LOW, HIGH).ravel().tolist()
    size = [high - low for low, high in zip(LOW, HIGH, strict=True)]
    course = {"low": LOW, "size": size, "states": states, "ticks": played}
    task = json.dumps({"version": "1.20.4", "courses": [course]})
    run = subprocess.run(
        [node, PEERS / "physics.js"], input=task, capture_output=True, encoding="utf-8", check=True
    )
    (theirs,) = json.loads(run.stdout)
    pairs = zip(ticks[1:], theirs, strict=True)
    assert max(math.dist(ours.position, their[:3]) for (ours, _), their in pairs) < 0.01
    assert sum(a.on_ground and b.vy > 0 for (a, _), (b, _) in pairwise(ticks)) > 4  # jumps
