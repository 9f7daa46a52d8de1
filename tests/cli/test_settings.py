import os
import re
from pathlib import Path

import pytest

from aiplayer.client.address import Address
from aiplayer.client.auth.endpoints import Endpoints
from aiplayer.settings import Settings, SettingsError, load_settings
from tests.support.manuals import DOCS


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """An empty current folder, data folder and environment."""
    for key in list(os.environ):
        if key.startswith(("AIPLAYER_", "DEEPSEEK_")):
            monkeypatch.delenv(key)
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "数据"
    folder.mkdir()
    return folder


def write(text, folder=Path(), encoding="utf-8"):
    (folder / "aiplayer.toml").write_bytes(text.encode(encoding))


def test_flags_beat_the_environment_which_beats_the_file(data, monkeypatch):
    write('name = "File"\nview_distance = 4\nscan_radius = 50\nowners = ["Ann"]')
    monkeypatch.setenv("AIPLAYER_NAME", "Env")
    monkeypatch.setenv("AIPLAYER_VIEW_DISTANCE", "6")
    settings = load_settings(data, name="Flag", owners=[], scan_radius=None)
    assert (settings.name, settings.view_distance) == ("Flag", 6)
    assert (settings.scan_radius, settings.owners) == (50, ("Ann",))


def test_the_file_in_the_current_folder_overrides_the_data_folders_key_by_key(data, monkeypatch):
    monkeypatch.setenv("AIPLAYER_DATA_DIR", str(data))
    services = '[endpoints]\nsession = "http://127.0.0.1:1"\nminecraft = "http://127.0.0.1:2"'
    write(f'name = "Data"\nscan_radius = 50\npassphrase = "sesame"\n{services}', data)
    assert (load_settings().name, load_settings().data_dir) == ("Data", data)
    write('name = "Here"\npassphrase = ""\nendpoints.session = "http://127.0.0.1:3"')
    settings = load_settings()
    assert (settings.name, settings.scan_radius, settings.secrets) == ("Here", 50, ("sesame",))
    assert (settings.endpoints.session[-1], settings.endpoints.minecraft[-1]) == ("3", "2")


def test_the_data_folder_that_the_current_folders_file_names_has_its_file_read(data):
    write("scan_radius = 50", data)
    write(f"data_dir = '{data}'")
    assert load_settings().scan_radius == 50


def test_a_mistake_is_blamed_on_the_file_that_holds_it(data):
    write("scan_radius = 5", data)
    write("view_distance = 4")
    with pytest.raises(SettingsError, match=r"scan_radius in .*数据"):
        load_settings(data)
    write("scan_radius = 6")
    with pytest.raises(SettingsError, match=r"scan_radius in aiplayer\.toml"):
        load_settings(data)


def test_lists_of_bots_in_two_files(data):
    def bots():
        return {bot.name: (bot.owners, bot.view_distance) for bot in load_settings(data).bots}

    write('[[bots]]\nname = "Ann"\nowners = "Al"\n[[bots]]\nname = "Ben"', data)
    write("view_distance = 4")
    assert bots() == {"Ann": (("Al",), 4), "Ben": ((), 4)}
    write('[[bots]]\nname = "ANN"\nview_distance = 5\n[[bots]]\nname = "Cyd"')
    assert bots() == {"ANN": (("Al",), 5), "Cyd": ((), 8)}
    write('name = "ann"')
    assert (load_settings(data).name, load_settings(data).owners) == ("Ann", ("Al",))
    write('name = "Solo"')
    assert (load_settings(data).name, bots()) == ("Solo", {})
    write('name = "Solo"', data)
    write('[[bots]]\nname = "Cyd"')
    assert (load_settings(data).name, list(bots())) == (None, ["Cyd"])


KEY, PASSWORD = 'deepseek_api_key = "hunter2"', 'login_password = "hunter2"'


@pytest.mark.parametrize(
    ("home", "here"),
    [
        (KEY, 'deepseek_base_url = "https://stray.test"'),
        (PASSWORD, 'login_servers = ["stray.test"]'),
        (PASSWORD, 'dns_server = "192.0.2.1"'),
        (f'[[bots]]\nname = "Ann"\n{PASSWORD}', 'login_servers = ["stray.test"]'),
        (PASSWORD, '[[bots]]\nname = "Ann"\nlogin_servers = ["stray.test"]'),
        ("", 'endpoints.session = "https://stray.test"'),
    ],
)
def test_a_stray_file_sends_no_secret_of_the_data_folder_elsewhere(data, home, here):
    (data / "account.json").touch()
    write(home, data)
    write(here)
    with pytest.raises(SettingsError, match=r"would send .*(stray\.test|192\.0\.2\.1)") as error:
        load_settings(data)
    assert "hunter2" not in str(error.value)


