"""Landmarks as entries of the memory, and back."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from aiplayer.memory import kinds
from aiplayer.memory.store import Entry
from aiplayer_world.geometry import Pos
from aiplayer_world.landmarks import Chore, Holding, Landmarks, Mine, Pen, Plot, Remains

Values = dict[tuple[str, str], Any]  # by kind and key

_KINDS = (
    "place",
    "chest",
    "station",
    "bank",
    "haul",
    "mine",
    "plot",
    "pen",
    "shaft",
    "grave",
    "zone",
    "claim",
    "danger",
    "permit",
    "holding",
    "leave",
    "loan",
    "borrowing",
    "build",
    "grant",
    "chore",
)
_OF_ONE_BOT = ("station", "bank", "haul", "borrowing")  # stored with its name
_SIGNED = ("chore", "grave")  # likewise, in a field


def values_of(marks: Landmarks, bot: str) -> Values:
    tables: dict[str, dict[Pos, Any]] = {
        "chest": {pos: held and dict(held) for pos, held in marks.chests.items()},
        "station": {pos: (block, bot) for pos, block in marks.stations.items()},
        "bank": {pos: (dict(goods), bot) for pos, goods in marks.banks.items()},
        "haul": {pos: (dict(goods), bot) for pos, goods in marks.hauls.items()},
        "mine": {
            pos: kinds.StoredMine.model_construct(ore=mine.ore, trail=mine.trail)
            for pos, mine in marks.mines.items()
        },
        "plot": {
            pos: kinds.StoredPlot.model_construct(
                crop=plot.crop, cells=plot.cells, margins=plot.margins, steps=plot.steps
            )
            for pos, plot in marks.plots.items()
        },
        "pen": {
            gate: kinds.StoredPen.model_construct(low=pen.low, high=pen.high, kind=pen.kind)
            for gate, pen in marks.pens.items()
        },
        "holding": {
            low: kinds.StoredHolding.model_construct(
                kind=it.kind, low=low, high=it.high, whose=it.whose
            )
            for low, it in marks.holdings.items()
        },
        "shaft": marks.shafts,
        "grave": {
            pos: kinds.StoredGrave.model_construct(bot=bot, **remains._asdict())
            for pos, remains in marks.graves.items()
        },
        "zone": marks.zones,
        "claim": marks.claims,
        "danger": marks.dangers,
        "permit": marks.permits,
        "build": marks.builds,
    }
    values: Values = {("place", name): pos for name, pos in marks.places.items()}
    values |= {("leave", what): given for what, given in marks.leaves.items()}
    values |= {("loan", owner): given for owner, given in marks.loans.items()}
    values |= {("borrowing", f"{bot} {key}"): (at, bot) for key, at in marks.borrowings.items()}
    for kind, table in tables.items():
        values |= {(kind, "{} {} {}".format(*pos)): value for pos, value in table.items()}
    for (kind, pos), owners in marks.grants.items():
        if owners and pos in tables.get(kind, ()):
            values["grant", "{} {} {} {}".format(kind, *pos)] = owners
    for (kind, pos), chore in marks.chores.items():
        values["chore", "{} {} {} {}".format(kind, *pos)] = _stored_chore(chore, bot)
    return values


def _stored_chore(chore: Chore, bot: str) -> kinds.StoredChore:
    return kinds.StoredChore.model_construct(
        bot=bot, block=chore.block, cells=chore.cells, sapling=chore.sapling, spots=chore.spots
    )


def restore(marks: Landmarks, entries: Iterable[Entry], bot: str) -> None:
    for _, _, kind, key, value in entries:
        whose = value[1] if kind in _OF_ONE_BOT else value.bot if kind in _SIGNED else bot
        if kind in _KINDS and whose == bot:
            with suppress(ValueError):  # a key that was edited by hand
                _table(marks, kind)[_name(kind, key)] = _landmark(kind, value)


def copy_entry(source: Landmarks, target: Landmarks, kind: str, key: str) -> None:
    """One entry, or its absence. In place, as skills and solvers hold on to the tables."""
    name, table = _name(kind, key), _table(source, kind)
    if name in table:
        _table(target, kind)[name] = table[name]
    else:
        _table(target, kind).pop(name, None)


def _table(marks: Landmarks, kind: str) -> dict[Any, Any]:
    table: dict[Any, Any] = getattr(marks, f"{kind}s")
    return table


def _name(kind: str, key: str) -> object:
    """What the entry goes by in its table."""
    if kind in ("grant", "chore"):
        granted, _, place = key.partition(" ")
        return granted, _position(place)
    if kind == "borrowing":
        return key.partition(" ")[2]
    return key if kind in ("place", "leave", "loan") else _position(key)


def _position(key: str) -> Pos:
    x, y, z = map(int, key.split())
    return x, y, z


def _landmark(kind: str, value: Any) -> Any:
    if kind == "mine":
        return Mine(value.ore, value.trail)
    if kind == "plot":
        return Plot(value.crop, value.cells, value.margins, value.steps)
    if kind == "pen":
        return Pen(value.low, value.high, value.kind)
    if kind == "holding":
        return Holding(value.kind, value.low, value.high, value.whose)
    if kind == "grave":
        return Remains(*(getattr(value, name) for name in Remains._fields))
    if kind == "chore":
        return Chore(value.block, value.cells, value.sapling, value.spots)
    return value[0] if kind in _OF_ONE_BOT else value
