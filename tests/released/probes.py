"""Asks whichever `aiplayer` can be imported what it offers, as a user or a client would.

Run on an export of a release, this writes what the tests beside it expect:

    PYTHONPATH=EXPORT python tests/released/probes.py EXPORT tests/released/0.1.0
"""

import asyncio
import dataclasses
import inspect
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import zipfile
from contextlib import chdir, closing, contextmanager
from pathlib import Path
from unittest.mock import patch

from mcp import Client, StdioServerParameters
from typer.testing import CliRunner

import aiplayer
from aiplayer.cli.main import app
from aiplayer.settings import load_settings

STORED = Path(__file__).parents[1] / "fixtures" / "data-0.1.0"
PROGRAM = [sys.executable, "-m", "aiplayer"]

# Every key of the release's docs/settings.md, with a value that is not its default.
SETTINGS = {
    **{"name": "Digger", "owners": ["Alice", "Bob"], "mc_version": "1.21.4", "runs_mb": 7},
    **{"ore_sight": "visible", "scan_radius": 256, "view_distance": 2, "join_gap_s": 600},
    **{"whisper_formats": ["essentials", "cmi"], "passphrase": "swordfish", "account": "offline"},
    **{"login_password": "hunter2", "allow_transfer": True, "accept_conduct": True},
    **{"dns_server": "127.0.0.1:5353", "microsoft_client_id": "abc", "data_dir": "elsewhere"},
    **{"yggdrasil_url": "http://localhost:1/y", "deepseek_base_url": "http://localhost:1/v1"},
    **{"deepseek_api_key": "sk-made-up", "deepseek_model": "other", "model_deadline_s": 3},
    **{"model_calls_per_task": 2, "model_tokens_per_day": 9, "model_advice": False},
    **{"model_json_mode": False, "model_price_input": 1, "model_price_cached": 0.5},
    "model_price_output": 2,
    **{
        f"endpoints.{service}": f"http://localhost:1/{service}"
        for service in ("microsoft", "xbox_user", "xbox_xsts", "minecraft", "session")
    },
}
BOT = {"name": "Woody", "owners": ["Carol"], "account": "offline", "passphrase": "tunafish"}
BOT |= {"login_password": "hunter3", "ore_sight": "scan", "scan_radius": 8, "view_distance": 32}

# Fields whose own keys are data, or were never documented.
_OPAQUE = {"inventory", "inventory_change", "delivered", "consumes", "fuel", "returns", "value"}

# Work is only begun: `stop` follows each call. The jobs that take no arguments are called too.
TOOL_CALLS = {
    **{name: {"item": "stick", "count": 4} for name in ("make_item", "craft_inventory")},
    **{name: {"item": "oak_log", "count": 1} for name in ("take_from_owner", "deposit_chest")},
    "gather_tree": {"item": "oak_log", "count": 20},
    "gather_stone": {"item": "cobblestone", "count": 3},
    "craft_station": {"item": "wooden_pickaxe", "count": 1},
    "smelt": {"item": "charcoal", "count": 1},
    "fill_water": {"item": "water_bucket", "count": 1},
    "withdraw_chest": {"item": "coal", "count": 1},
    "place_block": {"item": "oak_log"},
    "move_near": {"at": [40, None, 40]},
    "attack": {"mob": "zombie", "count": 1},
    "build": {"size": 5},
}


def shape(value):
    """The types in some JSON, with the members of each list merged."""
    if isinstance(value, dict):
        return {key: "opaque" if key in _OPAQUE else shape(part) for key, part in value.items()}
    if isinstance(value, list):
        merged = {}
        for member in map(shape, value):
            if not isinstance(member, dict):
                return "list"
            merged |= {key: kind for key, kind in member.items() if kind or key not in merged}
        return [merged] if merged else "list"
    if value is None:
        return None
    return "bool" if isinstance(value, bool) else "text" if isinstance(value, str) else "number"


def commands(_folder):
    """Each command's arguments and flags, as its `--help` lists them."""
    found, waiting = {}, [()]
    for path in waiting:
        text = CliRunner().invoke(app, [*path, "--help"]).stdout
        found[" ".join(("aiplayer", *path))] = flags = {}
        for heading, section in re.findall(r"^(\w+):\n((?:  .*\n)+)", text, re.MULTILINE):
            for position, entry in enumerate(re.split(r"\n(?=  \S)", section)):
                words = entry.strip().split("  ")[0].replace(",", " ").split()
                default = re.search(r"\[default:\s+([^];]+)", entry)
                if heading == "Commands":
                    waiting.append((*path, words[0]))
                elif heading == "Arguments":
                    flags[f"argument {position}"] = {"required": "required]" in entry}
                for flag in (word for word in words if word.startswith("-")):
                    flags[flag] = {
                        "default": default and default[1],
                        "takes a value": not words[-1].startswith("-"),
                        **dict.fromkeys(words[-1].split("|") if "|" in words[-1] else (), True),
                    }
    return found


