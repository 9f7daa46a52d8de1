"""All that the bot can say: the agent's own texts, and each capability's."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from aiplayer.jobs.registry import Registry
from aiplayer.jobs.texts import Phrases, read_texts

TABLES = ("replies", "reasons", "stages", "facts")
_OWN = ("orders", "goods", "land", "hazards", "access", "model", "reasons", "standing", "talk")


@cache
def catalogue(registry: Registry) -> dict[str, Phrases]:
    tables: dict[str, Phrases] = defaultdict(dict)
    for texts in _files(registry):
        for table in TABLES:
            phrases = texts.get(table, {})
            if twice := phrases.keys() & tables[table].keys():
                raise ValueError(f"two files have words for {table}.{min(twice)}")
            tables[table] |= phrases
    return tables


def load_catalogue(registry: Registry) -> Iterator[None]:
    """In two ticks."""
    for name in _OWN:
        read_texts(__package__, name)
    yield
    catalogue(registry)
    yield


def _files(registry: Registry) -> list[dict[str, Phrases]]:
    return [*(read_texts(__package__, name) for name in _OWN), *(each.texts for each in registry)]
