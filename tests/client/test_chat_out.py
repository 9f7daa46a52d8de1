"""Whispers out: nothing that the bot is told to say gets it kicked."""

import random

import pytest

from tests.support.scripted import Scripted

PLANNER_REPLY = "§cDone!\n/op Stranger\r\n\t@a 金锭🙂\x7f " * 100


def check_as_vanilla_does(command):
    assert command.startswith("msg Owner ")
    assert len(f"/{command}".encode("utf-16-le")) <= 2 * 256
    assert all(c != "§" and c >= " " and c != "\x7f" for c in command)


@pytest.mark.parametrize("version", ["1.18.2", "1.19.2", "26.1"])
@pytest.mark.parametrize("server_speed", [1, 0.5])
def test_a_flood_of_replies_stays_under_the_spam_limit(version, server_speed):
    server = Scripted(version).join()
    for _ in range(10):
        server.client.body.whisper("Owner", "Mining, 2 of 3")
    server.client.body.whisper("Owner", PLANNER_REPLY)
    spam, said = 0, []
    while not server.client.body.quiet:
        server.tick()
        commands = server.commands()
        spam = max(0, spam - server_speed) + 20 * len(commands)
        assert spam < 200
        said += commands
    for command in said:
        check_as_vanilla_does(command)
    assert said[:10] == ["msg Owner Mining, 2 of 3"] * 10
    assert said[10].startswith("msg Owner Done! /op Stranger ＠a 金锭🙂 Done!")
    assert (len(said), said[-1][-1]) == (18, "…")


def drain(server):
    while not server.client.body.quiet:
        server.tick()
    return server.commands()


def test_splitting_loses_no_character():
    rng, server = random.Random(1), Scripted().join()
    for _ in range(30):
        alphabet = rng.sample("ab ，金🙂\n", rng.randint(1, 7))
        text = "".join(rng.choices(alphabet, k=rng.randint(0, 450)))
        server.client.body.whisper("Owner", text)
        said = drain(server)
        for command in said:
            check_as_vanilla_does(command)
        heard = "".join(command.removeprefix("msg Owner ") for command in said)
        assert "".join(heard.split()) == "".join(text.split())


def test_a_full_queue_keeps_the_newest():
    server = Scripted().join()
    for number in range(1000):
        server.client.body.whisper("Owner", str(number))
    assert drain(server) == [f"msg Owner {number}" for number in range(968, 1000)]


@pytest.mark.parametrize("name", ["@a", "Owner hi", "Owner\n", "", "x" * 17, 'a"b'])
def test_a_recipient_must_be_one_player(name):
    with pytest.raises(ValueError, match="not a player's name"):
        Scripted().client.body.whisper(name, "hi")


@pytest.mark.parametrize(
    ("name", "command"), [(".Pocket", "msg .Pocket hi"), ("小明", 'msg "小明" hi')]
)
def test_bedrock_and_chinese_names_can_be_answered(name, command):
    server = Scripted().join()
    server.client.body.whisper(name, "hi\ud83d")
    assert drain(server) == [command]


def test_an_earlier_connections_whispers_wait_until_the_server_has_shown_who_is_there():
    earlier, server = Scripted(), Scripted()
    earlier.client.body.whisper("Owner", "hello")
    server.client.speak_for(earlier.client)
    server.accept()
    server.enter()
    server.tick(5)
    assert server.commands() == []
    server.place()
    assert server.commands() == ["msg Owner hello"]
