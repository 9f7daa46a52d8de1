"""Writes the parts of docs/reference that come from the code: python -m aiplayer.docgen

Each page keeps what was written by hand above its marker.
"""

from pathlib import Path

from aiplayer.docgen import commands, settings, tools

MARKER = "<!-- The rest of this page is written by `python -m aiplayer.docgen`. -->\n"


def pages(reference: Path) -> dict[Path, str]:
    """What each generated page of that folder should hold."""
    parts = {"commands.md": commands, "settings.md": settings, "mcp.md": tools}
    return {
        reference / name: _below_marker(reference / name, part.text())
        for name, part in parts.items()
    }


def write(reference: Path) -> None:
    for path, text in pages(reference).items():
        path.write_text(text, encoding="utf-8", newline="\n")


def _below_marker(path: Path, text: str) -> str:
    by_hand, marker, _ = path.read_text(encoding="utf-8").partition(MARKER)
    if not marker:
        raise ValueError(f"{path} has lost the line {MARKER.strip()}")
    return f"{by_hand}{MARKER}\n{text}"