def settings(folder):
    def read(loaded, keys):
        values = {}
        for key in keys:
            value = loaded
            for part in key.split("."):
                value = getattr(value, part)
            if key == "dns_server" and value:
                value = value.host, value.port
            values[key] = value.get_secret_value() if hasattr(value, "get_secret_value") else value
        return json.loads(json.dumps(values, default=str))

    def toml(values):
        return "".join(f"{key} = {json.dumps(value)}\n" for key, value in values.items())

    variables = {
        ("" if key.startswith("deepseek") else "AIPLAYER_") + key.upper().replace(".", "__"): (
            ",".join(value) if isinstance(value, list) else str(value)
        )
        for key, value in SETTINGS.items()
    }
    with chdir(folder), patch.dict(os.environ):
        os.environ.pop("AIPLAYER_DATA_DIR", None)
        found = {"defaults": read(load_settings(Path("empty")), SETTINGS)}
        with patch.dict(os.environ, variables):
            found["environment"] = read(load_settings(), SETTINGS)
        Path("aiplayer.toml").write_text(toml(SETTINGS))
        found["file"] = read(load_settings(), SETTINGS)
        Path("aiplayer.toml").write_text(f"[[bots]]\n{toml(BOT)}")
        found["bots"] = read(load_settings(Path("empty"), name=BOT["name"]), BOT)
    return found


def api(_folder):
    def parameters(function):
        return {
            "awaited": inspect.iscoroutinefunction(function),
            **{
                name: {
                    "position": None if each.kind is each.KEYWORD_ONLY else position,
                    "default": "required" if each.default is each.empty else repr(each.default),
                }
                for position, (name, each) in enumerate(
                    inspect.signature(function).parameters.items()
                )
            },
        }

    def describe(thing):
        if not inspect.isclass(thing):
            return parameters(thing)
        members = {
            name: parameters(member) if inspect.isfunction(member) else True
            for name, member in vars(thing).items()
            if not name.startswith("_")
        }
        if dataclasses.is_dataclass(thing):
            members |= {field.name: True for field in dataclasses.fields(thing)}
        return members | {"is an Error": issubclass(thing, aiplayer.Error)}

    return {name: describe(getattr(aiplayer, name)) for name in aiplayer.__all__}


def answers(folder):
    """The commands that need no world, on the data folder that the release wrote."""
    shutil.copytree(STORED / "runs", folder / "runs")
    with closing(sqlite3.connect(folder / "memory.sqlite3")) as database:
        database.executescript((STORED / "memory.sql").read_text(encoding="utf-8"))
    (folder / "de_de.json").write_text('{"block.minecraft.torch": "Fackel"}')
    found = {}
    for line in (
        "plan stick 4 --json",
        "plan milk_bucket --have bucket:1 --json",
        "plan cake --have milk_bucket:3 --have egg:1 --have sugar:2 --have wheat:3 --json",
        "plan #logs 2 --have oak_log:1 --mc-version 1.20.1 --json",
        "plan 铁镐 --json",
        "plan white_wool --have shears:1 --json",
        "plan bedrock --json",
        "plan no_such_item",
        "plan stick 2305",
        "versions --json",
        "languages add de_de.json --json",
        "languages --json",
        "runs --json",
        "runs last --json",
        "ask last how long",
        "report last --out report.zip",
        "memory --json",
        "memory list place --json",
        "memory forget 1",
        "memory set 999 1",
        "evaluate",
    ):
        with chdir(folder):
            result = CliRunner().invoke(app, [*line.split(), "--data-dir", str(folder)])
        found[line] = {"status": result.exit_code}
        if "--json" in line:
            found[line]["json"] = shape(json.loads(result.stdout))
    with zipfile.ZipFile(folder / "report.zip") as packed:
        found["report.zip"] = dict.fromkeys(packed.namelist(), True)
    schema = _run(folder, [sys.executable, "-m", "aiplayer.planning.plans"])
    found["plan schema"] = dict.fromkeys(json.loads(schema.stdout)["properties"], True)
    return found


