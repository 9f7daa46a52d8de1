"""Who passes for an owner: the UUID first seen on a server, and the passphrase in each login."""

import random
from uuid import UUID

import pytest
from typer.testing import CliRunner

from aiplayer.cli.main import app
from aiplayer.client.accounts import offline
from aiplayer.client.address import Address
from tests.support.commands import run
from tests.support.rehearsals import MINUTE, DrawnRehearsal
from tests.support.scripted import Scripted, logged

MOJANG = UUID("069a79f4-44e9-4726-a5be-fca90e38aaf5")
RENAMED = UUID("853c80ef-3c37-49fd-aa49-938b674adae6")
FLOODGATE = UUID(int=0x0009_01F6_4F65_C7C3)
NPC = UUID("069a79f4-44e9-2726-a5be-fca90e38aaf5")


class Server(Scripted):
    """Players come, go and whisper. With no UUID given, a player has the offline one."""

    def __init__(self, mind, port=25565, online=False, version="26.1", **options):
        super().__init__(version, address=Address("mc.test", port), **options)
        self.agent = mind.agent
        mind.commands.attach(self.client)
        self.client._context.authenticated = online
        self.join()

    def come(self, name, uuid=None):
        self.list_player(uuid or offline(name).uuid, name)

    def go(self, name):
        if self.version.number > 760:
            self.send("player_remove", players=[offline(name).uuid])
        else:
            self.send("player_info", action="remove_player", data=[{"uuid": offline(name).uuid}])

    def replies(self, name, text="location", uuid=None):
        self.player_chat(uuid or offline(name).uuid, name, text)
        return self.answers()

    def answers(self):
        for _ in range(45):
            self.agent.tick()
        return " ".join(self.commands())

    def obeys(self, name, text="location", uuid=None):
        return "8 64 8" in self.replies(name, text, uuid)


@pytest.mark.parametrize("written", ["Alice", "alice", "ALICE"])
def test_the_owner_first_seen_is_obeyed_after_a_restart_and_no_namesake(minds, written):
    Server(minds(owners=[written])).come("Alice")
    server = Server(minds(owners=[written]))
    for namesake in ("alice", "ALICE", "aLice"):
        server.come(namesake)
        assert server.replies(namesake) == ""
    server.come("Alice")
    assert server.obeys("Alice")


def test_a_namesake_who_comes_first_is_not_taken_for_a_name_that_was_spelled_out(minds):
    server = Server(minds(owners=["Alice"]))
    server.come("alice")
    with logged() as lines:
        assert server.replies("alice") == ""
    assert any(line.endswith("--owner alice") for line in lines)
    server.come("Alice")
    assert server.obeys("Alice")
    mended = Server(minds(owners=["alice"]))
    mended.come("alice")
    assert mended.obeys("alice")


@pytest.mark.parametrize(("name", "uuid"), [("alice", MOJANG), (".alice", FLOODGATE)])
def test_behind_a_proxy_an_account_counts_in_any_case_and_an_npc_does_not(minds, name, uuid):
    server = Server(minds(owners=[name.title()]))
    server.come(name.title(), NPC)
    server.come(name, uuid)
    assert server.obeys(name, uuid=uuid)
    server.come(name.title())
    assert not server.obeys(name.title())


def test_a_name_that_has_changed_hands_is_refused_until_the_command_shown_is_run(minds, tmp_path):
    Server(minds(owners=["Alice"]), online=True).come("Alice", MOJANG)
    server = Server(minds(owners=["Alice"]), online=True)
    server.come("Alice", RENAMED)
    with logged() as lines:
        assert not server.obeys("Alice", uuid=RENAMED)
    [command] = [line.partition("run: aiplayer ")[2] for line in lines if "run: " in line]
    assert CliRunner().invoke(app, [*command.split(), "--data-dir", str(tmp_path)]).exit_code == 0
    assert server.obeys("Alice", uuid=RENAMED)


def test_each_server_and_mode_has_its_own_binding(minds):
    Server(minds(owners=["Alice"]), online=True).come("Alice", MOJANG)
    for where, uuid in (({"port": 4000, "online": True}, RENAMED), ({}, None)):
        server = Server(minds(owners=["Alice"]), **where)
        server.come("Alice", uuid)
        assert server.obeys("Alice", uuid=uuid)


@pytest.mark.parametrize("listed", [True, False])
def test_a_plugins_whisper_is_held_to_the_binding_too(minds, listed):
    Server(minds(owners=["alice"])).come("Alice")
    server = Server(minds(owners=["alice"]), plugin_formats=("essentials",))
    for name, obeyed in (("alice", False), ("Alice", True)):
        if listed:
            server.come(name)
        server.system_chat(f"[{name} -> me] location")
        assert ("8 64 8" in server.answers()) is obeyed