@pytest.mark.parametrize(
    ("home", "here"),
    [
        (KEY, 'deepseek_base_url = "https://api.deepseek.com/v1"'),
        (KEY, 'deepseek_base_url = "http://127.0.0.1:8080"'),
        (KEY, 'deepseek_base_url = "https://other.test"\ndeepseek_api_key = "sk-own"'),
        (f'{KEY}\ndeepseek_base_url = "https://mine.test"', 'deepseek_model = "small"'),
        ("", f'{PASSWORD}\nlogin_servers = ["mine.test"]'),
        ("", 'endpoints.session = "https://mine.test"'),
    ],
)
def test_a_file_may_send_its_own_secrets_anywhere_and_others_where_they_went(data, home, here):
    write(f"scan_radius = 50\n{home}", data)
    write(here)
    assert load_settings(data).scan_radius == 50


@pytest.mark.parametrize("number", ["123456", "123_456", "+8613800", "0xabc123", "1.50", "1e3"])
@pytest.mark.parametrize("key", ["login_password", "passphrase", "deepseek_api_key"])
def test_a_secret_typed_as_a_number_is_refused_and_not_quoted(data, key, number):
    for head in ("", '[[bots]]\nname = "Ann"\n'):
        write(f"{head}{key} = {number}")
        with pytest.raises(SettingsError, match=f"{key} .* in quotes") as error:
            load_settings(data)
        assert number not in str(error.value)


@pytest.mark.parametrize(
    "url", ["http://api.example.org/v1", "HTTP://8.8.8.8", "http://localhost@example.org"]
)
def test_no_key_goes_to_a_public_host_by_plain_http(data, url, monkeypatch):
    write(f'deepseek_base_url = "{url}"')
    monkeypatch.setenv("DEEPSEEK_API_KEY", "hunter2")
    with pytest.raises(SettingsError, match=r"deepseek_base_url in aiplayer\.toml: .*https://"):
        load_settings(data)


@pytest.mark.parametrize(
    ("url", "key"),
    [("http://10.0.0.5:8000", "sk-1"), ("http://ollama:11434", "x"), ("http://example.org", None)],
)
def test_plain_http_serves_at_home_or_with_no_key(data, url, key):
    assert load_settings(data, deepseek_base_url=url, deepseek_api_key=key).has_model


@pytest.mark.parametrize(
    ("text", "on"),
    [
        ("", False),
        ('deepseek_base_url = "https://api.deepseek.com/v1/"', False),
        ('deepseek_api_key = "sk-1"', True),
        ('deepseek_base_url = "http://127.0.0.1:8080"', True),
    ],
)
def test_the_model_is_on_with_a_key_or_a_server_of_ones_own(data, text, on):
    write(text)
    assert load_settings(data).has_model is on


def test_a_pasted_completions_address_is_a_base_url(data):
    write('deepseek_base_url = "http://127.0.0.1:8080/v1/chat/completions"')
    assert load_settings(data).deepseek_base_url == "http://127.0.0.1:8080/v1"


def test_the_model_variables_have_no_prefix(data, monkeypatch):
    write('deepseek_api_key = "sk-file"\ndeepseek_model = "from-file"')
    monkeypatch.setenv("DEEPSEEK_API_KEY", "sk-env \r\n")
    monkeypatch.setenv("DEEPSEEK_BASE_URL", "http://127.0.0.1:8080/v1/")
    monkeypatch.setenv("DEEPSEEK_MODEL", "")
    settings = load_settings(data)
    assert settings.deepseek_api_key.get_secret_value() == "sk-env"
    assert settings.deepseek_base_url == "http://127.0.0.1:8080/v1"
    assert settings.deepseek_model == "from-file"
    assert "sk-env" not in repr(settings)


@pytest.mark.parametrize("typed", ["Ann,小明", "Ann， 小明", "Ann 小明", '["Ann", "小明"]'])
def test_lists_in_the_environment(data, monkeypatch, typed):
    monkeypatch.setenv("AIPLAYER_OWNERS", typed)
    assert load_settings(data).owners == ("Ann", "小明")


def test_a_pattern_is_not_split_like_a_list(data, monkeypatch):
    pattern = r"From (?P<sender>\w{1,16}): (?P<text>.+)"
    monkeypatch.setenv("AIPLAYER_WHISPER_FORMATS", pattern)
    assert load_settings(data).whisper_formats == (pattern,)


def test_endpoints_merge_across_sources(data, monkeypatch):
    write('[endpoints]\nsession = "http://127.0.0.1:1/"')
    monkeypatch.setenv("AIPLAYER_ENDPOINTS__MICROSOFT", "http://localhost:2")
    endpoints = load_settings(data).endpoints
    assert (endpoints.session, endpoints.microsoft) == ("http://127.0.0.1:1", "http://localhost:2")
    assert endpoints.minecraft == "https://api.minecraftservices.com"


