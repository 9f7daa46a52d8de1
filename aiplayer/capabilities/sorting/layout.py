"""Deciding what belongs in which chest.

Labels choose first. Each other chest is then for the class of item that it holds most of, and the
classes that are left over take an empty chest, or share one. An item is parted only if no chest
has room for all of it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from aiplayer.capabilities.storage.hauls import by_key
from aiplayer.capabilities.storage.item_classes import shelf_of
from aiplayer.capabilities.storage.labels import Claim, Label
from aiplayer.planning.class_names import ItemClass
from aiplayer_pathfinding.astar.search import Incremental
from aiplayer_world.gamedata import GameData
from aiplayer_world.inventory import Stack

_ITEMS_A_TICK = 60
_MOST_TRIES = 16  # it nearly always takes two
# Classes that go together where they have to share.
_NEIGHBOURS: tuple[set[ItemClass], ...] = (
    {"tools", "weapons", "armour"},
    {"rock", "soil"},
    {"food", "crops", "plants"},
    {"drops", "brewing", "books"},
    {"ores", "circuits"},
    {"wood", "colours", "misc"},
)


@dataclass(frozen=True, slots=True)
class Store:
    """A chest as it was found."""

    slots: int
    stacks: Sequence[Stack]
    label: Label | None = None


@dataclass(slots=True, eq=False)
class _Chest:
    store: Store
    free: int
    held: dict[str, float]  # by item, in whole stacks
    wanted: list[Stack] = field(default_factory=list)
    shelves: set[ItemClass] = field(default_factory=set)  # of what is wanted
    theme: ItemClass | None = None


def lay_out(
    data: GameData, stores: Sequence[Store], carried: Sequence[Stack] = ()
) -> Incremental[list[Counter[str]]]:
    """For each store, what it is to hold by key. What is `carried` may find no room.

    It lays its own result out again until one comes back, so that a second sort moves nothing.
    """
    tried = [] if carried else [[by_key(store.stacks) for store in stores]]
    while True:
        layout = _Layout(data, stores, carried)
        for stage in (layout.by_labels, layout.by_themes, layout.the_rest):
            for number, _ in enumerate(stage(), 1):
                if number % _ITEMS_A_TICK == 0:
                    yield
        wanted = [by_key(chest.wanted) for chest in layout.chests]
        if wanted in tried or len(tried) == _MOST_TRIES:
            return wanted
        tried.append(wanted)
        stores, carried = [replace(it.store, stacks=it.wanted) for it in layout.chests], ()
        yield


class _Layout:
    """Each stage yields after each item."""

    def __init__(self, data: GameData, stores: Sequence[Store], carried: Sequence[Stack]) -> None:
        self.data = data
        self.chests = [_Chest(store, store.slots, self._weights(store.stacks)) for store in stores]
        # By item: the stacks that have yet to be given a slot.
        self.left = self._merged([*(it for store in stores for it in store.stacks), *carried])

    def _weights(self, stacks: Sequence[Stack]) -> dict[str, float]:
        weights: dict[str, float] = defaultdict(float)
        for stack in stacks:
            weights[stack.item] += stack.count / self.data.items.of(stack.item).stack_size
        return weights

    def _merged(self, stacks: Sequence[Stack]) -> dict[str, list[Stack]]:
        alike: dict[str, list[Stack]] = defaultdict(list)
        for stack in stacks:
            alike[stack.key].append(stack)
        merged: dict[str, list[Stack]] = defaultdict(list)
        for _, same in sorted(alike.items()):
            size, total = self.data.items.of(same[0].item).stack_size, sum(s.count for s in same)
            if same[0].digest:  # among its components may be a smaller stack size
                size = min(size, max(stack.count for stack in same))
            merged[same[0].item] += (
                replace(same[0], count=min(size, total - n)) for n in range(0, total, size)
            )
        return merged

    def _largest_first(self) -> list[str]:
        return sorted(filter(self.left.get, self.left), key=lambda it: (-len(self.left[it]), it))

    def _claim(self, chest: _Chest, item: str) -> Claim:
        label = chest.store.label
        return label.claim_on(self.data, item) if label else Claim.OPEN

    def _place(self, item: str, best_first: Sequence[_Chest], *, may_part: bool) -> None:
        slots = self.left[item]
        roomy = [chest for chest in best_first if chest.free >= len(slots)]
        for chest in roomy[:1] or (best_first if may_part else ()):
            while slots and chest.free:
                chest.wanted.append(slots.pop(0))
                chest.free -= 1
                chest.shelves.add(shelf_of(self.data, item))

    def _fills_a_chest(self, item: str) -> bool:
        return len(self.left[item]) > min(chest.store.slots for chest in self.chests)

    def by_labels(self) -> Iterator[None]:
        claims: dict[tuple[Claim, str], list[_Chest]] = defaultdict(list)
        for item in self._largest_first():
            for chest in self.chests:
                if (claim := self._claim(chest, item)) > Claim.KIN:
                    claims[claim, item].append(chest)
            yield
        for claim, item in sorted(claims, key=lambda each: -each[0]):
            named = sorted(claims[claim, item], key=lambda chest: -chest.held.get(item, 0))
            self._place(item, named, may_part=claim >= Claim.FAMILY or self._fills_a_chest(item))

    def by_themes(self) -> Iterator[None]:
        themed = self._choose_themes()
        for item in self._largest_first():
            chests = themed[shelf_of(self.data, item)]
            fitting = sorted(chests, key=lambda chest: -chest.held.get(item, 0))
            self._place(item, fitting, may_part=self._fills_a_chest(item))
            yield

    def _choose_themes(self) -> dict[ItemClass, list[_Chest]]:
        """A class has a second chest if it needs one, or if that one holds little else."""
        needs = self._needs()
        unlabelled = [chest for chest in self.chests if not chest.store.label]
        shares = [(c, *share) for c in unlabelled for share in self._held_by_shelf(c).items()]
        themed: dict[ItemClass, list[_Chest]] = defaultdict(list)
        for chest, shelf, weight in sorted(shares, key=lambda share: -share[2]):
            if not chest.theme and (needs[shelf] > 0 or 2 * weight > sum(chest.held.values())):
                chest.theme = shelf
                needs[shelf] -= chest.free
                themed[shelf].append(chest)
        return themed

    def _needs(self) -> Counter[ItemClass]:
        return Counter(
            shelf_of(self.data, item) for item, slots in self.left.items() for _ in slots
        )

    def _held_by_shelf(self, chest: _Chest) -> dict[ItemClass, float]:
        """Of the items that have yet to be placed."""
        weights: dict[ItemClass, float] = defaultdict(float)
        for item in filter(self.left.get, sorted(chest.held)):
            weights[shelf_of(self.data, item)] += chest.held[item]
        return weights

    def the_rest(self) -> Iterator[None]:
        for shelf, slots in sorted(self._needs().items(), key=lambda need: (-need[1], need[0])):
            held = {chest: self._held_by_shelf(chest).get(shelf, 0) for chest in self.chests}
            for item in self._largest_first():
                if shelf_of(self.data, item) == shelf:
                    size = len(self.left[item])
                    self._find_a_home(item, slots, held)
                    slots -= size
                    yield

    def _find_a_home(self, item: str, shelf_slots: int, held: dict[_Chest, float]) -> None:
        """Only when all else is full does it go against a label."""
        shelf = shelf_of(self.data, item)
        neighbours = next(group for group in _NEIGHBOURS if shelf in group)
        claims = {chest: self._claim(chest, item) for chest in self.chests}

        def merit(chest: _Chest) -> tuple[float, ...]:
            unused = not chest.wanted and claims[chest] is not Claim.OTHERS
            fits = chest.free >= shelf_slots
            all_there = held[chest] == sum(held.values())
            beside_its_like = bool(chest.shelves & neighbours)
            return (
                *(shelf in chest.shelves, unused, claims[chest], fits, all_there),
                *(beside_its_like, held[chest], chest.free),
            )

        ranked = sorted(self.chests, key=merit, reverse=True)
        self._place(item, [it for it in ranked if claims[it] is not Claim.OTHERS], may_part=True)
        self._place(item, ranked, may_part=True)
