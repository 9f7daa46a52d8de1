"""What the bot can do: one folder, and one line here, for each capability."""

from importlib import import_module

from aiplayer.jobs.registry import Registry

_FOLDERS = (
    "neighbours",
    "obtain",
    "mining",
    "crafting",
    "cooking",
    "farming",
    "forestry",
    "buckets",
    "stocking",
    "storage",
    "sorting",
    "delivery",
    "open_ended",
    "gear",
    "lighting",
    "building",
    "yards",
    "guarding",
    "hunting",
    "herding",
    "follow",
    "tidying",
    "sleep",
    "survival",
)
REGISTRY = Registry(*(import_module(f"{__name__}.{name}").CAPABILITY for name in _FOLDERS))
