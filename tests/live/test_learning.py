"""From a server that is newer than the bundle to a bot that plays on it, by the command line."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from pytest_twisted import ensureDeferred

from aiplayer.releases import find_version, game_data
from aiplayer.sandbox.plugins.plugin import Plugin
from aiplayer.sandbox.server import Sandbox
from tests.conftest import PEERS
from tests.support.lan import Lan
from tests.support.learned import learned
from tests.support.mojang import jar_members, launcher_java, mojang, zipped
from tests.support.practice import DrawnLand
from tests.support.processes import aiplayer

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs scripts and a pty")
BY_HAND = "aiplayer versions add generated --mc-version 26.3"


@pytest.fixture
def newer(shared, tmp_path, request):
    """A world of 26.3 on the LAN, and a function that starts `join` with a manifest."""
    version, lan = learned(shared, "26.3"), Lan()
    land, plugins = DrawnLand(game_data(version)), getattr(request, "param", ())
    sandbox = Sandbox(version, land, view_distance=2, plugins=plugins)
    environment = lan.environment | launcher_java(tmp_path / "home")

    def join(service, *flags, **options):
        variables = environment | service.environment
        return aiplayer("join", *flags, folder=tmp_path, environment=variables, **options)

    with lan.opened("Owner - New World", sandbox) as port:
        yield join, f"127.0.0.1:{port}"


@contextmanager
def terminal(typed):
    ours, theirs = os.openpty()
    with os.fdopen(ours, "wb", 0) as keyboard, os.fdopen(theirs, "rb") as screen:
        keyboard.write(typed.encode())
        yield screen


@ensureDeferred
async def test_one_command_finds_the_world_asks_learns_and_joins(newer, shared, tmp_path):
    join, _ = newer
    async with mojang(zipped(jar_members(shared))) as service:
        with terminal(" Ｙ\n") as stdin, join(service, "--minutes", 0.001, stdin=stdin) as bot:
            assert await bot.status() == 0, bot.err
    said = "\n".join(bot.err)
    stages = "[y/N]", "Downloading", "100%", "SHA-1", "Learned 26.3", "(Minecraft 26.3)"
    assert sorted(stages, key=said.index) == list(stages)
    assert not (tmp_path / "learning").exists()
    new = game_data(find_version("26.3", tmp_path)).new_blocks
    assert (new.wild, new.ground) == ({"red_shrub", "lime_concrete_slab"}, {"lime_concrete_slab"})


@ensureDeferred
async def test_nothing_is_fetched_on_a_no_or_with_nobody_to_ask(newer):
    join, address = newer
    async with mojang(b"a jar") as service:
        with terminal("\n") as stdin, join(service, address, stdin=stdin) as declined:
            assert await declined.status() == 3
        with join(service, address) as unasked:
            unasked.type("y")
            assert await unasked.status() == 3
    assert service.paths == []
    assert BY_HAND in declined.err[-1]
    assert "--yes allows it" in unasked.err[1]


@ensureDeferred
async def test_a_stage_that_fails_ends_with_its_cause_and_the_steps(newer):
    join, address = newer
    async with mojang(b"a jar") as service:
        service.files["/server.jar"] = b"a pot"
        with join(service, address, "--yes") as bot:
            assert await bot.status() == 3
    assert "SHA-1" in bot.err[-1]
    assert BY_HAND in bot.err[-1]


@pytest.mark.peer
@ensureDeferred
async def test_versions_add_runs_a_true_jar_with_the_java_on_the_path(java, shared, tmp_path):
    compiler = Path(java).resolve().with_name("javac")
    subprocess.run([compiler, "-d", tmp_path, PEERS / "StandInGenerator.java"], check=True)
    program = {
        "META-INF/MANIFEST.MF": "Main-Class: StandInGenerator\n",
        "StandInGenerator.class": (tmp_path / "StandInGenerator.class").read_bytes(),
    }
    async with mojang(zipped(program | jar_members(shared))) as service:
        command = "versions", "add", "--mc-version", "26.3", "--yes", "--json"
        environment = service.environment | {"HOME": str(tmp_path)}
        with aiplayer(*command, folder=tmp_path, environment=environment) as adding:
            assert await adding.status() == 0, adding.err
    assert json.loads(adding.out[0]).items() >= {"name": "26.3", "protocol": 777}.items()


class Proxy(Plugin):
    def advertised(self, version, asked):
        return {"name": "Velocity", "protocol": asked}


@pytest.mark.parametrize("newer", [[Proxy()]], indirect=True)
@ensureDeferred
async def test_two_bots_behind_a_proxy_learn_once_from_its_kick(newer, shared, tmp_path):
    join, _ = newer
    listed = 'join_gap_s = 0\n[[bots]]\nname = "Ann"\n[[bots]]\nname = "Ben"\n'
    (tmp_path / "aiplayer.toml").write_text(listed)
    async with mojang(zipped(jar_members(shared))) as service:
        with join(service, "--yes") as bots:
            await bots.says(r"Joined \S+ as Ann \(Minecraft 26\.3\)")
            await bots.says(r"Joined \S+ as Ben \(Minecraft 26\.3\)")
    assert service.paths.count("/server.jar") == 1


@ensureDeferred
async def test_ctrl_c_at_the_question_ends_it_quietly(newer):
    join, address = newer
    async with mojang(b"a jar") as service:
        with terminal("") as stdin, join(service, address, stdin=stdin) as bot:
            await bot.says("new to aiplayer")
            bot.signal(signal.SIGINT)
            assert await bot.status() == 130
    assert not any("Traceback" in line for line in bot.err)
