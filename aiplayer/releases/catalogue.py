"""Learned versions beside the built-in ones, and the folder in which they are kept."""

import io
import json
import zipfile
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from aiplayer.files import replace_file
from aiplayer.releases.advice import how_to_learn, later_release
from aiplayer_protocol.errors import UnsupportedVersion
from aiplayer_protocol.features import Features
from aiplayer_protocol.versions import VERSIONS, Schema, Version, by_name

if TYPE_CHECKING:
    from aiplayer.releases.report import ReleaseReport
    from aiplayer_world.gamedata import GameData

FOLDER = "versions"
FORMAT = 1
MAX_REPORT_BYTES = 32 << 20

# What a zip file with wrong bytes in it may raise.
ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, KeyError, ValueError, RuntimeError)


@dataclass(frozen=True, slots=True)
class LearnedVersion(Version):
    """Only the game's own facts are stored, so that our later mends reach this version too."""

    report: bytes = field(repr=False)  # a Report, as JSON
    replaces_built_in: bool = False

    @classmethod
    def of(cls, name: str, number: int, report: bytes, replaces: bool) -> "LearnedVersion":
        release = ".".join(name.split(".")[:2])  # a hotfix answers to its release's name too
        return cls(name, number, (release, name), Features.of(number), report, replaces)

    @property
    def base(self) -> Version:
        """The built-in version on top of which it is learned."""
        return [version for version in VERSIONS if version.number < self.number][-1]

    def schema(self) -> Schema:
        from aiplayer.releases.packets import learn_schema

        return learn_schema(self.base, self.number, _parsed(self.report))


@cache
def game_data(version: Version) -> "GameData":
    """The blocks, items and recipes of a version, whether built in or learned."""
    from aiplayer_world.gamedata import load

    if not isinstance(version, LearnedVersion):
        return load(version.number)
    from aiplayer.releases.game import learn_game

    base = load(version.base.number)
    return learn_game(base, version.name, version.number, _parsed(version.report))


def known_versions(data_dir: Path) -> tuple[Version, ...]:
    """Oldest first. Once a learned release is built in, the built-in one serves."""
    known = {_place(version): version for version in VERSIONS}
    built_in = {release for version in VERSIONS for release in version.releases}
    for learned in stored(data_dir).values():
        if isinstance(learned, LearnedVersion) and (
            learned.replaces_built_in or built_in.isdisjoint(learned.releases)
        ):
            known[_place(learned)] = learned
    return tuple(known[key] for key in sorted(known))


def find_version(name: str, data_dir: Path) -> Version:
    """UnsupportedVersion says why there is none, and how to learn it."""
    try:
        return by_name(name, known_versions(data_dir))
    except UnsupportedVersion as error:
        if isinstance(fault := stored(data_dir).get(name), UnsupportedVersion):
            raise fault from None
        if release := later_release(name):
            raise UnsupportedVersion(f"{error}. {how_to_learn(release)}") from None
        raise


def stored(data_dir: Path) -> dict[str, LearnedVersion | UnsupportedVersion]:
    """By name, each stored version, or why it cannot be used. One bad file stops nothing else."""
    paths = {path.stem: path for path in (data_dir / FOLDER).glob("[0-9]*.zip")}
    return {name: _read(paths[name]) for name in sorted(paths)}


def file_of(name: str, data_dir: Path) -> Path:
    return data_dir / FOLDER / f"{name}.zip"


def store(version: LearnedVersion, data_dir: Path) -> Path:
    about = {
        "format": FORMAT,
        "name": version.name,
        "protocol": version.number,
        "replaces_built_in": version.replaces_built_in,
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("about.json", json.dumps(about))
        archive.writestr("report.json", version.report)
    path = file_of(version.name, data_dir)
    path.parent.mkdir(parents=True, exist_ok=True)
    replace_file(path, packed.getvalue())
    return path


def _place(version: Version) -> tuple[int | str, ...]:
    """The number alone would not do: a guessed one may be the same as another release's."""
    return version.number, *version.name.split(".")[:2]


def _read(path: Path) -> LearnedVersion | UnsupportedVersion:
    try:
        packed = io.BytesIO(path.read_bytes())
    except OSError as error:
        return UnsupportedVersion(f"cannot read {path}: {error.strerror}")
    with suppress(*ZIP_DAMAGE), zipfile.ZipFile(packed) as archive:
        match json.loads(member(archive, "about.json")):
            case {"format": int(newer)} if newer > FORMAT:
                return UnsupportedVersion(
                    f"{path} has format {newer}, from a newer aiplayer: upgrade to use it"
                )
            case {"name": str(name), "protocol": int(number), "replaces_built_in": bool(replaces)}:
                return LearnedVersion.of(name, number, member(archive, "report.json"), replaces)
    return UnsupportedVersion(
        f"{path} is damaged: learn {path.stem} again with `aiplayer versions add`"
    )


def member(archive: zipfile.ZipFile, name: str) -> bytes:
    if archive.getinfo(name).file_size > MAX_REPORT_BYTES:
        raise ValueError(f"{name} is too large")
    return archive.read(name)


@cache
def _parsed(report: bytes) -> "ReleaseReport":
    from aiplayer.releases.report import ReleaseReport

    return ReleaseReport.model_validate_json(report)
