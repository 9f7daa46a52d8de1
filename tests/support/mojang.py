"""Mojang's version manifest on loopback, with a stand-in for a server jar and for Java.

The jar writes out the outside data's `generated` folder of 26.3, and a worldgen file beside it.
"""

import io
import json
import sys
import zipfile
from contextlib import asynccontextmanager
from functools import cache
from hashlib import sha1

from twisted.web.resource import Resource
from twisted.web.server import Site

from tests.support.learned import generated
from tests.support.loopback import listening

WORLDGEN = {
    "feature/red_shrub": {
        "type": "minecraft:simple_block",
        "to_place": {"type": "minecraft:simple", "state": "minecraft:red_shrub"},
    },
    # The game generates none, so no list of ours can have it.
    "material_rule/overworld/bands": {
        "type": "minecraft:block",
        "result_state": {"id": "minecraft:lime_concrete_slab"},
    },
}
_JAVA = """#!{python} -I
import io, sys, zipfile
if sys.argv[1:] == ["-version"]:
    print('openjdk version "{version}" 2026-01-20', file=sys.stderr)
    sys.exit()
assert sys.argv[1:] == [
    "-DbundlerMainClass=net.minecraft.data.Main", "-jar", "server.jar", "--server", "--reports"
]
{work}
"""
_UNPACK = 'zipfile.ZipFile(io.BytesIO(zipfile.ZipFile("server.jar").read("out.zip"))).extractall()'


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


@cache
def jar_members(shared):
    root = generated(shared, "26.3")
    files = {f.relative_to(root.parent).as_posix(): f.read_bytes() for f in root.rglob("*.json")}
    for name, content in WORLDGEN.items():
        files[f"generated/data/minecraft/worldgen/{name}.json"] = json.dumps(content)
    return {"out.zip": zipped(files), "version.json": '{"id": "26.3", "protocol_version": 777}'}


def install_java(folder, version="25.0.2", work=_UNPACK):
    """A script that answers as Java does. It does not run on Windows."""
    folder.mkdir(parents=True, exist_ok=True)
    java = folder / "java"
    java.write_text(_JAVA.format(python=sys.executable, version=version, work=work))
    java.chmod(0o755)
    return java


def launcher_java(home, **options):
    """Where the game's launcher keeps it. Gives an environment that has no other Java."""
    linux = ".minecraft/runtime/java-runtime-epsilon/linux/java-runtime-epsilon/bin"
    mac = (
        "Library/Application Support/minecraft/runtime/java-runtime-epsilon/mac-os"
        "/java-runtime-epsilon/jre.bundle/Contents/Home/bin"
    )
    install_java(home / (mac if sys.platform == "darwin" else linux), **options)
    return {"HOME": str(home), "PATH": "", "JAVA_HOME": ""}


class Mojang(Resource):
    """`files` maps a path to its bytes, to a status, or to a URL that it has moved to."""

    isLeaf = True

    def __init__(self):
        super().__init__()
        self.url, self.files, self.paths = None, {}, []

    @property
    def manifest_url(self):
        return f"{self.url}/mc/game/version_manifest_v2.json"

    @property
    def environment(self):
        return {"AIPLAYER_VERSION_MANIFEST_URL": self.manifest_url}

    def publish(self, jar, **stated):
        server = {"sha1": sha1(jar).hexdigest(), "size": len(jar), "url": f"{self.url}/server.jar"}
        about = {
            "id": "26.3",
            "downloads": {"server": server | stated},
            "javaVersion": {"component": "java-runtime-epsilon", "majorVersion": 25},
        }
        page = json.dumps(about).encode()
        entry = {"type": "release", "url": f"{self.url}/26.3.json", "sha1": sha1(page).hexdigest()}
        manifest = {
            "latest": {"release": "26.3", "snapshot": "26.4-snapshot-8"},
            "versions": [
                {"id": "26.4-snapshot-8", "type": "snapshot", "url": f"{self.url}/no.json"},
                {"id": "26.3", **entry},
            ],
        }
        self.files = {
            "/mc/game/version_manifest_v2.json": json.dumps(manifest).encode(),
            "/26.3.json": page,
            "/server.jar": jar,
        }

    def render(self, request):
        self.paths.append(path := request.path.decode())
        found = self.files.get(path, 404)
        if isinstance(found, str):
            request.redirect(found.encode())
        elif isinstance(found, int):
            request.setResponseCode(found)
        return found if isinstance(found, bytes) else b""


@asynccontextmanager
async def mojang(jar):
    service = Mojang()
    async with listening(Site(service, timeout=None)) as address:
        service.url = f"http://{address}"
        service.publish(jar)
        yield service