def test_pairing_binds_the_player_who_gave_the_code_and_serves_as_the_passphrase(minds):
    mind = minds(owners=[], passphrase="swordfish")
    server = Server(mind)
    server.come("Bob")
    server.come("bob")
    assert "owner now" in server.replies("bob", mind.agent.owners.code)
    assert (server.obeys("bob"), server.obeys("Bob", "swordfish location")) == (True, False)


@pytest.mark.parametrize("version", ["1.18.2", "26.1"])
def test_the_passphrase_is_asked_for_once_after_each_login_of_either(minds, version):
    mind = minds(owners=["Alice"], passphrase="swordfish")
    server = Server(mind, version=version)
    for login in ("first", "owner's", "bot's"):
        if login == "owner's":
            server.go("Alice")
        elif login == "bot's":
            server = Server(mind, version=version)
        server.come("Alice")
        said = [server.replies("Alice", text) for text in ("location", "stop", "swordfish")]
        assert "passphrase first" in said[0] and said[1] == "" and "Thank you" in said[2]
        assert "swordfish" not in "".join(said)
        server.come("alice")
        server.go("alice")
        assert server.obeys("Alice")


@pytest.mark.parametrize(
    ("text", "opens"),
    [
        ("swordfish location", True),
        ("/ai swordfish, location", True),
        ("location swordfish", True),
        ("the passphrase is swordfish.", True),
        ("口令：ｓｗｏｒｄｆｉｓｈ", True),
        ("swordfishy location", False),
        ("Swordfish", False),
        ("tuna swordfish cod", False),
    ],
)
def test_how_the_passphrase_may_be_given(minds, text, opens):
    server = Server(minds(owners=["Alice"], passphrase="swordfish"))
    server.come("Alice")
    assert ("8 64 8" in server.replies("Alice", text)) is (opens and "location" in text)
    assert server.obeys("Alice") is opens


def test_logging_in_again_buys_no_guesses(minds):
    server = Server(minds(owners=["Alice"], passphrase="swordfish"))
    for guess in range(10):
        server.come("Alice")
        server.replies("Alice", f"guess{guess}")
        server.go("Alice")
    server.come("Alice")
    assert not server.obeys("Alice", "swordfish location")
    server.agent.ticks += MINUTE
    assert server.obeys("Alice", "swordfish location")


def test_in_online_mode_only_an_owner_with_an_offline_uuid_is_asked(minds):
    server = Server(minds(owners=["Alice", "Bob"], passphrase="swordfish"), online=True)
    server.come("Alice", MOJANG)
    server.come("Bob")
    assert (server.obeys("Alice", uuid=MOJANG), server.obeys("Bob")) == (True, False)


def test_nobody_is_obeyed_who_has_not_given_the_passphrase_since_they_logged_in(minds):
    chance, mind = random.Random(15), minds(owners=["alice"], passphrase="swordfish")
    server, online, proved, first = Server(mind), set(), set(), None
    for _ in range(150):
        name, deed = chance.choice(("Alice", "alice")), chance.randrange(8)
        mind.agent.ticks += MINUTE
        if deed == 0:
            server, online, proved = Server(mind), set(), set()
        elif name not in online:
            server.come(name)
            online.add(name)
        elif deed < 3:
            server.go(name)
            online, proved = online - {name}, proved - {name}
        elif deed < 5:
            server.replies(name, "swordfish")
            first = first or name
            proved |= {name} & {first}
        else:
            assert server.obeys(name) is (name in proved)


def test_goods_and_replies_wait_until_whoever_logged_in_has_given_the_passphrase(minds):
    bot = DrawnRehearsal(mind=minds(passphrase="swordfish"), margin=24, give={"diamond": 2})
    bot.teleport((15.5, 64, 0.5))
    bot.ask("swordfish give me 2 diamonds")
    bot.owner.leave()
    bot.run(5)
    bot.owner.rejoin()
    bot.owner.heard.clear()
    bot.agent.say("Owner", "My mine is at 1 2 3.")
    bot.run(400)
    assert bot.report.delivered == {}
    assert len(bot.owner.heard) == 1 and "passphrase" in bot.owner.heard[0]
    assert "1 2 3" in bot.ask("swordfish")
    bot.until(lambda: bot.report.delivered == {"diamond": 2})


def test_a_namesake_in_sight_is_not_the_owner(minds):
    server = Server(minds(owners=["Alice"]))
    server.come("alice")
    server.spawn(20, "player", uuid=offline("alice").uuid)
    server.agent.say("Alice", "My mine is at 1 2 3.")
    assert server.answers() == ""
    assert server.agent.owner_in_sight(None) is None
    assert not server.agent.actor.tracks.online("Alice")


def test_the_demo_needs_no_passphrase(tmp_path):
    (tmp_path / "aiplayer.toml").write_text('passphrase = "swordfish"')
    assert run(tmp_path, "demo", "give me a dirt", "--give", "dirt:1").returncode == 0
