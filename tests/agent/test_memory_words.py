"""What `memory` shows is fit to be read."""

import re

import pytest
from typer.testing import CliRunner

from aiplayer.cli.main import app
from tests.support.belongings import ALLOW, CHEST, scene

PICKAXE = "iron_pickaxe[enchantments={efficiency:3}]"


@pytest.fixture
def bot(minds):
    stock = (
        f"item replace block 0 64 3 container.{slot} with {key}"
        for slot, key in enumerate([PICKAXE, "oak_log 8"])
    )
    return scene(CHEST, *stock, ALLOW, "msg Bot make 4 oak planks", mind=minds()).rehearsal


def test_a_whisper_words_chests_skills_and_amounts(bot):
    assert "0 64 3: 7 oak logs and 1 iron pickaxe (efficiency III)" in bot.ask("memory chests")
    assert re.search(r": oak planks, in 0:\d\d\.$", bot.ask("memory skills"))
    assert "oak_planks: 4, asked for 1× in a row" in bot.ask("memory amounts")


def test_the_terminal_shows_a_stacks_key_whole(bot, tmp_path):
    listed = CliRunner().invoke(app, ["memory", "list", "chest", "--data-dir", str(tmp_path)])
    assert f"{PICKAXE}: 1" in listed.output
