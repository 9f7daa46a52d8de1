"""The pinned packages that the data is compiled from, and which of them describes which version."""

import hashlib
import json
import shutil
import subprocess
import tarfile
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

MINECRAFT_DATA = "minecraft-data@3.119.0"
MINECRAFT_PACKETS = "minecraft-packets@1.9.0"

SHA256 = {
    MINECRAFT_DATA: "5cc07ec6ec5e386e48c38c73055e785ab0a1b38694a7e5d9724fa631b2de2c71",
    MINECRAFT_PACKETS: "99684bf54e15b976ac78b025f511be528d7e0c411c820daa0b0821c46d48108c",
    # Releases of net.minestom:data.
    "1.20-rv1": "244dd635b777b2916ffb78a06ab38761826fb8aae37b18df53b7326069c7176a",
    "1.20.4-rv4": "497914de5a366579d9c8445046d82516cb2167171cd7462509b81f6085b5dda3",
    "1.20.5-rv3": "45906f724868254afd7a49acc98cd617588012ab2eb3418831e65d077a1d15fe",
    "1.21-rv4": "013bf09d3c4fce9459911fd0bca1dbdb9193af844bcd37b3767f31a411967474",
    "1.21.3-rv2": "6d6dadb5061f580d6e39265289dac34996a163be2ea9fd763f47943a1db37b79",
    "1.21.4-rv2": "dd3c809c34f4bf9a5ed34671bff1a3cc54afd1ad1f10f2ad18bff9e8de0a9ace",
    "1.21.5-rv2": "ab0a61fd46ba8c3c4d5f1e67b5f8755f2256a03e2b39d7948447e03e7a4e302b",
    "1.21.8-rv1": "1e78d07eb42ac840c4a3f0e000adc2891b069d9aff632869a676fc1fcc6ed0f2",
    "1.21.10-rv3": "0b437f5f23f17fc2ffc53108ccd1b92756da758f0a19dca16b5199fd749fa84e",
    "1.21.11-rv2": "70b54a501435889f2b7553db0c6dee4e00d0651538b839cedddaea1e8db001fb",
    "26.1.2-rv1": "107b0e64ecb852af12de6664416bf478efa4e12efa6afa7cd7781fa8c14a7eb0",
    "26.2-rv3": "b97177d7e028f2c5e71f2f8febd898396c5c702d127c8ecf691549a31eefa9c0",
}


@dataclass(frozen=True)
class PinnedRelease:
    protocol: int
    name: str  # also its name in minecraft-data
    minestom: str  # the nearest release of net.minestom:data
    captured: bool = False  # minecraft-packets has its recipe and tag packets
    listed: bool = True  # minecraft-data has it

    def since(self, name: str) -> bool:
        return self.protocol >= RELEASE[name].protocol


RELEASES = (
    PinnedRelease(758, "1.18.2", "1.20-rv1", captured=True),
    PinnedRelease(759, "1.19", "1.20-rv1", captured=True),
    PinnedRelease(760, "1.19.2", "1.20-rv1", captured=True),
    PinnedRelease(761, "1.19.3", "1.20-rv1", captured=True),
    PinnedRelease(762, "1.19.4", "1.20-rv1", captured=True),
    PinnedRelease(763, "1.20.1", "1.20-rv1", captured=True),
    PinnedRelease(764, "1.20.2", "1.20-rv1"),
    PinnedRelease(765, "1.20.4", "1.20.4-rv4"),
    PinnedRelease(766, "1.20.6", "1.20.5-rv3"),
    PinnedRelease(767, "1.21.1", "1.21-rv4"),
    PinnedRelease(768, "1.21.3", "1.21.3-rv2"),
    PinnedRelease(769, "1.21.4", "1.21.4-rv2"),
    PinnedRelease(770, "1.21.5", "1.21.5-rv2"),
    PinnedRelease(771, "1.21.6", "1.21.8-rv1"),
    PinnedRelease(772, "1.21.8", "1.21.8-rv1"),
    PinnedRelease(773, "1.21.10", "1.21.10-rv3"),
    PinnedRelease(774, "1.21.11", "1.21.11-rv2"),
    PinnedRelease(775, "26.1", "26.1.2-rv1"),
    PinnedRelease(776, "26.2", "26.2-rv3", listed=False),
)
RELEASE = {release.name: release for release in RELEASES}
LAST_LISTED = [release for release in RELEASES if release.listed][-1]

