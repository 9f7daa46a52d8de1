"""Positions and velocities from the server, checked so that physics can trust them."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from aiplayer_protocol.errors import ProtocolError
from aiplayer_protocol.features import Features
from aiplayer_world.geometry import Vec

_WORLD_LIMIT = 3.2e7
_TOP_SPEED = 10.0  # blocks a tick; a server takes any faster move for cheating
_STEPS_PER_BLOCK = 8000


def sane(value: float) -> float:
    if not (math.isfinite(value) and abs(value) <= _WORLD_LIMIT):
        raise ProtocolError(f"{value} is not a coordinate or an angle")
    return value


def teleported(old: Vec, fields: Mapping[str, Any], relative: int) -> Vec:
    """The packet's x, y and z, each added to the old value if its bit is set."""
    x, y, z = (
        sane(fields[axis] + (old[n] if relative >> n & 1 else 0)) for n, axis in enumerate("xyz")
    )
    return x, y, z


def capped(velocity: Vec) -> Vec:
    x, y, z = (max(-_TOP_SPEED, min(_TOP_SPEED, sane(part))) for part in velocity)
    return x, y, z


def read_velocity(sent: Mapping[str, float], features: Features) -> Vec:
    scale = 1 if features.packed_velocity else _STEPS_PER_BLOCK
    return capped((sent["x"] / scale, sent["y"] / scale, sent["z"] / scale))


def as_float32(number: float) -> float:
    """As an angle is in a packet."""
    return float(np.float32(number))
