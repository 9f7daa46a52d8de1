"""Where each setting comes from. The current folder's file lies over the data folder's."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aiplayer.client.address import Address
from aiplayer.client.auth import store
from aiplayer.client.auth.endpoints import Endpoints
from aiplayer.client.auth.web import host_of
from aiplayer.settings.toml_file import (
    FILE_NAME,
    SettingsError,
    SettingsFile,
    point_out_misnamed,
    read_file,
)

if TYPE_CHECKING:
    from aiplayer.settings import Settings


class SettingsLayers:
    """`values` and `bots` are both files together: key by key, also within a table or a bot."""

    def __init__(self, flags: Mapping[str, Any], default_dir: Path) -> None:
        self._flags = flags
        here = self._here = read_file(Path(FILE_NAME))
        named = flags.get("data_dir") or os.environ.get("AIPLAYER_DATA_DIR")
        written = str(here.get("data_dir") or "").strip()
        usable = written and min(written) >= " "  # the settings refuse a control character
        self._folder = Path(named or (written if usable else default_dir)).expanduser()
        path = self._folder / FILE_NAME
        self._same = here.path is not None and self._folder.resolve() == Path.cwd().resolve()
        home = self._home = SettingsFile() if self._same else read_file(path)
        if not (here.path or home.path):
            point_out_misnamed(Path(FILE_NAME), path)

        self.values = _merged(home.values, here.values)
        self._home_bots = {_name_in(table): table for table in home.bots.values()}
        self.bots = {
            label: self._home_bots.get(_name_in(table), {}) | table
            for label, table in here.bots.items()
        }
        self.bots_file = " or ".join(str(file.path) for file in (here, home) if file.bots)
        if here.bots:
            self.values.pop("name", None)
        elif "name" not in here.values or _name_in(here.values) in self._home_bots:
            self.bots = home.bots

    def origin(self, key: str) -> str:
        file = self._home if self._here.get(key) is None else self._here
        return self._above_files(key) or f"in {file.path}"

    def check_secrets_stay(self, settings: "Settings", usual_model_url: str) -> None:
        """A file that merely lies in the current folder sends none of them off this machine."""
        if self._here.path is None or self._same:
            return
        for key, secret, destination in self._detours(settings, usual_model_url):
            if not (destination.loopback or self._above_files(key)):
                raise SettingsError(
                    f"The setting {key} in {self._here.path} would send {secret} in {self._folder}"
                    f" by way of {destination.host}. If that is meant, put both in one folder."
                )

    def check_jar_source(self, url: str, usual_url: str) -> None:
        """Nor does it choose where a program that is to be run comes from."""
        key = "version_manifest_url"
        if self._same or self._above_files(key) or self._here.get(key) is None:
            return
        if url not in (usual_url, self._home.get(key)) and not host_of(url).loopback:
            raise SettingsError(
                f"The setting {key} in {self._here.path} would run a program from"
                f" {host_of(url).host}. If that is meant, move it to {self._folder / FILE_NAME}."
            )

    def _detours(
        self, settings: "Settings", usual_model_url: str
    ) -> Iterator[tuple[str, str, Address]]:
        """What the current folder changes, the data folder's secret that follows, and where to."""
        name = str(settings.name).casefold()
        own = [table for table in self._here.bots.values() if _name_in(table) == name]
        here = _merged(self._here.values, own[0] if own else {})
        home = _merged(self._home.values, self._home_bots.get(name, {}))

        def is_homes(key: str) -> bool:
            secret = getattr(settings, key)
            value = secret and secret.get_secret_value()
            stored, ours = (str(each.get(key, "")).strip() for each in (home, here))
            return bool(value == stored != ours)

        if "deepseek_base_url" in here and is_homes("deepseek_api_key"):
            usual = host_of(str(home.get("deepseek_base_url", usual_model_url)))
            if (host := host_of(settings.deepseek_base_url)) != usual:
                yield "deepseek_base_url", "the deepseek_api_key", host
        if is_homes("login_password"):
            changed = [key for key in here if here[key] != home.get(key)]
            for server in settings.login_servers if "login_servers" in changed else ():
                yield "login_servers", "the login_password", server
            if settings.dns_server and "dns_server" in changed:
                yield "dns_server", "the login_password", settings.dns_server
        for service, url in settings.endpoints:
            key, usual_url = f"endpoints.{service}", getattr(Endpoints(), service)
            moved = url != usual_url and self._here.get(key) not in (None, self._home.get(key))
            if moved and self._has_login():
                yield key, "the saved login", host_of(url)

    def _has_login(self) -> bool:
        return (self._folder / store.FILE_NAME).exists() or (self._folder / "logins").exists()

    def _above_files(self, key: str) -> str | None:
        variable = key.upper().replace(".", "__")
        if not variable.startswith("DEEPSEEK_"):
            variable = f"AIPLAYER_{variable}"
        if key in self._flags:
            return "on the command line"
        return f"in the variable {variable}" if os.environ.get(variable) else None


def _name_in(table: Mapping[str, Any]) -> str:
    return str(table.get("name")).strip().casefold()


def _merged(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    tables = (key for key in under if isinstance(under[key], dict))
    both = {key: under[key] | over[key] for key in tables if isinstance(over.get(key), dict)}
    return under | over | both
