"""The program's names clash neither with a user's nor with each other."""

import ast
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[2]

SCRIPT = """
import asyncio

import aiplayer
import pathfinding, protocol, world


async def main():
    async with aiplayer.practice(give={"oak_log": 1}) as bot:
        result = await bot.order("make 4 sticks")
    print(result.delivered, pathfinding.WHOSE, protocol.WHOSE, world.WHOSE)


asyncio.run(main())
"""


def test_modules_of_the_users_own_beside_their_script_do_not_break_the_api(tmp_path):
    for name in ("world", "protocol", "pathfinding"):
        (tmp_path / f"{name}.py").write_text("WHOSE = 'mine'")
    (tmp_path / "script.py").write_text(SCRIPT)
    ended = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True, timeout=300
    )
    assert ended.stdout == "{'stick': 4} mine mine mine\n", ended.stderr


def test_no_two_classes_of_the_bot_share_a_name():
    """Classes within a class, such as each job's `Progress`, go by their outer name too."""
    places = defaultdict(list)
    for folder in ("aiplayer", "protocol", "world", "pathfinding"):
        for path in (ROOT / folder).rglob("*.py"):
            if not path.is_relative_to(ROOT / "aiplayer" / "sandbox"):
                for name in _classes(ast.parse(path.read_bytes())):
                    places[name].append(path.relative_to(ROOT).as_posix())
    assert "Bot" in places
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}


def _classes(node, outer=""):
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.ClassDef):
            yield outer + child.name
            yield from _classes(child, f"{outer}{child.name}.")
        elif not isinstance(child, ast.expr):
            yield from _classes(child, outer)
