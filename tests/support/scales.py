"""How much memory and disk a bot takes, apart from the sandbox that shares its process."""

import gc
import sys
from pathlib import Path
from types import FrameType, FunctionType, ModuleType
from typing import NamedTuple

import numpy as np
from loguru import logger
from twisted.internet.task import Clock

from aiplayer.bridge import install_reactor
from aiplayer.runners.lockstep_session import LockstepSession
from aiplayer.sandbox.link import Link, Pipe

# A kept failure's traceback leads through frames to everything, and the others to the far side.
_ENDS = (type, ModuleType, FrameType, Link, Pipe, Clock, LockstepSession)
_STATUS = Path("/proc/self/status")


class Weights(NamedTuple):
    """In megabytes."""

    bot: float
    sandbox: float
    process: float
    disk: dict[str, float]

    def __str__(self):
        disk = ", ".join(f"{name} {size:.1f}" for name, size in self.disk.items())
        objects = f"bot {self.bot:.1f}, sandbox {self.sandbox:.1f}"
        return f"MB of objects: {objects}; process RSS {self.process:.0f}; on disk: {disk}"


def weights(mind, sandbox, data_dir):
    process = _resident_mb()
    seen = {id(install_reactor()), id(logger)}
    _reach(sandbox.level.data, seen)
    patterns = {"runs": "runs/**/*", "logs": "logs/**/*", "databases": "*.sqlite*"}
    disk = {
        name: sum(path.stat().st_size for path in data_dir.glob(pattern) if path.is_file()) / 1e6
        for name, pattern in patterns.items()
    }
    return Weights(_reach(mind, seen), _reach(sandbox, seen), process, disk)


def _reach(root, seen):
    """The size of all that `root` leads to and that is not yet `seen`, short of code."""
    size, left = 0, [root]
    while left:
        each = left.pop()
        if id(each) in seen or isinstance(each, _ENDS):
            continue
        seen.add(id(each))
        size += sys.getsizeof(each)
        left += _held_by(each)
    return size / 1e6


def _held_by(holder):
    if isinstance(holder, FunctionType):
        return holder.__closure__ or ()
    # The collector does not see from a view to the array that has its bytes.
    return [holder.base] if isinstance(holder, np.ndarray) else gc.get_referents(holder)


def _resident_mb():
    if not _STATUS.exists():  # only Linux tells
        return float("nan")
    return int(_STATUS.read_text(encoding="utf-8").split("VmRSS:")[1].split()[0]) * 1024 / 1e6
