"""What the pages point at is there, and the two READMEs agree."""

import re
from importlib.util import find_spec
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from tests.support.manuals import DOCS, examples

ROOT = DOCS.parent
README, CHINESE = ROOT / "README.md", DOCS / "README.zh-CN.md"
PAGES = [README, *sorted(DOCS.rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def blocks(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def spans(page):
    return [span for block in blocks(page) for span in block.children or ()]


def links(page):
    """Each link or image inside the project, as a path and an anchor."""
    found = []
    for span in spans(page):
        target = span.attrs.get("href") or span.attrs.get("src")
        if target and "://" not in target:
            name, _, anchor = unquote(target).partition("#")
            found.append(((page.parent / name).resolve() if name else page, anchor))
    return found


def anchors(page):
    """As GitHub makes them."""
    parts = blocks(page)
    titles = [parts[at + 1].content for at, part in enumerate(parts) if part.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def broken_links(page):
    return [
        (path.name, anchor)
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]


@each_page
def test_no_link_or_anchor_is_broken(page):
    assert broken_links(page) == []


def test_a_broken_link_is_found_in_prose_and_in_a_table(tmp_path):
    page = tmp_path / "a.md"
    page.write_text(
        "# The guard's `report`\n[a](#the-guards-report) [b](a.md#guard) `[c](code.md)`\n\n"
        "| x |\n|---|\n| ![d](gone.png) |\n"
    )
    assert broken_links(page) == [("a.md", "guard"), ("gone.png", "")]


def test_every_page_can_be_reached_from_the_readme():
    reached = [README]
    for page in reached:
        for path, _ in links(page):
            linked = sorted(path.glob("*.md")) if path.is_dir() else [path]
            reached += [each for each in linked if each in PAGES and each not in reached]
    assert set(reached) == set(PAGES)


@each_page
def test_the_files_and_modules_that_a_page_names_exist(page):
    """But for a capability's: any of those may be deleted."""
    text = page.read_text(encoding="utf-8")
    paths = re.findall(r"`((?:aiplayer|protocol|world|pathfinding|tests|docs)/[\w./-]*)`", text)
    modules = re.findall(r"python -m ((?:aiplayer|tests)(?:\.[a-z_]+)+)\b(?!\.[A-Z])", text)
    missing = [path for path in paths if "capabilities/" not in path and not (ROOT / path).exists()]
    assert missing + [module for module in modules if not find_spec(module)] == []


def test_the_pages_that_the_source_names_exist():
    named = {
        path
        for folder in ("aiplayer", "tests/bench")
        for source in (ROOT / folder).rglob("*.py")
        for path in re.findall(r"\bdocs/[\w/-]+\.md", source.read_text(encoding="utf-8"))
    }
    assert named and [path for path in named if not (ROOT / path).exists()] == []


def test_the_chinese_readme_has_the_english_ones_shape_commands_figures_and_links():
    def content(page):
        prose = " ".join(span.content for span in spans(page) if span.type == "text")
        targets = {(path.name.replace(".zh-CN", ""), anchor) for path, anchor in links(page)}
        figures = sorted(re.findall(r"\d+(?:\.\d+)*", prose))
        return [block.type for block in blocks(page)], examples(page), figures, targets

    assert content(CHINESE) == content(README)
