"""A scenario file as it goes to a real server. A sandbox stands in for the server."""

import socket
import subprocess
import sys
from collections import Counter
from types import SimpleNamespace

import pytest
from pytest_twisted import ensureDeferred

from aiplayer.sandbox.scenario.steps import ScenarioError, read_steps
from aiplayer_protocol.versions import DEFAULT
from tests.acceptance.files import FilePlay, flattening, steps_for
from tests.acceptance.owner import refusal_in
from tests.conftest import TESTS
from tests.support.commands import assert_refused, clean_environment
from tests.support.rehearsals import MINUTE, DrawnRehearsal

SPAWN = (10.5, 64.0, -5.5)  # not the stand-in's own


@pytest.mark.parametrize(
    ("line", "sent"),
    [
        ("/setblock ~2 ~ ~-1 chest[facing=west]", "setblock 12 64 -7 chest[facing=west]"),
        ("fill 0 60 0 ~ ~-1 ~ stone hollow", "fill 0 60 0 10 63 -6 stone hollow"),
        ('summon cow ~ ~1 3 {CustomName:"~1"}', 'summon cow 10.5 65.0 3.5 {CustomName:"~1"}'),
        ("summon pig", "summon pig 10.5 64.0 -5.5"),
        ("tp Owner 0 64 0 facing 4 61.62 0", "tp Owner 0.5 64.0 0.5 -90.0 45.0"),
        ("give Bot compass[custom_name='Home'] 1", "give Bot compass[custom_name='Home'] 1"),
    ],
)
def test_positions_are_sent_as_they_come_out_from_the_spawn(line, sent):
    [step] = steps_for(line, DEFAULT, SPAWN)
    assert step.text == sent


def test_the_flat_land_is_laid_in_fills_that_the_game_allows():
    layers = Counter()
    for command in flattening(20):
        _, *corners, block = command.split()
        x0, y0, z0, x1, y1, z1 = map(int, corners)
        assert (x1 - x0 + 1) * (y1 - y0 + 1) * (z1 - z0 + 1) <= 32768
        layers[block, y1] += (x1 - x0 + 1) * (z1 - z0 + 1)
    tops = ("air", 127), ("grass_block", 63), ("dirt", 62), ("stone", 59)
    assert layers == dict.fromkeys(tops, 64 * 64)


def test_only_a_red_answer_is_a_refusal():
    assert refusal_in({"text": "", "color": "red", "extra": ["No such block"]}) == "No such block"
    assert refusal_in({"text": "Changed the block"}) is refusal_in("Changed the block") is None


async def play(text, limit=MINUTE):
    rehearsal, sent = DrawnRehearsal(), []

    async def command(line):
        sent.append(line)
        try:
            for step in read_steps("" if "gamemode" in line else line, rehearsal.sandbox):
                step.run()
        except ScenarioError:
            return "It cannot be done"

    async def console(line):
        name = line.split()[-1]
        player = rehearsal.owner if name == "Owner" else rehearsal.sandbox.player(name)
        stacks = (f'{{id: "{item}", count: {n}}}' for item, n in player.backpack.counts().items())
        return f"{{Inventory: [{', '.join(stacks)}]}}"

    async def tick():
        rehearsal.tick()

    owner = SimpleNamespace(command=command, whisper=rehearsal.owner.whisper, heard=[])
    stage = FilePlay(owner, console, tick, SPAWN)
    steps = await stage.set_stage(steps_for(text, DEFAULT, SPAWN))
    before_joining = list(sent)
    return await stage.play(steps, rehearsal.agent, limit), before_joining


@ensureDeferred
async def test_the_land_is_built_before_the_bot_joins_and_the_server_counts_the_goods():
    result, before_joining = await play("""
        give Owner emerald 3
        setblock ~2 ~ ~ chest
        item replace block ~2 ~ ~ container.0 with emerald 9
        item replace block ~3 ~ ~ container.0 with emerald 9
        give Bot bread
        msg Bot use this chest
        msg Bot bring me 4 emeralds
    """)
    assert [line.split()[0] for line in before_joining[-3:]] == ["setblock", "item", "item"]
    assert (result["outcome"], len(result["orders"])) == ("done", 1)
    assert (result["delivered"], result["inventory"]) == ({"emerald": 4}, {"bread": 1})
    assert result["refused"] == ["line 5: It cannot be done"]


@pytest.mark.parametrize("text", ["msg Bot get a diamond", "#wait 9\nmsg Bot status"])
@ensureDeferred
async def test_what_is_not_finished_in_time_is_a_timeout(text):
    result, _ = await play(f"give Bot iron_pickaxe\n{text}", limit=60)
    assert result["outcome"] == "timeout"


def test_a_bad_line_is_named_before_the_server_is_called(tmp_path):
    (file := tmp_path / "bad.mcfunction").write_text("time set day\nsetblock 0 64 0 stoen\n")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        port = deaf.getsockname()[1]
        flags = f"127.0.0.1:{port}", f"--rcon-port={port}", f"--scenario={file}"
        result = subprocess.run(
            [sys.executable, "-m", "tests.acceptance", *flags],
            cwd=TESTS.parent,
            env={**clean_environment(), "RCON_PASSWORD": "unused"},
            capture_output=True,
            text=True,
        )
    assert_refused(result, "bad.mcfunction: line 2: unknown block 'stoen'")
