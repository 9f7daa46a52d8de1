"""What the bots of one process and data folder share, and what they keep apart."""

from contextlib import ExitStack, closing

import pytest

from aiplayer.agent.assembly import BotCore
from aiplayer.client.registries import Registries
from aiplayer.settings import load_settings
from aiplayer_protocol.versions import DEFAULT
from aiplayer_world.gamedata import load
from tests.support.crews import LIST, CrewRehearsal
from tests.support.woods import land_with


@pytest.fixture
def play(tmp_path):
    (tmp_path / "aiplayer.toml").write_text(LIST, encoding="utf-8")
    play = CrewRehearsal(land_with({}), give={"dirt": 1})

    def start(name):
        mind = BotCore(load_settings(tmp_path, name=name), crew=play.crew)
        play.add(name, stack.enter_context(closing(mind)).agent, mind.commands)

    with ExitStack() as stack:
        play.start = start
        yield play


def test_an_unfinished_order_is_resumed_by_and_told_to_its_own_bot_alone(play):
    play.start("Ann")
    play.give("Ann", "get 7 diamonds")
    play.sandbox.kick("Ann")
    play.agents.pop("Ann")
    play.start("Ben")
    assert not play.agents["Ben"].tasks
    assert "get 7" not in play.give("Ben", "memory list").message
    assert play.give("Ben", "memory forget orders").outcome == "failed"
    play.start("Ann")
    assert [task.text for task in play.agents["Ann"].tasks] == ["get 7 diamonds"]
    assert "get 7" in play.give("Ann", "memory list").message


def test_a_bot_tells_only_of_its_own_runs(play):
    play.start("Ann")
    play.start("Ben")
    play.owner.whisper("Ann", "swordfish")
    assert play.carry_out(Ann="get 1 dirt") == ["done"]
    assert play.give("Ann", "ask 1 how long").outcome == "done"
    assert play.give("Ben", "ask 1 how long").outcome == "failed"


def test_a_passphrase_whispered_to_the_wrong_bot_is_written_nowhere(play, tmp_path):
    play.start("Ben")
    play.give("Ben", "swordfish get 1 dirt")
    play.run(20)
    written = [*tmp_path.glob("logs/*/*"), *tmp_path.glob("runs/*/*"), *tmp_path.glob("memory*")]
    everything = b"".join(path.read_bytes() for path in written)
    assert b"get 1 dirt" in everything and b"swordfish" not in everything


def test_a_whisper_from_a_mate_gets_no_answer(play):
    play.start("Ann")
    play.start("Ben")
    play.agents["Ann"].say("Ben", "get 1 dirt")
    play.run(60)
    assert play.sandbox.report("Ann").commands == ["msg Ben get 1 dirt"]
    assert (play.sandbox.report("Ben").commands, play.owner.holds()) == ([], {})


def test_game_data_is_shared_only_where_the_servers_overrides_agree():
    bundle = load(DEFAULT.number)

    def data_after(log):
        registries = Registries(bundle, DEFAULT.features)
        tag = {"tagName": "minecraft:logs", "entries": [bundle.blocks.by_name[log].id]}
        registries.handlers["tags"]({"tags": [{"tagType": "minecraft:block", "tags": [tag]}]})
        return registries.data

    one, same, other = data_after("oak_log"), data_after("oak_log"), data_after("birch_log")
    assert one is same
    assert (one.block_tags["logs"], other.block_tags["logs"]) == ({"oak_log"}, {"birch_log"})
    assert "spruce_log" in bundle.block_tags["logs"]