def play(folder):
    """The commands that play, and the files that they leave."""

    def result(*words, **environment):
        ended = _run(folder, [*PROGRAM, *words, "--json", "--data-dir", "."], **environment)
        printed = json.loads(ended.stdout)
        return {
            "status": ended.returncode,
            "outcome": printed.get("outcome"),
            "json": shape(printed),
        }

    found = {"demo": result("demo", "make 4 sticks", "--give", "oak_log:1")}
    (run,) = (folder / "runs").iterdir()
    found["run"] = {path.name: shape(json.loads(path.read_bytes())) for path in run.glob("*.json")}
    events = map(json.loads, (run / "events.jsonl").read_bytes().splitlines())
    found["events"] = {event["kind"]: shape(event) for event in events}
    found["logs"] = {path.name: True for path in (folder / "logs").iterdir()}
    with _sandbox(folder) as address:
        found["join"] = result("join", address, "--name", "Helper", "--do", "status")
        found["doctor"] = result("doctor", address)
    # The parser reads this case, so the model's address is never called.
    found["evaluate"] = result("evaluate", "stop", DEEPSEEK_BASE_URL="http://127.0.0.1:1")
    return found


def mcp(folder):
    async def session():
        words = "-m", "aiplayer", "demo", "--mcp", "--give", "oak_log:9", "--data-dir", "."
        server = StdioServerParameters(
            command=sys.executable, args=[*words], cwd=folder, env=dict(os.environ)
        )
        async with Client(server) as client:

            async def call(name, **arguments):
                result = await client.call_tool(name, arguments)
                return {"error": result.is_error, "json": shape(result.structured_content)}

            tools = (await client.list_tools()).tools
            results = {
                "order": await call("order", text="make 4 sticks", wait=600),
                "status": await call("status"),
                "status of a task": await call("status", task=1, wait=1),
                "snapshot": await call("snapshot"),
                "plan": await call("plan", item="stick", count=4),
                "ask": await call("ask", question="how long?", task=1),
                "refusal": await call("make_item", item="command_block"),
                "map": (await client.call_tool("map", {"view": "cut"})).content[0].mime_type,
                "stop": await call("stop"),
            }
            bare = (tool for tool in tools if [*tool.input_schema["properties"]] == ["wait"])
            for name, arguments in (TOOL_CALLS | {tool.name: {} for tool in bare}).items():
                begun = await client.call_tool(name, arguments | {"wait": 0})
                results[name] = {"refused": begun.structured_content["outcome"] == "refused"}
                await call("stop")
            schemas = {f"{tool.name} takes": _parameters(tool.input_schema) for tool in tools}
            return schemas | results

    return asyncio.run(session())


def _parameters(schema):
    def plain(part):
        if isinstance(part, list):
            return [plain(each) for each in part]
        if not isinstance(part, dict):
            return part
        kept = {key: plain(each) for key, each in part.items() if key != "description"}
        return kept | (
            {"enum": dict.fromkeys(map(str, part["enum"]), True)} if "enum" in part else {}
        )

    return {"required": sorted(schema.get("required", ())), **plain(schema["properties"])}


def parsed(folder, orders):
    words = "parse", "--json", "--data-dir", str(folder)
    lines = CliRunner().invoke(app, words, input="\n".join(orders)).stdout.splitlines()
    return dict(zip(orders, map(json.loads, lines), strict=True))


def _run(folder, words, **environment):
    return subprocess.run(
        words, cwd=folder, env=os.environ | environment, capture_output=True, timeout=300
    )


@contextmanager
def _sandbox(folder):
    words = [*PROGRAM, "sandbox", "--port", "0", "--seed", "7", "--data-dir", "."]
    with subprocess.Popen(words, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.kill()


PROBES = commands, settings, api, answers, play, mcp


def _orders_of(export):
    """Every example on the two pages about orders, and every tenth of the tested phrasings."""
    pages = (export / "docs" / name for name in ("orders.md", "whispers.md"))
    text = "".join(page.read_text(encoding="utf-8") for page in pages)
    examples = [
        example
        for example in re.findall(r"`([^`\n]+)`", text)
        if not re.search(r"[A-Z]{3}|\[|/|--|…|\.(tsv|toml|json)", example)
    ]
    rows = (export / "tests/planning/phrasings.tsv").read_text(encoding="utf-8").splitlines()
    return list(dict.fromkeys([*examples, *(row.split("\t")[0] for row in rows[2::10])]))


def _freeze(export, out):
    assert Path(aiplayer.__file__).is_relative_to(export), "put the export on PYTHONPATH"
    out.mkdir(exist_ok=True)

    def write(name, probe, *arguments):
        with tempfile.TemporaryDirectory() as folder:
            found = probe(Path(folder), *arguments)
        lines = (json.dumps(pair, ensure_ascii=False) + "\n" for pair in found.items())
        (out / f"{name}.jsonl").write_text("".join(lines), encoding="utf-8")

    for probe in PROBES:
        write(probe.__name__, probe)
    write("parsed", parsed, _orders_of(export))


if __name__ == "__main__":
    _freeze(*(Path(word).resolve() for word in sys.argv[1:]))
