"""Finding a Java that can run a release: the launcher's own, or one that the user installed."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from aiplayer.releases.report import LearningError

_ANSWER_S = 20
_STORE_APP = "Packages/Microsoft.4297127D64EC6_8wekyb3d8bbwe/LocalCache/Local/runtime"
# Below a folder of runtimes: Mojang's launcher on Windows and Linux, on macOS, and others.
_LAYOUTS = (
    "*/*/*/bin",
    "*/*/*/jre.bundle/Contents/Home/bin",
    "*/bin",
    "*/jre.bundle/Contents/Home/bin",
)
_VERSION = re.compile(r'version "(?:1\.)?(\d{1,3})')  # Java 8 calls itself 1.8


def find_java(major: int) -> Path:
    """The first of at least that version. It runs each to ask, so this blocks."""
    too_old = []
    for java in dict.fromkeys(candidates(sys.platform, os.environ, Path.home())):
        found = _major_version(java)
        if found and found >= major:
            return java
        if found:
            too_old.append(found)
    seen = f"the newest here is Java {max(too_old)}" if too_old else "none was found"
    raise LearningError(
        f"It needs Java {major} or later, and {seen}. Start that release once in the Minecraft"
        " launcher on this computer, which fetches its Java, or install one."
    )


def candidates(platform: str, environment: Mapping[str, str], home: Path) -> Iterator[Path]:
    program = "java.exe" if platform == "win32" else "java"
    for folder in _runtime_folders(platform, environment, home):
        for layout in _LAYOUTS:
            yield from sorted(folder.glob(f"{layout}/{program}"))
    # Each entry by itself, as an old Java often comes first. None is the current folder.
    folders = [Path(entry) for entry in environment.get("PATH", "").split(os.pathsep)]
    for folder in (Path(environment.get("JAVA_HOME", ""), "bin"), *folders):
        if folder.is_absolute() and shutil.which(folder / program):
            yield (folder / program).resolve()


def _runtime_folders(platform: str, environment: Mapping[str, str], home: Path) -> list[Path]:
    if platform == "win32":
        places = (
            ("LOCALAPPDATA", _STORE_APP),
            ("PROGRAMFILES(X86)", "Minecraft Launcher/runtime"),
            ("APPDATA", ".minecraft/runtime"),
            ("APPDATA", "PrismLauncher/java"),
        )
        return [Path(environment[root], rest) for root, rest in places if environment.get(root)]
    if platform == "darwin":
        support = home / "Library/Application Support"
        return [support / "minecraft/runtime", support / "PrismLauncher/java"]
    return [
        home / ".minecraft/runtime",
        home / ".var/app/com.mojang.Minecraft/.minecraft/runtime",
        home / ".local/share/PrismLauncher/java",
    ]


def _major_version(java: Path) -> int | None:
    try:
        said = subprocess.run(
            [java, "-version"], stdin=subprocess.DEVNULL, capture_output=True, timeout=_ANSWER_S
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    found = _VERSION.search((said.stderr + said.stdout).decode(errors="replace"))
    return int(found[1]) if found else None
