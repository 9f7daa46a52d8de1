"""A search for a class of the bot finds one. The sandbox is another program, with its own names."""

import ast
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_no_two_classes_of_the_bot_have_one_name():
    files = defaultdict(list)
    for package in ("aiplayer", "protocol", "world", "pathfinding"):
        for path in (ROOT / package).rglob("*.py"):
            if not path.is_relative_to(ROOT / "aiplayer" / "sandbox"):
                for node in ast.parse(path.read_text(encoding="utf-8")).body:
                    if isinstance(node, ast.ClassDef):
                        files[node.name].append(path.name)
    assert files["Job"] == ["job.py"]
    assert {name: found for name, found in files.items() if len(found) > 1} == {}
