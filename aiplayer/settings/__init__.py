"""Settings: flags, then the environment, then the current and the data folder's aiplayer.toml."""

import re
from collections.abc import Awaitable, Callable, Mapping
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
    PrivateAttr,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
)
from pydantic_settings import (
    BaseSettings,
    InitSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from aiplayer.client.accounts import Account
from aiplayer.client.address import Address, parse_address
from aiplayer.client.auth.endpoints import Endpoints, SecureUrl
from aiplayer.client.auth.source import AccountChoice, find_account, find_named_account
from aiplayer.client.auth.web import USE_HTTPS, http_url, in_the_clear
from aiplayer.client.formats import PLAYER_NAME, compile_format
from aiplayer.client.options import Options
from aiplayer.releases import find_version, known_versions
from aiplayer.settings.layers import SettingsLayers
from aiplayer.settings.toml_file import BACKSLASHES
from aiplayer.settings.toml_file import SettingsError as SettingsError
from aiplayer_protocol.connection import Frame
from aiplayer_protocol.versions import Version
from aiplayer_world.landmarks import HOME_RADIUS, WIDEST_ZONE

if TYPE_CHECKING:
    from aiplayer.client.net.lan import LanWorld
    from aiplayer.memory.store import Memory

DNS_PORT = 53
LAN_GROUP = Address("224.0.2.60", 4445)  # where the game announces a world
MANIFEST_URL = "https://piston-meta.mojang.com/mc/game/version_manifest_v2.json"
SHORTEST_SECRET = 4  # masking a shorter one garbles the words around it
DEEPSEEK_URL = "https://api.deepseek.com"
# What a [[bots]] table may set. The rest concerns the server, the data folder or the model.
BOT_KEYS = (
    *("name", "owners", "account", "passphrase", "login_password", "login_servers"),
    *("ore_sight", "scan_radius", "view_distance"),
)


def _player_name(name: str) -> str:
    if not PLAYER_NAME.fullmatch(name):
        raise ValueError(f"{name!r} is not a player name (1 to 16 letters, digits or _)")
    return name


def _release(name: str, info: ValidationInfo) -> str:
    if "data_dir" in info.data:  # otherwise that setting is the one at fault
        find_version(name, info.data["data_dir"])
    return name


def _whisper_format(name: str) -> str:
    compile_format(name)
    return name


def _dns_server(text: object) -> Address:
    address = parse_address(str(text))
    if not address.numeric:
        raise ValueError("it must be an IP address")
    return address if address.port_given else Address(address.host, DNS_PORT)


def _lan_address(text: object) -> Address:
    address = _server(text)
    if not address.numeric or ":" in address.host:
        raise ValueError("it must be an IPv4 address")
    return address if address.port_given else Address(address.host, LAN_GROUP.port)


def _server(text: object) -> Address:
    return text if isinstance(text, Address) else parse_address(str(text))


def _base_url(url: str) -> str:
    """Services show the whole address in their examples, and that is what gets pasted."""
    return http_url(url).removesuffix("/chat/completions")


def _folder(path: Path) -> Path:
    if re.search(r"[\x00-\x1f]", str(path)):  # what TOML makes of "D:\bots\new"
        raise ValueError(f"it holds a control character. {BACKSLASHES}")
    return path.expanduser()


def _listed(value: object) -> object:
    """The environment has no lists, so names there are set apart by commas or spaces."""
    return re.findall(r"[^\s,，、;；\[\]\"']+", value) if isinstance(value, str) else value


def _listed_servers(value: object) -> object:
    """Brackets belong to an IPv6 address."""
    return re.findall(r"[^\s,，、;；]+", value) if isinstance(value, str) else value


def _lowered(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _default_data_dir() -> Path:
    return user_data_path("aiplayer", appauthor=False)


PlayerName = Annotated[str, AfterValidator(_player_name)]


class Settings(BaseSettings):
    """The docstring under each key is what the manual says of it."""

    model_config = SettingsConfigDict(
        env_prefix="AIPLAYER_",
        env_nested_delimiter="__",
        env_ignore_empty=True,
        enable_decoding=False,
        coerce_numbers_to_str=True,
        str_strip_whitespace=True,
        hide_input_in_errors=True,
        protected_namespaces=(),
        frozen=True,
    )

    data_dir: Annotated[Path, AfterValidator(_folder)] = Field(default_factory=_default_data_dir)
    """The folder for the saved login, learned versions, records and memory."""
    name: PlayerName | None = None
    """The bot's name when it has no account. Unset, it is `AIPlayer`."""
    owners: Annotated[tuple[PlayerName, ...], BeforeValidator(_listed)] = ()
    """The players whose whispers are orders."""
    mc_version: Annotated[str, AfterValidator(_release)] | None = None
    """A release, as `1.21.4`. Unset, the server is asked."""
    ore_sight: Annotated[Literal["scan", "visible"] | None, BeforeValidator(_lowered)] = None
    """Whether buried ore is read from chunk data. Unset, it goes by the server's address."""
    scan_radius: int = Field(default=100, ge=8, le=256)
    """How many blocks away it looks for things to gather."""
    home_radius: int = Field(default=HOME_RADIUS, ge=0, le=WIDEST_ZONE)
    """Blocks round `home` in which it does not mine, fell or hunt."""
    tidy: bool = True
    """With nothing to do, replant, cover shafts, clear scaffolding, and go indoors at night."""
    view_distance: int = Field(default=8, ge=2, le=32)
    """Chunks asked of the server."""
    runs_mb: float = Field(default=200, gt=0, le=1_000_000)
    """Megabytes of run records to keep."""

    whisper_formats: tuple[Annotated[str, AfterValidator(_whisper_format)], ...] = ()
    """A chat plugin's whispers to obey: `essentials`, `cmi`, or a pattern."""
    passphrase: SecretStr | None = None
    """A word by which an owner proves who they are."""
    login_password: SecretStr | None = None
    """For a login plugin such as AuthMe."""
    login_servers: Annotated[
        tuple[Annotated[Address, PlainValidator(_server)], ...], BeforeValidator(_listed_servers)
    ] = ()
    """The addresses that may have `login_password`. Unset, the first that asks."""
    allow_transfer: bool = False
    """Follow a server that sends the bot to another address."""
    accept_conduct: bool = False
    """Accept the server's code of conduct."""
    dns_server: Annotated[Address, PlainValidator(_dns_server)] | None = None
    """`IP` or `IP:PORT`, in place of the system's, for looking up game servers."""
    join_gap_s: float = Field(default=5, ge=0, le=600)  # Bukkit's throttle is 4 s
    """Seconds between the logins of several bots."""
    lan_address: Annotated[Address, PlainValidator(_lan_address)] = LAN_GROUP
    """Where to listen for worlds opened to LAN."""
    lan_world: str | None = None
    """A part of the LAN world's name, or its IP address, as for `--lan`."""
    lan_wait_s: float = Field(default=300, ge=0)
    """Seconds to wait for a LAN world at the start."""
    version_manifest_url: SecureUrl = MANIFEST_URL
    """Where a newer release is looked up."""

    account: Annotated[AccountChoice, BeforeValidator(_lowered)] = "auto"
    """`online` is the saved login. `auto` uses it unless `name` is another player's."""
    microsoft_client_id: str | None = None
    """Your own Azure application's id."""
    yggdrasil_url: SecureUrl | None = None
    """A third-party service for `aiplayer login`."""
    endpoints: Endpoints = Endpoints()
    """A table of the services behind a Microsoft account."""

    # An alias is read from the environment without the prefix.
    deepseek_api_key: SecretStr | None = Field(default=None, alias="deepseek_api_key")
    """Turns the model on."""
    deepseek_base_url: Annotated[str, AfterValidator(_base_url)] = Field(
        default=DEEPSEEK_URL, alias="deepseek_base_url"
    )
    """Any service with OpenAI's `/chat/completions`. Changing it turns the model on too."""
    deepseek_model: str = Field(default="deepseek-flash", alias="deepseek_model")
    """The model's name there."""
    model_deadline_s: float = Field(default=20, gt=0, le=600)
    """Seconds for one call, with its retries."""
    model_calls_per_task: int = Field(default=6, ge=1, le=100)
    """Calls for one order, advice included."""
    model_tokens_per_day: int = Field(default=500_000, ge=0, le=10**12)
    """For all bots that share the data folder."""
    model_advice: bool = True
    """Ask for advice when work goes badly."""
    model_json_mode: bool = True
    """Send `response_format: json_object`. Turn it off if the service answers 400."""
    # These prices have changed several times in a year.
    model_price_input: float = Field(default=0.30, ge=0, le=10_000)
    """US dollars for a million input tokens, for the panel's estimate."""
    model_price_cached: float = Field(default=0.006, ge=0, le=10_000)
    """The same for cached input."""
    model_price_output: float = Field(default=1.20, ge=0, le=10_000)
    """The same for output."""

    _roster: tuple["Settings", ...] = PrivateAttr(default=())

    @field_validator("whisper_formats", mode="before")
    @classmethod
    def _split_plugin_names(cls, value: object) -> object:
        """A pattern may hold commas and spaces, so only plain names are split."""
        return [value] if isinstance(value, str) and "(" in value else _listed(value)

    @field_validator("login_password")
    @classmethod
    def _check_password(cls, password: SecretStr | None) -> SecretStr | None:
        Options(password=_reveal(password))
        return password

    @field_validator("deepseek_api_key")
    @classmethod
    def _check_key(cls, key: SecretStr | None) -> SecretStr | None:
        if key is not None and not re.fullmatch("[!-~]+", key.get_secret_value()):
            raise ValueError("a key holds only ASCII characters, and no space")
        return key

    @field_validator("deepseek_base_url")
    @classmethod
    def _keep_key_secret(cls, url: str, info: ValidationInfo) -> str:
        if (info.data.get("deepseek_api_key") or urlsplit(url).username) and in_the_clear(url):
            raise ValueError(f"to be sent a key, {USE_HTTPS}")
        return url

    @property
    def version(self) -> Version | None:
        return find_version(self.mc_version, self.data_dir) if self.mc_version else None

    @property
    def versions(self) -> tuple[Version, ...]:
        """The built-in ones, and those learned into the data folder."""
        return known_versions(self.data_dir)

    @property
    def has_model(self) -> bool:
        """A server of one's own may need no key."""
        ours = self.deepseek_base_url.removesuffix("/v1") != DEEPSEEK_URL
        return ours or self.deepseek_api_key is not None

    @property
    def secrets(self) -> tuple[str, ...]:
        """What must reach no log, record, prompt or chat. That goes for every listed bot's."""
        key = self.deepseek_api_key
        is_placeholder = len(_reveal(key) or "") < SHORTEST_SECRET  # a local service takes "x"
        kept = None if is_placeholder else key, self.passphrase, self.login_password
        others = (secret for bot in self._roster for secret in bot.secrets)
        return tuple(dict.fromkeys((*filter(None, map(_reveal, kept)), *others)))

    @property
    def bots(self) -> tuple["Settings", ...]:
        """The whole settings of each bot that the file lists."""
        return tuple(bot._among(self._roster) for bot in self._roster)

    @property
    def is_listed(self) -> bool:
        return any(bot.name == self.name for bot in self._roster)

    @property
    def mates(self) -> frozenset[str]:
        """The names of the other bots of a listed one, in small letters."""
        others = (bot.name for bot in self._roster if self.is_listed and bot.name != self.name)
        return frozenset(name.casefold() for name in others if name)

    @property
    def login_dir(self) -> Path:
        """Where `aiplayer login` saves. A listed bot has a folder of its own."""
        if self.name and self.is_listed:
            return self.data_dir / "logins" / self.name.casefold()
        return self.data_dir

    def client_options(
        self, tap: Callable[[Frame], None] | None = None, memory: "Memory | None" = None
    ) -> Options:
        """`memory` is the data folder's, if that is open already."""
        from aiplayer.settings.login_servers import LoginServers

        password, servers = _reveal(self.login_password), None
        if password:
            servers = LoginServers(password, self.login_servers, memory or self.data_dir)
        return Options(
            view_distance=self.view_distance,
            plugin_formats=self.whisper_formats,
            passphrase=_reveal(self.passphrase),
            password=password,
            password_servers=servers,
            accept_conduct=self.accept_conduct,
            allow_transfer=self.allow_transfer,
            versions=self.versions,
            tap=tap,
        )

    def world_on_lan(self) -> "LanWorld":
        from aiplayer.client.net.lan import LanWorld

        return LanWorld(self.lan_address, self.lan_world, self.lan_wait_s)

    def account_source(self) -> Callable[[], Awaitable[Account]]:
        if self.name and self.is_listed:
            folders = self.login_dir, self.data_dir
            return partial(find_named_account, self.account, self.name, folders, self.endpoints)
        return partial(find_account, self.account, self.name, self.data_dir, self.endpoints)

    def _among(self, listed: tuple["Settings", ...]) -> "Settings":
        settings = self.model_copy()
        settings._roster = listed
        return settings


def load_settings(data_dir: Path | None = None, **flags: object) -> Settings:
    """Flags that are None or empty were not given. A name picks that bot, if the file lists it."""
    given: dict[str, Any] = {
        key: value
        for key, value in {**flags, "data_dir": data_dir}.items()
        if value not in (None, [], ())
    }
    layers = SettingsLayers(given, _default_data_dir())
    saved, tables, path = layers.values, layers.bots, layers.bots_file
    top = _layered(given, saved, layers.origin)
    listed: dict[str, Settings] = {}  # by the name in small letters
    for label, table in tables.items():
        bot = _listed_bot(given, saved, table, where := f"of {label} in {path}")
        if listed.setdefault(str(bot.name).casefold(), bot) is not bot:
            raise SettingsError(f"Bad setting name {where}: an earlier bot has the same name.")
    for label, bot in zip(tables, listed.values(), strict=True):
        if mate := next((owner for owner in bot.owners if owner.casefold() in listed), None):
            raise SettingsError(
                f"{mate} cannot own {label} in {path}: bots take no orders from each other."
            )
    layers.check_jar_source(top.version_manifest_url, MANIFEST_URL)
    for each in (top, *listed.values()):
        layers.check_secrets_stay(each, DEEPSEEK_URL)
    return listed.get((top.name or "").casefold(), top)._among(tuple(listed.values()))


def _listed_bot(
    given: dict[str, Any], saved: dict[str, Any], table: dict[str, Any], where: str
) -> Settings:
    for key in table:
        if key in Settings.model_fields and key not in BOT_KEYS:
            raise SettingsError(
                f"The setting {key} {where} is for all bots. Move it above the first [[bots]]."
            )
        if key not in BOT_KEYS:
            raise SettingsError(_unknown(key, where))
    if "name" not in table:
        raise SettingsError(f"The setting name {where} is missing.")
    return _layered(given | {"name": table["name"]}, saved | table, lambda _: where)


def _layered(
    given: dict[str, Any], saved: dict[str, Any], origin: Callable[[str], str]
) -> Settings:
    class Layered(Settings):
        @classmethod
        def settings_customise_sources(
            cls,
            settings_cls: type[BaseSettings],
            init_settings: PydanticBaseSettingsSource,
            env_settings: PydanticBaseSettingsSource,
            dotenv_settings: PydanticBaseSettingsSource,
            file_secret_settings: PydanticBaseSettingsSource,
        ) -> tuple[PydanticBaseSettingsSource, ...]:
            return init_settings, env_settings, InitSettingsSource(settings_cls, saved)

    try:
        return Layered(**given)
    except ValidationError as error:
        problem = error.errors()[0]
        key = ".".join(part for part in problem["loc"] if isinstance(part, str))
        raise SettingsError(_explain(key, origin(key), problem)) from None


def _explain(key: str, where: str, problem: Mapping[str, Any]) -> str:
    if problem["type"] == "extra_forbidden":
        return _unknown(key, where)
    reason = problem["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    return f"Bad setting {key} {where}: {reason.replace('a valid tuple', 'a list').rstrip('.')}."


def _unknown(key: str, where: str) -> str:
    known = [*Settings.model_fields, "bots", *(f"endpoints.{n}" for n in Endpoints.model_fields)]
    hint = "".join(f" Did you mean {near}?" for near in get_close_matches(key, known, n=1))
    return f"Unknown setting {key} {where}.{hint}"


def _reveal(secret: SecretStr | None) -> str | None:
    return None if secret is None else secret.get_secret_value()