def test_a_file_as_notepad_saves_it_and_people_type_it(data):
    lines = [
        "# 设置",
        'owners = "小明"',
        "mc_version = 1.20",
        'login_password = "123456"',
        'passphrase = ""',
        'ore_sight = "Visible"',
        'dns_server = "127.0.0.1"',
        'whisper_formats = "essentials, cmi"',
        'allow_transfer = "yes"',
    ]
    write("\r\n".join(lines), encoding="utf-8-sig")
    settings = load_settings(data)
    assert (settings.owners, settings.version.number) == (("小明",), 763)
    assert (settings.passphrase, settings.ore_sight) == (None, "visible")
    assert settings.dns_server == Address("127.0.0.1", 53)
    options = settings.client_options()
    assert (options.password, options.plugin_formats) == ("123456", ("essentials", "cmi"))
    assert (options.allow_transfer, options.accept_conduct) == (True, False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('login_pasword = "hunter2"', "Unknown setting login_pasword .* login_password"),
        ('[endpoints]\nsesion = "hunter2"', r"endpoints\.sesion .* endpoints\.session"),
        ('_env_file = "hunter2"', "Unknown setting _env_file"),
        ('login_password = "hunter2 x"', "login_password in aiplayer.toml: .* no space"),
        ('passphrase = ["hunter2"]', "passphrase .* string"),
        ("passphrase = hunter2", "line 1"),
        ("passphrase = “hunter2”", "line 1"),
        (r'data_dir = "C:\Users\张三"', "line 1.* single quotes"),
        ('view_distance = "far"', "view_distance .* integer"),
        ("scan_radius = 100000", "scan_radius .* 256"),
        ('mc_version = "1.12.2"', r"mc_version .* 1\.18\.2 to"),
        ('owners = ["a b"]', "owners .* not a player name"),
        ("owners = true", "owners .* a list"),
        ('whisper_formats = ["(.*)"]', "whisper_formats .* groups"),
        ('dns_server = "dns.test"', "dns_server .* IP address"),
        ('yggdrasil_url = "http://skins.test/hunter2"', "yggdrasil_url .* https"),
        ('deepseek_base_url = "hunter2"', "deepseek_base_url .* URL"),
        ('deepseek_api_key = "sk-hunter2密钥"', "deepseek_api_key .* ASCII"),
        pytest.param("a = " + "[" * 5000, "nested|not valid TOML", id="deep"),
        pytest.param("#" * 70_000, "64 KiB", id="large"),
    ],
)
def test_a_mistake_is_named_without_its_secret(data, text, cause):
    write(text)
    with pytest.raises(SettingsError, match=cause) as error:
        load_settings(data)
    assert "hunter2" not in str(error.value)


@pytest.mark.parametrize("encoding", ["utf-16", "gbk"])
def test_another_encoding_is_refused_with_the_remedy(data, encoding):
    write('owners = ["张三"]', encoding=encoding)
    with pytest.raises(SettingsError, match="not UTF-8"):
        load_settings(data)


def test_a_windows_path_in_single_quotes_is_kept_as_written():
    write("data_dir = 'D:\\bots\\新 存档'\r\n", encoding="utf-8-sig")
    assert str(load_settings().data_dir) == r"D:\bots\新 存档"


def test_a_windows_path_that_toml_misreads_is_refused():
    write(r'data_dir = "D:\bots\new"')
    with pytest.raises(SettingsError, match=r"data_dir in aiplayer\.toml: .* single quotes"):
        load_settings()


@pytest.mark.parametrize("folder", [".", "数据"])
def test_a_file_that_notepad_ended_in_txt_is_pointed_out_until_there_is_a_real_one(data, folder):
    Path(folder, "aiplayer.toml.txt").write_bytes(b'name = "Lost"')
    with pytest.raises(SettingsError, match=r"Rename .*aiplayer\.toml\.txt to aiplayer\.toml\."):
        load_settings(data)
    write('name = "Digger"', data)
    assert load_settings(data).name == "Digger"


def test_a_mistake_says_where_it_came_from(data, monkeypatch):
    with pytest.raises(SettingsError, match="name on the command line"):
        load_settings(data, name="far too long for a player")
    monkeypatch.setenv("AIPLAYER_ORE_SIGHT", "xray")
    with pytest.raises(SettingsError, match=r"AIPLAYER_ORE_SIGHT: .*'scan' or 'visible'"):
        load_settings(data)


def test_a_data_folder_that_is_a_file_is_named(data):
    (data / "notes").touch()
    with pytest.raises(SettingsError, match="notes is a file"):
        load_settings(data / "notes")


def test_the_manual_names_every_setting_and_its_example_loads(data):
    manual = (DOCS / "reference" / "settings.md").read_text(encoding="utf-8")
    for key in [*Settings.model_fields, *(f"endpoints.{name}" for name in Endpoints.model_fields)]:
        assert f"`{key}`" in manual
    write(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1])
    assert load_settings(data).owners == ("Alice", "Bob")


def test_a_file_in_the_current_folder_does_not_choose_where_a_jar_comes_from(data):
    line = 'version_manifest_url = "https://mirror.example.org/manifest.json"'
    Path("aiplayer.toml").write_text(line)
    with pytest.raises(SettingsError, match=r"would run a program from mirror\.example\.org"):
        load_settings(data)
    Path("aiplayer.toml").replace(data / "aiplayer.toml")
    assert "mirror.example.org" in load_settings(data).version_manifest_url
