"""`generated` folders as people have them, whole and not, and the store of learned versions."""

import json
import zipfile
from contextlib import contextmanager
from dataclasses import replace
from random import Random

import pytest

from aiplayer.client.net.status import Advertised, choose_version
from aiplayer.releases import LearnedVersion, find_version, game_data, known_versions
from aiplayer.releases.catalogue import file_of, store
from aiplayer.releases.learning import learn, lost_recipes, protocol_of
from aiplayer.releases.report import LearningError
from aiplayer_protocol.errors import UnsupportedVersion
from aiplayer_protocol.versions import VERSIONS, by_name
from tests.support.learned import generated, learned
from tests.support.packets import damage

DATA = "data/minecraft"


@pytest.fixture
def folder(shared):
    return generated(shared, "26.3")


@contextmanager
def altered(paths, change):
    """Rewrites files for a while, or with no `change` takes them away."""
    kept = {path: path.read_bytes() for path in paths}
    assert kept
    try:
        for path, content in kept.items():
            path.write_bytes(change(content)) if change else path.unlink()
        yield
    finally:
        for path, content in kept.items():
            path.write_bytes(content)


def as_windows_saves(content):
    return b"\xef\xbb\xbf" + json.dumps(json.loads(content), indent=1).encode().replace(
        b"\n", b"\r\n"
    )


def test_the_parent_folder_with_windows_line_ends_and_macos_litter_is_the_same(shared, folder):
    litter = folder / DATA / "recipe" / "._stick.json"
    litter.write_bytes(b"\0\5\x16\7")
    with altered(
        [*folder.glob("reports/[pr]*.json"), *folder.rglob("oak_*.json")], as_windows_saves
    ):
        version = learn(folder.parent, "26.3", 777)
    litter.unlink()
    assert version == learned(shared, "26.3")


@pytest.mark.parametrize(
    ("files", "change", "words"),
    [
        ("reports/registries.json", None, "registries.json is missing"),
        ("reports/registries.json", lambda _: b"[]", "registries.json is damaged"),
        ("reports/registries.json", lambda _: b"\xff\xfe{\0", "registries.json is damaged"),
        ("reports/registries.json", lambda _: b"[" * 100_000, "registries.json is damaged"),
        ("reports/blocks.json", lambda text: text[:5000], "blocks.json is damaged"),
        ("reports/blocks.json", lambda _: b"{}", "it needs 'air'"),
        ("reports/minecraft/components/item/stone.json", None, "stone.json is missing"),
        (f"{DATA}/tags/item/poplar_logs.json", None, "poplar_logs.json is missing"),
        (f"{DATA}/recipe/acacia_boat.json", lambda _: b"", "acacia_boat.json is damaged"),
        (f"{DATA}/recipe/w*.json", None, "of the recipes that were expected"),
        (f"{DATA}/tags/block/mineable/pickaxe.json", None, "pickaxe"),
        (f"{DATA}/tags/block/mineable/pickaxe.json", lambda _: b'{"values": []}', "pickaxe"),
        ("reports/packets.json", lambda _: b"{}", "it needs 'play'.*generator again"),
    ],
)
def test_a_partial_or_damaged_folder_is_refused_with_the_cause(folder, files, change, words):
    with altered(folder.glob(files), change), pytest.raises(LearningError, match=words):
        learn(folder, "26.3", 777)


@pytest.mark.parametrize(
    ("real", "claimed", "words"), [("26.2", "26.3", "before 26.3"), ("26.3", "26.2", "after 26.2")]
)
def test_the_folder_of_another_release_is_refused(shared, real, claimed, words):
    with pytest.raises(LearningError, match=words):
        learn(generated(shared, real), claimed, protocol_of(claimed)[0])


def test_a_lone_missing_recipe_is_named(shared, folder):
    with altered([folder / DATA / "recipe/diamond_pickaxe.json"], None):
        assert lost_recipes(learn(folder, "26.3", 777)) == ["diamond_pickaxe"]
    assert lost_recipes(learned(shared, "26.3")) == []


@pytest.mark.parametrize(
    ("name", "protocol", "words"),
    [("26.3", 776, "776 is 26.2's"), ("26.4", 777, "777 is 26.3's"), ("26.3", 0, "above 775")],
)
def test_a_wrong_protocol_number_is_not_laid_to_the_folder(tmp_path, name, protocol, words):
    with pytest.raises(LearningError, match=words):
        learn(tmp_path, name, protocol)


