"""What 0.1.0 offered still works. The expected values are that release's own answers to the probes.

They are never frozen again. A change that is meant goes into the changelog, and into `CHANGED`.
"""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.released import probes

FROZEN = Path(__file__).parent / "0.1.0"
MISSING = "(missing)"

# Where the answer differs, and what it is now.
CHANGED = {
    # What was required may be left out.
    **{f"aiplayer {name} / argument 0 / required": False for name in ("join", "doctor")},
    "aiplayer versions add / argument 0 / required": False,
    "connect / host / default": "None",
    # A single Chinese character gets a question.
    "床 / intent": "unknown",
    "床 / goals": [],
    # A material with a verb and no amount is "some".
    "挖石头 / goals / count": 8,
    # Junk is a class of items now.
    "put the junk in the chest / intent": "deposit",
    **{f"put the junk in the chest / {field}": MISSING for field in ("problem", "suggestions")},
    # Only a name that is near is offered.
    "差点被苦力怕炸死 / suggestions": [],
    # A correction with no order before it is unknown as it was, but "that" is no longer an item.
    **{f"make that 5 / {field}": MISSING for field in ("problem", "suggestions", "count")},
}


def frozen(name):
    """A capability's tests may hold its share of the answers, which then goes if it does."""
    shares = FROZEN.parents[1].glob(f"capabilities/*/{FROZEN.name}/{name}.jsonl")
    files = (FROZEN / f"{name}.jsonl", *shares)
    return dict(json.loads(line) for file in files for line in file.read_bytes().splitlines())


def losses(then, now, path=()):
    """Where `now` lacks or alters a part of `then`. It may have more fields."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, part in then.items():
            yield from losses(part, now.get(key, MISSING), (*path, key))
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for old, new in zip(then, now, strict=True):
            yield from losses(old, new, path)
    elif then != now:
        yield " / ".join(path), then, now


def assert_kept(name, now):
    lost = [
        f"{path}: was {old!r}, is {new!r}"
        for path, old, new in losses(frozen(name), json.loads(json.dumps(now)))
        if (path, new) not in CHANGED.items()
    ]
    assert not lost, "\n".join(lost)


@pytest.mark.parametrize("probe", probes.PROBES, ids=lambda probe: probe.__name__)
def test_nothing_of_the_release_is_lost(probe, tmp_path):
    with ThreadPoolExecutor(1) as thread:  # this one has the reactor's event loop
        now = thread.submit(probe, tmp_path).result()
    assert_kept(probe.__name__, now)


def test_orders_are_read_as_they_were(tmp_path):
    assert_kept("parsed", probes.parsed(tmp_path, list(frozen("parsed"))))