# Minestom has moved its files about between releases.
_MINESTOM_FILES = {
    "blocks": ("blocks.json", "block.json"),
    "items": ("items.json", "item.json"),
    "effects": ("potion_effects.json", "potion_effect.json", "mob_effect.json"),
    "block_tags": ("tags/block_tags.json", "tags/block.json"),
    "item_tags": ("tags/item_tags.json", "tags/item.json"),
    "block_loot": ("loot_tables/block_loot_tables.json",),
    "particle_type": ("particle_type.json",),
    "attribute": ("attribute.json",),
    "entities": ("entities.json", "entity_type.json"),
    "entity_loot": ("loot_tables/entity_loot_tables.json",),
}


class SourceError(Exception):
    """A package could not be fetched, or is not the one that was pinned."""


class Sources:
    """Reads the packages from a cache folder, fetching those that it lacks."""

    def __init__(self, cache: Path, scratch: Path) -> None:
        self._cache = cache
        cache.mkdir(parents=True, exist_ok=True)
        self.minecraft_data = self._unpack(MINECRAFT_DATA, scratch)
        self._packets = self._unpack(MINECRAFT_PACKETS, scratch)
        self._paths = _read(self.minecraft_data / "dataPaths.json")["pc"]

    def prismarine(self, release: PinnedRelease, table: str) -> Any:
        """A table of minecraft-data."""
        return _read(self.minecraft_data / self._paths[release.name][table] / f"{table}.json")

    def packet(self, release: PinnedRelease, name: str) -> Any:
        """The fields of a packet that a vanilla server sent."""
        return _read(self._packets / "pc" / release.name / "from-server" / name / "1.json")

    def minestom(self, release: PinnedRelease, table: str) -> Any:
        """A table of net.minestom:data."""
        artifact = f"-Dartifact=net.minestom:data:{release.minestom}"
        command = ["mvn", "-q", "-B", "dependency:copy", artifact, "-DoutputDirectory=."]
        file = self._cache / f"data-{release.minestom}.jar"
        with zipfile.ZipFile(fetch(file, SHA256[release.minestom], command)) as jar:
            [member] = [
                name
                for name in jar.namelist()
                if name.removeprefix("net/minestom/data/") in _MINESTOM_FILES[table]
            ]
            return _parse(jar.read(member).decode("utf-8"))

    def _unpack(self, package: str, scratch: Path) -> Path:
        file = self._cache / f"{package.replace('@', '-')}.tgz"
        data = f"package/{package.partition('@')[0]}/data"
        with tarfile.open(fetch(file, SHA256[package], ["npm", "pack", package])) as archive:
            wanted = (f"{data}/pc/", f"{data}/dataPaths.json")
            members = (member for member in archive if member.name.startswith(wanted))
            archive.extractall(scratch, members, filter="data")
        return scratch / data


def fetch(file: Path, sha256: str, command: list[str]) -> Path:
    """The file, checked against its digest. If it is absent, the command makes it in its folder."""
    if not file.exists():
        program = shutil.which(command[0])
        if program is None:
            raise SourceError(f"{command[0]} is needed to fetch {file.name}, and is not installed")
        done = subprocess.run([program, *command[1:]], cwd=file.parent, capture_output=True)
        if done.returncode or not file.exists():
            raise SourceError(f"could not fetch {file.name}: `{' '.join(command)}` failed")
    if hashlib.sha256(file.read_bytes()).hexdigest() != sha256:
        raise SourceError(f"{file} does not have the pinned checksum: delete it and run again")
    return file


def _read(path: Path) -> Any:
    return _parse(path.read_text(encoding="utf-8"))


def _parse(text: str) -> Any:
    """JSON with the game's namespace left off every name."""
    return json.loads(text.replace("minecraft:", ""))
