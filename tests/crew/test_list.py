"""The list of bots in aiplayer.toml."""

import os
from uuid import UUID

import pytest

from aiplayer.client.auth.store import MicrosoftLogin, Profile, save_login
from aiplayer.client.auth.web import AuthError
from aiplayer.settings import SettingsError, load_settings
from tests.support.commands import assert_refused, run
from tests.support.manuals import examples

TWO = '[[bots]]\nname = "Ann"\n[[bots]]\nname = "Ben"\n'


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for key in [key for key in os.environ if key.startswith(("AIPLAYER_", "DEEPSEEK_"))]:
        monkeypatch.delenv(key)

    def load(text, **flags):
        (tmp_path / "aiplayer.toml").write_text(text, encoding="utf-8-sig", newline="\r\n")
        return load_settings(tmp_path, **flags)

    return load


def test_the_manuals_bots_inherit_what_they_leave_out(load):
    digger, woody = load("scan_radius = 50\n" + examples("guide/several-bots.md")[0]).bots
    assert (digger.name, digger.owners, digger.scan_radius) == ("Digger", ("Alice",), 50)
    assert (woody.name, woody.owners, woody.scan_radius) == ("Woody", ("Bob",), 50)
    assert [bot.client_options().password for bot in (digger, woody)] == [None, "hunter2"]


def test_a_name_picks_a_bot_whatever_its_case_and_a_flag_outranks_its_table(load, monkeypatch):
    text = TWO + 'owners = "Bob"\nview_distance = 4\npassphrase = ""'
    ben = load(text, name="BEN", owners=["Carol"])
    assert (ben.name, ben.owners, ben.view_distance, ben.mates) == ("Ben", ("Carol",), 4, {"ann"})
    monkeypatch.setenv("AIPLAYER_NAME", "Ben")
    assert (load(text).owners, load(text).passphrase) == (("Bob",), None)
    assert load(text, name="Cyd").view_distance == 8


def test_every_bots_secrets_are_kept_by_all(load):
    settings = load('passphrase = "top"\n' + TWO + 'passphrase = "own"\nlogin_password = "pw"')
    for each in (settings, *settings.bots):
        assert sorted(each.secrets) == ["own", "pw", "top"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TWO + '[[bots]]\nname = "aNN"', r"name of bot 3 \(aNN\) .* same name"),
        (
            TWO + 'pasphrase = "hunter2"',
            r"Unknown setting pasphrase of bot 2 \(Ben\) .* passphrase",
        ),
        (TWO + 'passphrase = ["hunter2"]', r"passphrase of bot 2 \(Ben\) .* string"),
        (TWO + 'login_password = "hunter2 x"', r"login_password of bot 2 \(Ben\) .* no space"),
        (TWO + 'deepseek_api_key = "hunter2"', r"bot 2 \(Ben\) .* for all bots. Move it above"),
        (TWO + 'owners = ["ANN"]', r"ANN cannot own bot 2 \(Ben\)"),
        ('owners = ["Ben"]\n' + TWO, r"Ben cannot own bot 1 \(Ann\)"),
        (TWO + '[[bots]]\npassphrase = "hunter2"', "name of bot 3 .* missing"),
        ('[[bots]]\nname = "a b"', "name of bot 1 .* not a player name"),
        ("[[bots]]\nname = []", "name of bot 1 .* string"),
        ('name = "Cyd"\n' + TWO, "name at the top"),
        ('[bots]\nname = "Ann"', r"\[\[bots\]\]"),
        ('bots = ["Ann"]', r"\[\[bots\]\]"),
        ('[[bot]]\nname = "Ann"', "Unknown setting bot .* Did you mean bots"),
        pytest.param(TWO * 11, "22 bots. The limit is 20", id="many"),
    ],
)
def test_a_bad_list_is_named_without_its_secret(load, text, cause):
    with pytest.raises(SettingsError, match=cause) as error:
        load(text)
    assert "hunter2" not in str(error.value)


@pytest.mark.parametrize(
    ("flags", "words"),
    [(["--do", "stop"], "--do is for one bot"), (["--name", "Cyd"], "listed bots: Ann, Ben.")],
)
def test_join_refuses_what_a_list_leaves_unclear(load, tmp_path, flags, words):
    load(TWO)
    assert_refused(run(tmp_path, "join", "127.0.0.1:1", *flags), words)


async def test_a_listed_bot_never_plays_on_another_players_login(load, tmp_path):
    profile = Profile(id=UUID(int=1), name="Cyd")
    login = MicrosoftLogin(profile=profile, access_token="a", client_id="c", refresh_token="r")
    save_login(tmp_path, login)
    ann, ben = load(TWO + 'account = "online"').bots
    assert (await ann.account_source()()).name == "Ann"
    with pytest.raises(AuthError, match="aiplayer login --name Ben"):
        await ben.account_source()()
    assert ben.login_dir == tmp_path / "logins" / "ben"
