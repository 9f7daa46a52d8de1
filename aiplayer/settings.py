"""Settings: flags, then the environment, then aiplayer.toml."""

import os
import re
import tomllib
from collections.abc import Awaitable, Callable, Mapping
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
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
from aiplayer.client.auth.source import AccountChoice, find_account
from aiplayer.client.auth.web import http_url
from aiplayer.client.formats import PLAYER_NAME, compile_format
from aiplayer.client.options import Options
from aiplayer.releases import find_version, known_versions
from protocol.connection import Frame
from protocol.versions import Version

FILE_NAME = "aiplayer.toml"
MAX_FILE_BYTES = 64 * 1024
DNS_PORT = 53
DEEPSEEK_URL = "https://api.deepseek.com"

_BACKSLASHES = r"Put text with backslashes in single quotes, as 'D:\bots'."


class SettingsError(Exception):
    """One line that names the setting and never quotes a secret."""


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


def _base_url(url: str) -> str:
    """Services show the whole address in their examples, and that is what gets pasted."""
    return http_url(url).removesuffix("/chat/completions")


def _folder(path: Path) -> Path:
    if re.search(r"[\x00-\x1f]", str(path)):  # what TOML makes of "D:\bots\new"
        raise ValueError(f"it holds a control character. {_BACKSLASHES}")
    return path.expanduser()


def _listed(value: object) -> object:
    """The environment has no lists, so names there are set apart by commas or spaces."""
    return re.findall(r"[^\s,，、;；\[\]\"']+", value) if isinstance(value, str) else value


def _lowered(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _default_data_dir() -> Path:
    return user_data_path("aiplayer", appauthor=False)


PlayerName = Annotated[str, AfterValidator(_player_name)]


class Settings(BaseSettings):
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
    name: PlayerName | None = None
    owners: Annotated[tuple[PlayerName, ...], BeforeValidator(_listed)] = ()
    mc_version: Annotated[str, AfterValidator(_release)] | None = None
    ore_sight: Annotated[Literal["scan", "visible"] | None, BeforeValidator(_lowered)] = None
    scan_radius: int = Field(default=100, ge=8, le=256)
    view_distance: int = Field(default=8, ge=2, le=32)
    runs_mb: float = Field(default=200, gt=0, le=1_000_000)

    whisper_formats: tuple[Annotated[str, AfterValidator(_whisper_format)], ...] = ()
    passphrase: SecretStr | None = None
    login_password: SecretStr | None = None
    allow_transfer: bool = False
    accept_conduct: bool = False
    dns_server: Annotated[Address, PlainValidator(_dns_server)] | None = None

    account: Annotated[AccountChoice, BeforeValidator(_lowered)] = "auto"
    microsoft_client_id: str | None = None
    yggdrasil_url: SecureUrl | None = None
    endpoints: Endpoints = Endpoints()

    # An alias is read from the environment without the prefix.
    deepseek_api_key: SecretStr | None = Field(default=None, alias="deepseek_api_key")
    deepseek_base_url: Annotated[str, AfterValidator(_base_url)] = Field(
        default=DEEPSEEK_URL, alias="deepseek_base_url"
    )
    deepseek_model: str = Field(default="deepseek-flash", alias="deepseek_model")
    model_deadline_s: float = Field(default=20, gt=0, le=600)
    model_calls_per_task: int = Field(default=6, ge=1, le=100)
    model_tokens_per_day: int = Field(default=500_000, ge=0, le=10**12)
    model_advice: bool = True
    model_json_mode: bool = True
    # US dollars for a million tokens. They have changed several times in a year.
    model_price_input: float = Field(default=0.30, ge=0, le=10_000)
    model_price_cached: float = Field(default=0.006, ge=0, le=10_000)
    model_price_output: float = Field(default=1.20, ge=0, le=10_000)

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
        """What must reach no log, record, prompt or chat."""
        kept = self.deepseek_api_key, self.passphrase, self.login_password
        return tuple(filter(None, map(_reveal, kept)))

    def client_options(self, tap: Callable[[Frame], None] | None = None) -> Options:
        return Options(
            view_distance=self.view_distance,
            plugin_formats=self.whisper_formats,
            password=_reveal(self.login_password),
            accept_conduct=self.accept_conduct,
            allow_transfer=self.allow_transfer,
            versions=self.versions,
            tap=tap,
        )

    def account_source(self) -> Callable[[], Awaitable[Account]]:
        return partial(find_account, self.account, self.name, self.data_dir, self.endpoints)


def load_settings(data_dir: Path | None = None, **flags: object) -> Settings:
    """Flags that are None or empty were not given."""
    folder = data_dir or os.environ.get("AIPLAYER_DATA_DIR") or _default_data_dir()
    path, saved = _read_first(Path(FILE_NAME), Path(folder).expanduser() / FILE_NAME)
    given: dict[str, Any] = {
        key: value
        for key, value in {**flags, "data_dir": data_dir}.items()
        if value not in (None, [], ())
    }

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
        where = _origin(key, given, path)
        raise SettingsError(_explain(key, where, problem)) from None


def _read_first(*paths: Path) -> tuple[Path | None, dict[str, Any]]:
    for path in paths:
        try:
            return path, _read(path)
        except FileNotFoundError:
            continue
        except NotADirectoryError:
            raise SettingsError(f"The data folder {path.parent} is a file.") from None
        except OSError as error:
            raise SettingsError(f"Cannot read {path}: {error.strerror}.") from None
    for path in paths:
        if (misnamed := path.with_name(f"{FILE_NAME}.txt")).is_file():  # Notepad's doing
            raise SettingsError(f"Rename {misnamed} to {FILE_NAME}. Windows may hide the .txt.")
    return None, {}


def _read(path: Path) -> dict[str, Any]:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise SettingsError(f"{path} is above 64 KiB, too large for a settings file.")
    try:
        text = path.read_text(encoding="utf-8-sig")
        # Floats stay as written, so that an unquoted `mc_version = 1.20` is not read as 1.2.
        saved = tomllib.loads(text, parse_float=str)
    except UnicodeDecodeError:
        raise SettingsError(
            f"{path} is not UTF-8. Save it again with that encoding (in Notepad, under Save As)."
        ) from None
    except RecursionError:
        raise SettingsError(f"{path} is nested too deeply.") from None
    except ValueError as error:
        hint = f" {_BACKSLASHES}" if "\\" in text else ""
        raise SettingsError(
            f'{path} is not valid TOML: {error}. Write each line as key = "text",'
            f" with English punctuation.{hint}"
        ) from None
    return {key: value for key, value in saved.items() if value != ""}


def _origin(key: str, flags: Mapping[str, object], path: Path | None) -> str:
    variable = key.upper().replace(".", "__")
    if not variable.startswith("DEEPSEEK_"):
        variable = f"AIPLAYER_{variable}"
    if key in flags:
        return "on the command line"
    return f"in the variable {variable}" if os.environ.get(variable) else f"in {path}"


def _explain(key: str, where: str, problem: Mapping[str, Any]) -> str:
    if problem["type"] == "extra_forbidden":
        known = [*Settings.model_fields, *(f"endpoints.{name}" for name in Endpoints.model_fields)]
        hint = "".join(f" Did you mean {near}?" for near in get_close_matches(key, known, n=1))
        return f"Unknown setting {key} {where}.{hint}"
    reason = problem["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    return f"Bad setting {key} {where}: {reason.replace('a valid tuple', 'a list').rstrip('.')}."


def _reveal(secret: SecretStr | None) -> str | None:
    return None if secret is None else secret.get_secret_value()
