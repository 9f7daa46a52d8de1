"""Writes the parts of the manual that come from the code: python -m aiplayer.docgen

A page keeps what was written by hand above its marker. Each capability has a page to itself, and no
other generated page names it, so deleting one leaves the rest current.
"""

import json
from pathlib import Path

from aiplayer.capabilities import REGISTRY
from aiplayer.docgen import capability, commands, settings, tools
from aiplayer.planning.plans import draft_model

MARKER = "<!-- The rest of this page is written by `python -m aiplayer.docgen`. -->\n"


def pages(docs: Path) -> dict[Path, str]:
    """What each generated page should hold."""
    folder = docs / "reference"
    parts = {"commands.md": commands, "settings.md": settings, "mcp.md": tools}
    found = {folder / name: part.text() for name, part in parts.items()}
    for each in REGISTRY:
        if each.jobs:
            found[folder / "capabilities" / f"{each.name}.md"] = capability.text(each)
    return {path: f"{_by_hand(path)}{MARKER}\n{text}" for path, text in found.items()}


def write(docs: Path) -> None:
    current = pages(docs)
    for path in docs.glob("reference/capabilities/*.md"):
        if path not in current and path.read_text(encoding="utf-8").startswith(MARKER):
            path.unlink()
    schema = json.dumps(draft_model(REGISTRY).model_json_schema(), indent=2)
    for path, text in {**current, docs / "schemas" / "plan.json": f"{schema}\n"}.items():
        path.write_text(text, encoding="utf-8", newline="\n")


def _by_hand(path: Path) -> str:
    if not path.exists():
        return ""
    above, marker, _ = path.read_text(encoding="utf-8").partition(MARKER)
    if not marker:
        raise ValueError(f"{path} has lost the line {MARKER.strip()}")
    return above
