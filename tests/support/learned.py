"""The outside data's `generated` folders, unpacked and learned once for the whole test run."""

import tarfile
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from aiplayer.releases.learning import learn, protocol_of

_ARCHIVES = {"26.2": "26.2.tar.xz", "26.3": "26.3-snapshot-9.tar.xz"}


@cache
def _unpacked(shared, name):
    folder = TemporaryDirectory()
    with tarfile.open(shared / "generated" / _ARCHIVES[name]) as archive:
        archive.extractall(folder.name, filter="data")
    return folder


def generated(shared, name):
    return Path(_unpacked(shared, name).name) / "generated"


@cache
def learned(shared, name):
    return learn(generated(shared, name), name, protocol_of(name)[0])
