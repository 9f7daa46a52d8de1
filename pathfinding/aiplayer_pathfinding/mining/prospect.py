"""Choosing where to work next. Trees, stone and ore all go through the same ranking."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aiplayer_pathfinding.astar.search import Incremental
from aiplayer_pathfinding.astar.survey import detour, survey
from aiplayer_pathfinding.blacklist import Act
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import SOLID
from aiplayer_pathfinding.mining.deposits import deposit_of
from aiplayer_pathfinding.mining.mineable import DOUBTED, HOME, STALKS, is_root, objection_to
from aiplayer_pathfinding.mining.next_block import LOW_LOGS
from aiplayer_pathfinding.mining.tour import (
    digging_between,
    rest_of_tour,
    shafts_to,
    veins_of,
    ways_between,
)
from aiplayer_pathfinding.mining.trees import tree_at
from aiplayer_pathfinding.protection.hazards import BORDER
from aiplayer_pathfinding.sites.stands import eye_at, lies_deep, work_goal
from aiplayer_world.digging import BETWEEN_DIGS
from aiplayer_world.geometry import Face, Pos, beside
from aiplayer_world.search import Mask, Positions, find_blocks

_MOST_CANDIDATES = 160
_MOST_BURIED = 100
_LIKELIEST = 24  # options among veins
_CHOICE = 3  # times the ore that is wanted; with less in range, the scan widens
_MOST_EXAMINED = 4_000
_MOST_WEIGHED, _MOST_CHECKED = 24, 4
_EXAMINED_PER_TICK = 300
_EXAMINED_PER_GRID = 25  # building a section's grid takes about as long as examining so many
_VEIN_SPAN = 3  # blocks of one kind this near each other are worked in one visit
_NEXT_VEIN, _NEXT_TREE = 120, 12  # ticks, for each block that a site falls short by
_AMPLE = 6  # blocks; no site is expected to give more
_SURFACE_RADII = (8, 20, 48)
_KEPT = 120  # ticks, for a block that had better stay: a stair's floor, the ground by a player
_ROOT = 300  # ticks, for the foot of a cane
_AFLOAT = 4  # times a dig, that it takes a swimmer longer
_RUNNERS_UP = 2
NO_TREE = "not a tree"
TAKEN = "another bot"
_GOOD_ENOUGH = 200  # ticks; no wider scan could save much on a site this near


class Access(StrEnum):
    IN_REACH = "in reach"
    EXPOSED = "exposed"
    BURIED = "buried"


@dataclass(frozen=True, slots=True)
class Site:
    """A tree or a vein, the block of it to start with, and where the walk to it ends."""

    target: Pos
    blocks: frozenset[Pos]
    access: Access
    entry: Pos
    ticks: float


class _Option(NamedTuple):
    target: Pos
    blocks: frozenset[Pos]
    handicap: float  # ticks
    exposed: bool


class SiteVerdict(NamedTuple):
    """What was thought of one tree or vein, for the record."""

    target: Pos
    access: str  # an Access, or "rejected"
    ticks: int | None
    reason: str


@dataclass(slots=True)
class Prospect:
    site: Site | None = None
    radius: int = 0
    found: int = 0
    rejected: Counter[str] = field(default_factory=Counter)  # blocks, by reason
    verdicts: list[SiteVerdict] = field(
        default_factory=list
    )  # the best few, and each reason's first
    doubted: list[Pos] = field(default_factory=list)  # rejected as built, though they may not be

    def reject(self, pos: Pos, reason: str, count: int = 1) -> None:
        if reason == DOUBTED:
            self.doubted.append(pos)
            reason = "built"
        if reason not in self.rejected:
            self.verdicts.append(SiteVerdict(pos, "rejected", None, reason))
        self.rejected[reason] += count

    def __str__(self) -> str:
        site = self.site
        chosen = site and f"{site.target}, {site.access}, via {site.entry}, {site.ticks:.0f} ticks"
        return f"{self.found} within {self.radius}, rejected {dict(self.rejected)}, chose {chosen}"


def _is_exposed(grid: Grid, pos: Pos) -> bool:
    return any(not grid.flags(beside(pos, face)) & SOLID for face in Face)


def prospect(
    grid: Grid,
    feet: Pos,
    blocks: Collection[str],
    wanted: int,
    radius: int,
    known: Collection[Pos] | None = None,
    states: NDArray[np.bool_] | None = None,
    taken: Callable[[Pos], bool] = lambda _: False,
) -> Incremental[Prospect]:
    """The cheapest site for `wanted` of these blocks.

    With `known`, only those places count; with `states`, only those states of the blocks.
    What is `taken` is left to another bot.
    """
    deposit = deposit_of(blocks)
    mask = grid.data.blocks.mask(blocks) if states is None else states
    steps = (deposit.first_radius,) if deposit else _SURFACE_RADII
    result = Prospect()
    for reach in (*(step for step in steps if step < radius), radius):
        yield  # each part of the work begins with a whole tick's share
        result = Prospect(radius=reach)
        if known is None:
            keep = partial(_sift, grid, result, not set(blocks) <= set(STALKS))
            eye = eye_at(feet)
            found = yield from find_blocks(grid.terrain, mask, eye, reach, _MOST_EXAMINED, keep)
        else:
            found = _among(grid, known, mask, feet, reach)
        result.found = len(found)
        if deposit:
            options = yield from _veins(grid, feet, found, wanted, taken, result)
        else:
            groups = yield from _candidates(grid, feet, found, taken, result)
            options = _by_yield(grid, groups, wanted) if groups else []
        if options:
            yield
            result.site, *others = yield from _cheapest(grid, feet, options, bool(deposit))
            result.verdicts[:0] = [
                SiteVerdict(site.target, site.access.value, round(site.ticks), reason)
                for site, reason in [(result.site, "chosen"), *((s, "dearer") for s in others)]
            ]
            # Ore costs so much to dig to that nearer is nearly always better; a walk is cheap.
            plenty = len(found) == _MOST_EXAMINED or reach >= _SURFACE_RADII[-1]
            near = result.site.ticks < _GOOD_ENOUGH + 4 * reach
            if len(found) > _CHOICE * (wanted - 1) if deposit else plenty or near:
                break
    return result


def _sift(grid: Grid, result: Prospect, spares_homes: bool, places: Positions) -> Mask:
    """Or the ground of a home, or the land beyond the border, would fill the list."""
    kept = np.ones(len(places), np.bool_)
    sieves = {BORDER: grid.protection.hazards.inside}
    if spares_homes and grid.protection.homes():
        sieves[HOME] = grid.protection.away_from_home
    for reason, sieve in sieves.items():
        if (lost := kept & ~sieve(places)).any():
            x, y, z = places[lost.argmax()].tolist()
            result.reject((x, y, z), reason, int(lost.sum()))
            kept &= ~lost
    return kept


def _among(
    grid: Grid, known: Collection[Pos], mask: NDArray[np.bool_], feet: Pos, reach: int
) -> NDArray[np.int64]:
    places = [pos for pos in sorted(known) if mask[grid.terrain.get(*pos)]]
    found = np.array(places, np.int64).reshape(-1, 3)
    return found.compress(np.linalg.norm(found - feet, axis=1) <= reach, axis=0)


def _candidates(
    grid: Grid, feet: Pos, found: NDArray[np.int64], taken: Callable[[Pos], bool], result: Prospect
) -> Incremental[dict[Pos, frozenset[Pos] | None]]:
    """The likeliest blocks that may be broken, each with its tree if it is a log."""
    offset = np.abs(found - feet)
    order = np.argsort(3 * offset[:, 1] + offset[:, 0] + offset[:, 2], kind="stable")
    logs = grid.data.block_tags["logs"]
    trees: dict[Pos, tuple[frozenset[Pos], bool | None]] = {}
    chosen: dict[Pos, frozenset[Pos] | None] = {}
    spent = 0
    for x, y, z in found[order].tolist():
        pos, tree = (x, y, z), None
        spent += 1
        if spent >= _EXAMINED_PER_TICK:
            spent = 0
            yield
        # Past the nearest, only a face in the open air can be worth the longer way.
        if len(chosen) >= _MOST_BURIED and not _is_exposed(grid, pos):
            continue
        is_log = grid.terrain.name(pos) in logs
        if is_log and grid.terrain.name((x, y - 2, z)) in logs:
            continue  # a trunk is begun at its foot
        work = grid.work
        reason = TAKEN if taken(pos) else objection_to(grid, pos)
        spent += (grid.work - work) * _EXAMINED_PER_GRID
        if is_log and reason in (None, "built"):
            if pos not in trees:
                judged = tree_at(grid, pos)
                trees.update(dict.fromkeys(judged[0], judged))
                spent += 3 * len(judged[0])
            tree, grown = trees[pos]
            if not (grown or pos in grid.timber):
                reason = NO_TREE if grown is False else reason or DOUBTED
        if reason:
            result.reject(pos, reason)
        else:
            chosen[pos] = tree
            if len(chosen) >= (_MOST_CANDIDATES // 4 if tree else _MOST_CANDIDATES):
                break
    return chosen


def _veins(
    grid: Grid,
    feet: Pos,
    found: Positions,
    wanted: float,
    taken: Callable[[Pos], bool],
    result: Prospect,
) -> Incremental[list[_Option]]:
    """The likeliest veins, each handicapped by the cost of the rest of the tour from there."""
    if not len(found):
        return []
    ways = digging_between(grid, np.array([feet]), found)[0]
    veins = yield from veins_of(found[ways.argsort(kind="stable")])
    yield
    heads = np.array([vein[0] for vein in veins], np.int64)
    sizes = np.array([len(vein) for vein in veins], np.float32)
    shafts = yield from shafts_to(grid, heads)
    rests = rest_of_tour(ways_between(grid, heads, heads, shafts), sizes, wanted)
    totals = ways_between(grid, np.array([feet]), heads, shafts)[0] + rests
    options: list[_Option] = []
    spent = _EXAMINED_PER_TICK
    for i in totals.argsort(kind="stable").tolist():
        vein = veins[i]
        # Past the likeliest, only a face in the open air can be worth the longer way.
        faces = [pos for pos in vein[:_MOST_WEIGHED] if _is_exposed(grid, pos)]
        spent += min(len(vein), _MOST_WEIGHED) // 2
        for ends in (vein if len(options) < _LIKELIEST else (), faces):
            for pos in ends:
                if spent >= _EXAMINED_PER_TICK:
                    spent = 0
                    yield
                work = grid.work
                reason = TAKEN if taken(pos) else objection_to(grid, pos)
                spent += 1 + (grid.work - work) * _EXAMINED_PER_GRID
                if reason is None:
                    if not options or options[-1].target != pos:
                        options.append(_Option(pos, frozenset(vein), rests[i], pos in faces))
                    break
                if ends is vein:
                    result.reject(pos, reason)
        if len(options) >= _MOST_BURIED:
            break
    return options


def _by_yield(grid: Grid, groups: dict[Pos, frozenset[Pos] | None], wanted: float) -> list[_Option]:
    """Each candidate, handicapped by what its site falls short of."""
    places = list(groups)
    targets = np.array(places, np.int64)
    together = np.abs(targets[:, None] - targets).max(axis=2) <= _VEIN_SPAN
    yields = [
        sum(0 <= log[1] - pos[1] < LOW_LOGS for log in tree) if tree else int(near.sum())
        for (pos, tree), near in zip(groups.items(), together, strict=True)
    ]
    shortfall = np.maximum(min(wanted, _AMPLE) - np.array(yields, np.float32), 0)
    is_tree = np.array([tree is not None for tree in groups.values()])
    handicaps = (shortfall * np.where(is_tree, _NEXT_TREE, _NEXT_VEIN)).astype(np.float32)
    handicaps[[pos in grid.kept for pos in places]] += _KEPT
    handicaps[[is_root(grid, pos) for pos in places]] += _ROOT
    for i, pos in enumerate(places):
        if lies_deep(grid, pos):
            digging = grid.dig_cost(grid.terrain.name(pos)) - BETWEEN_DIGS
            handicaps[i] += _AFLOAT * digging * min(wanted, _AMPLE)
    return [
        _Option(
            pos,
            tree or frozenset(places[j] for j in np.flatnonzero(near)),
            handicap,
            bool(tree) or _is_exposed(grid, pos),
        )
        for (pos, tree), near, handicap in zip(groups.items(), together, handicaps, strict=True)
    ]


def _cheapest(grid: Grid, feet: Pos, options: list[_Option], ore: bool) -> Incremental[list[Site]]:
    """The cheapest site, and then the next best that were priced."""
    targets = np.array([option.target for option in options], np.int64)
    exposed = np.array([option.exposed for option in options])
    handicaps = np.array([option.handicap for option in options], np.float32)
    handicaps -= handicaps.min()
    quote = yield from survey(grid, feet, targets, exposed, handicaps)
    checked: set[int] = set()
    while ore and len(checked) < min(_MOST_CHECKED, len(options) - 1):
        if (best := int(quote.ticks.argmin())) in checked:
            break
        checked.add(best)
        x, y, z = quote.entries[best].tolist()
        quoted = float(quote.ticks[best] - handicaps[best])
        quote.ticks[best] += yield from detour(grid, (x, y, z), options[best].target, quoted)

    sites: list[Site] = []
    for i in quote.ticks.argsort(kind="stable").tolist():
        target, vein, _, _ = options[i]
        if any(target in site.blocks for site in sites):
            continue
        if work_goal(grid, target, Act.DIG).reached(feet):
            access = Access.IN_REACH
        else:
            access = Access.EXPOSED if exposed[i] else Access.BURIED
        x, y, z = quote.entries[i].tolist()
        sites.append(Site(target, vein, access, (x, y, z), float(quote.ticks[i] - handicaps[i])))
        if len(sites) > _RUNNERS_UP:
            break
    return sites