@pytest.mark.parametrize(
    ("name", "words"),
    [("", "no `reports` folder"), ("gone", "does not exist"), ("jar", "is a file")],
)
def test_what_is_no_generated_folder_is_told_how_to_make_one(tmp_path, name, words):
    (tmp_path / "jar").touch()
    with pytest.raises(LearningError, match=f"{words}.*--server --reports"):
        learn(tmp_path / name, "26.3", 777)


def test_a_release_takes_its_known_number_or_a_guess():
    assert [protocol_of(name) for name in ("26.2", "26.3", "26.3.1", "26.4")] == [
        (776, False),
        (777, False),
        (777, False),
        (778, True),
    ]


@pytest.mark.parametrize("name", ["26.1", "1.21.4", "latest", "26.3-snapshot-9", "../26.3", ""])
def test_only_a_later_release_can_be_learned(name):
    with pytest.raises(LearningError, match=r"from 26\.2 on"):
        protocol_of(name)


def test_a_stored_version_comes_back_in_format_1(shared, tmp_path):
    path = store(learned(shared, "26.3"), tmp_path)
    assert known_versions(tmp_path) == (*VERSIONS, learned(shared, "26.3"))
    assert list(path.parent.iterdir()) == [path]
    with zipfile.ZipFile(path) as archive:
        about, report = (json.loads(archive.read(f"{name}.json")) for name in ("about", "report"))
    assert about == {"format": 1, "name": "26.3", "protocol": 777, "replaces_built_in": False}
    tables = "registries packets blocks components block_tags item_tags recipes loot generated"
    assert list(report) == tables.split()
    assert " ".join(report["recipes"][0]) == "kind result count ingredients width height ticks"


def test_learning_a_built_in_version_sets_that_aside_but_an_upgrade_supersedes(shared, tmp_path):
    version = learned(shared, "26.2")
    store(version, tmp_path)
    assert game_data(find_version("26.2", tmp_path)) is game_data(version)
    store(replace(version, replaces_built_in=False), tmp_path)  # as learned before it was built in
    assert find_version("26.2", tmp_path) is by_name("26.2")


@pytest.mark.parametrize(
    "spoil", [lambda file: file[:999], lambda file: file[:5000] + bytes(9) + file[5009:]]
)
def test_a_damaged_store_costs_that_version_alone(shared, tmp_path, spoil):
    path = store(learned(shared, "26.3"), tmp_path)
    path.write_bytes(spoil(path.read_bytes()))
    assert known_versions(tmp_path) == VERSIONS
    with pytest.raises(UnsupportedVersion, match=r"26\.3\.zip is damaged"):
        find_version("26.3", tmp_path)


def test_a_store_damaged_anywhere_is_either_whole_or_passed_over(tmp_path):
    version, rng = LearnedVersion.of("26.3", 777, b"{}", False), Random(1)
    path = store(version, tmp_path)
    whole = path.read_bytes()
    for _ in range(500):
        path.write_bytes(damage(whole, rng))
        assert known_versions(tmp_path) in (VERSIONS, (*VERSIONS, version))


def test_a_hotfix_replaces_its_release_under_both_names(tmp_path):
    for name in ("26.3.1", "26.3"):
        store(LearnedVersion.of(name, 777, b"{}", False), tmp_path)
    assert [find_version(name, tmp_path).name for name in ("26.3", "26.3.1")] == ["26.3.1"] * 2


def test_a_guessed_number_does_not_hide_the_release_that_has_it(tmp_path):
    for name in ("26.3.1", "26.4"):
        store(LearnedVersion.of(name, 778, b"{}", False), tmp_path)
    known = known_versions(tmp_path)
    for name, number in (("26.3.1", 778), ("26.4", 779), ("26.4", 778)):
        chosen = choose_version(Advertised(name=name, protocol=number), known).version
        assert (chosen.name, chosen.number) == (name, number)


def test_a_newer_format_is_left_alone(tmp_path):
    path = file_of("26.3", tmp_path)
    path.parent.mkdir()
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("about.json", '{"format": 2}')
    with pytest.raises(UnsupportedVersion, match="from a newer aiplayer"):
        find_version("26.3", tmp_path)
