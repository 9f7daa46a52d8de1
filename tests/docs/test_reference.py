"""The generated pages are current."""

import shutil

import pytest

from aiplayer import docgen
from tests.support.manuals import DOCS


@pytest.fixture
def docs(tmp_path):
    return shutil.copytree(DOCS, tmp_path / "docs")


def test_no_generated_page_is_stale():
    for path, text in docgen.pages(DOCS).items():
        assert path.is_file() and path.read_text(encoding="utf-8") == text, (
            f"{path.name} is stale: run python -m aiplayer.docgen"
        )


def test_the_generator_keeps_what_is_above_the_marker_and_replaces_the_rest(docs):
    page = docs / "reference" / "settings.md"
    page.write_text(f"# 设置\n{docgen.MARKER}| `old_key` |\n", encoding="utf-8")
    docgen.write(docs)
    text = page.read_text(encoding="utf-8")
    assert text.startswith(f"# 设置\n{docgen.MARKER}") and "old_key" not in text
    assert "| `view_distance` | `8` | 2 to 32 | Chunks asked of the server. |" in text


def test_a_page_without_its_marker_is_not_overwritten(docs):
    page = docs / "reference" / "mcp.md"
    page.write_text("By hand.")
    with pytest.raises(ValueError, match=r"mcp\.md has lost the line"):
        docgen.write(docs)
    assert page.read_text() == "By hand."


def test_a_capabilitys_page_comes_and_goes_with_it(docs):
    folder = docs / "reference" / "capabilities"
    (folder / "gone.md").write_text(docgen.MARKER)
    (folder / "obtain.md").unlink()
    docgen.write(docs)
    assert not (folder / "gone.md").exists() and (folder / "README.md").exists()
    row = "| `make_item` | `obtain` | `item` (required), `count` (1 to 2,304; default `1`) |"
    page = (folder / "obtain.md").read_text(encoding="utf-8")
    assert row in page and "| `obtain` | `get 3 logs`, " in page and "`帮我挖两块金锭`" in page
