"""Fetching a release: each stage's faults, on a loopback manifest."""

import os
import sys
from pathlib import Path

import pytest
from twisted.internet.defer import CancelledError

from aiplayer.bridge import cancel_tasks, from_asyncio
from aiplayer.releases.download import Unreachable
from aiplayer.releases.fetching import fetch_release
from aiplayer.releases.java import candidates, find_java
from aiplayer.releases.report import LearningError
from tests.support.loopback import refusing
from tests.support.mojang import install_java, launcher_java, mojang, zipped
from tests.support.processes import until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Java's stand-in is a script")
JAR = zipped({"out.zip": zipped({"generated/reports/blocks.json": "{}"})})
MANIFEST = "/mc/game/version_manifest_v2.json"


@pytest.fixture
def with_java(tmp_path, monkeypatch):
    def install(**options):
        for name, value in launcher_java(tmp_path / "home", **options).items():
            monkeypatch.setenv(name, value)

    install()
    return install


@pytest.fixture
def fetch(tmp_path, with_java):
    """Whatever a test makes of it, nothing but a lock is left in the data folder."""
    folder = tmp_path / "data"
    yield lambda url, name="26.3": from_asyncio(fetch_release(name, None, url, folder))
    assert [path.name for path in folder.iterdir()] == ["locks"]


@pytest.mark.parametrize(
    ("path", "answer", "words"),
    [
        (MANIFEST, 404, "HTTP 404"),
        (MANIFEST, b"<html>Log in to the Wi-Fi</html>", "is not a version manifest"),
        (MANIFEST, b" " * (9 << 20), "more than"),
        (MANIFEST, b'\xef\xbb\xbf{"versions": []}\r\n', "lists no release 26.3"),
        ("/26.3.json", b"{}", "SHA-1"),
        ("/server.jar", JAR[:-1] + b"!", "SHA-1"),
        ("/server.jar", JAR[:-1], "SHA-1"),
        ("/server.jar", JAR + b"!", "more than"),
        ("/server.jar", "ftp://127.0.0.1/server.jar", "https://"),
    ],
    ids=lambda value: str(value)[:20],
)
async def test_a_wrong_answer_is_named_and_nothing_is_run(fetch, with_java, path, answer, words):
    with_java(work="raise SystemExit('It was run')")
    async with mojang(JAR) as service:
        service.files[path] = answer
        with pytest.raises(LearningError, match=words):
            await fetch(service.manifest_url)


async def test_a_jar_above_the_limit_is_not_asked_for(fetch):
    async with mojang(JAR) as service:
        service.publish(JAR, size=1 << 30)
        with pytest.raises(LearningError, match="limit of 256 MiB"):
            await fetch(service.manifest_url)
    assert "/server.jar" not in service.paths


async def test_a_service_that_is_down_may_be_tried_again(fetch):
    async with refusing() as address:
        with pytest.raises(Unreachable, match="Check your network"):
            await fetch(f"http://{address}/")


async def test_an_old_java_is_named_before_the_download(fetch, with_java):
    with_java(version="1.8.0_451")
    async with mojang(JAR) as service:
        with pytest.raises(LearningError, match="Java 25 or later, and the newest here is Java 8"):
            await fetch(service.manifest_url)
    assert "/server.jar" not in service.paths


async def test_a_mirror_may_redirect_and_an_incomplete_folder_is_refused(fetch):
    async with mojang(JAR) as service:
        service.files |= {"/server.jar": f"{service.url}/moved.jar", "/moved.jar": JAR}
        with pytest.raises(LearningError, match=r"registries\.json is missing"):
            await fetch(service.manifest_url)


async def test_a_generator_that_fails_is_quoted(fetch, with_java):
    with_java(work=r"raise SystemExit('java.lang.OutOfMemoryError: heap\n\tat a.b(C.java:1)')")
    async with mojang(JAR) as service:
        with pytest.raises(LearningError, match=r"status 1: java\.lang\.OutOfMemoryError: heap\.$"):
            await fetch(service.manifest_url)


async def test_cancelling_ends_the_generator(fetch, with_java, tmp_path):
    mark = tmp_path / "pid"
    with_java(work=f"import os, time; os.symlink(str(os.getpid()), {str(mark)!r}); time.sleep(60)")
    async with mojang(JAR) as service:
        fetching = fetch(service.manifest_url)
        await until(mark.is_symlink)
        fetching.cancel()
        with pytest.raises(CancelledError):
            await fetching
        await cancel_tasks()
    assert not Path(f"/proc/{mark.readlink()}").exists()


def test_an_old_java_first_on_the_path_hides_no_new_one(tmp_path, with_java, monkeypatch):
    with_java(version="21.0.7")
    old, new = install_java(tmp_path / "a", "17"), install_java(tmp_path / "b", "26-ea")
    monkeypatch.setenv("PATH", f"{old.parent}{os.pathsep}{new.parent}")
    assert find_java(25) == new.resolve()


def test_a_java_in_the_current_folder_is_not_run(tmp_path, monkeypatch):
    monkeypatch.chdir(install_java(tmp_path / "bin").parent)
    assert list(candidates("linux", {"PATH": f".{os.pathsep}"}, tmp_path)) == []


@pytest.mark.parametrize(
    ("platform", "path"),
    [
        (
            "win32",
            "Local/Packages/Microsoft.4297127D64EC6_8wekyb3d8bbwe/LocalCache/Local/runtime"
            "/java-runtime-epsilon/windows-x64/java-runtime-epsilon/bin/java.exe",
        ),
        (
            "win32",
            "x86/Minecraft Launcher/runtime/java-runtime-epsilon/windows-x64"
            "/java-runtime-epsilon/bin/java.exe",
        ),
        (
            "darwin",
            "Library/Application Support/minecraft/runtime/java-runtime-epsilon/mac-os-arm64"
            "/java-runtime-epsilon/jre.bundle/Contents/Home/bin/java",
        ),
        ("linux", ".minecraft/runtime/java-runtime-epsilon/linux/java-runtime-epsilon/bin/java"),
    ],
)
def test_the_launchers_own_java_is_found(tmp_path, platform, path):
    (tmp_path / path).parent.mkdir(parents=True)
    (tmp_path / path).touch()
    roots = {"LOCALAPPDATA": str(tmp_path / "Local"), "PROGRAMFILES(X86)": str(tmp_path / "x86")}
    assert list(candidates(platform, roots, tmp_path)) == [tmp_path / path]
