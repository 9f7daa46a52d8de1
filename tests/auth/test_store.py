import os
import stat

import pytest

from aiplayer.client.auth.source import find_account
from aiplayer.client.auth.store import YggdrasilLogin, load_login, save_login
from aiplayer.client.auth.web import AuthError
from tests.support.account_service import ALEX


def login(token="secret-1", root="http://127.0.0.1"):
    return YggdrasilLogin(profile=ALEX, access_token=token, root=root, client_token="c")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
def test_only_its_user_can_read_the_login(tmp_path):
    path = tmp_path / "account.json"
    path.touch(0o644)
    save_login(tmp_path, login())
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_failed_save_keeps_the_old_login_and_leaves_no_copy(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    folder = tmp_path / "数据"
    save_login(folder, login("secret-1"))
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(AuthError, match="No space left"):
        save_login(folder, login("secret-2"))
    assert load_login(folder).access_token == "secret-1"
    assert [path.name for path in folder.iterdir()] == ["account.json"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [('"format": 1', '"format": 2', "newer"), ("}", "", "damaged"), ('"root"', '"r"', "damaged")],
)
def test_an_unreadable_login_is_named_and_left_alone(tmp_path, old, new, cause):
    save_login(tmp_path, login())
    path = tmp_path / "account.json"
    text = path.read_text(encoding="utf-8").replace(old, new)
    path.write_text(text, encoding="utf-8")
    with pytest.raises(AuthError, match=cause) as error:
        load_login(tmp_path)
    assert "secret" not in str(error.value)
    assert path.read_text(encoding="utf-8") == text


@pytest.mark.parametrize(
    ("choice", "name", "plays_as", "online"),
    [
        ("auto", None, "Alex", True),
        ("auto", "alex", "Alex", True),
        ("auto", "Bot", "Bot", False),
        ("offline", None, "AIPlayer", False),
        ("online", "Bot", "Alex", True),
    ],
)
async def test_who_plays_when_a_login_is_saved(service, tmp_path, choice, name, plays_as, online):
    save_login(tmp_path, login(root=f"{service.url}/api/yggdrasil"))
    account = await find_account(choice, name, tmp_path, service.endpoints)
    assert (account.name, account.join is not None) == (plays_as, online)


async def test_with_no_login_auto_is_offline_and_online_is_an_error(service, tmp_path):
    assert (await find_account("auto", None, tmp_path, service.endpoints)).join is None
    with pytest.raises(AuthError, match="aiplayer login"):
        await find_account("online", None, tmp_path, service.endpoints)
