"""The compiler's guards, and its reading of loot tables."""

import hashlib
import subprocess
import sys

import pytest

from aiplayer.datagen.loot import compile_drops
from aiplayer.datagen.sources import RELEASES, SourceError, fetch
from aiplayer_protocol.versions import VERSIONS

DIGEST = hashlib.sha256(b"pinned").hexdigest()


def writing(text):
    return [sys.executable, "-c", f"open('package', 'w').write({text!r})"]


def test_it_compiles_the_versions_that_the_codec_speaks():
    assert [(r.protocol, r.name) for r in RELEASES] == [(v.number, v.name) for v in VERSIONS]


def test_a_package_is_fetched_once(tmp_path):
    fetch(tmp_path / "package", DIGEST, writing("pinned"))
    assert fetch(tmp_path / "package", DIGEST, writing("other")).read_bytes() == b"pinned"


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (writing("tampered"), "pinned checksum"),
        ([sys.executable, "-c", "raise SystemExit(1)"], "could not fetch package"),
        (["no-such-client"], "no-such-client is needed"),
    ],
)
def test_a_failed_fetch_names_its_cause(tmp_path, command, message):
    with pytest.raises(SourceError, match=message):
        fetch(tmp_path / "package", DIGEST, command)


def test_a_damaged_cache_is_one_line_and_nothing_is_written(tmp_path):
    (tmp_path / "minecraft-data-3.119.0.tgz").write_bytes(b"half a download")
    command = [sys.executable, "-m", "aiplayer.datagen", "--cache", tmp_path]
    done = subprocess.run([*command, "--out", tmp_path / "out"], capture_output=True, text=True)
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert "checksum" in line
    assert not (tmp_path / "out").exists()


def table(**entry):
    return {"pools": [{"entries": [{"type": "item", "name": "seed", **entry}]}]}


def test_counts_below_one_become_a_chance():
    count = {"function": "set_count", "count": {"type": "uniform", "min": -1, "max": 2}}
    expected = [{"item": "seed", "low": 1, "high": 2, "chance": 0.5}]
    assert compile_drops(table(functions=[count]), {}) == expected


def test_a_drop_names_only_the_properties_that_decide_it():
    ripe = {"condition": "block_state_property", "properties": {"age": "1"}}
    drops = compile_drops(table(conditions=[ripe]), {"age": ["0", "1"], "facing": ["up", "down"]})
    assert drops == [{"item": "seed", "when": {"age": "1"}}]


def test_an_unknown_loot_condition_stops_the_compiler():
    with pytest.raises(ValueError, match="weather_check"):
        compile_drops(table(conditions=[{"condition": "weather_check"}]), {})
