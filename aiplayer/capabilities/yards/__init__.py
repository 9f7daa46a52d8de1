"""Laying out a new field, and building a pen."""

from aiplayer.capabilities.yards.jobs import BuildField, BuildPen
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(__name__, jobs=(BuildField, BuildPen))
