"""The soak's harness on a small stone floor."""

from aiplayer.planning.goals import ItemGoal
from aiplayer.releases import game_data
from aiplayer.sandbox.server import Sandbox
from aiplayer_protocol.versions import DEFAULT
from tests.bench.soak.errands import Errand
from tests.bench.soak.night import night_in
from tests.support.practice import DrawnLand

TORCHES = Errand("get 4 torches", ItemGoal("torch", 4))


def short_night(data_dir):
    land = DrawnLand(game_data(DEFAULT), margin=24)
    sandbox = Sandbox(DEFAULT, land, view_distance=2, animals=False, give={"coal": 3, "stick": 3})
    return night_in(sandbox, data_dir, seed=1)


def wrongs(night):
    return [wrong.kind for wrong in night.judge.wrongs]
