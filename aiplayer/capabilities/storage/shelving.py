"""Putting goods away, like with like: by a chest's label, or else by what it holds already."""

import math
from collections import Counter
from collections.abc import Mapping
from functools import partial

from aiplayer.capabilities.storage import chests, containers, labels, moves
from aiplayer.capabilities.storage.chests import UNUSABLE
from aiplayer.capabilities.storage.containers import ENDER_CHEST, SHULKER_BOX, StorageReason
from aiplayer.capabilities.storage.item_classes import shelf_of
from aiplayer.capabilities.storage.labels import Claim, Label
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason, tolerating
from aiplayer.skills.inventory import clicks
from aiplayer.skills.state.variables import PerJob
from aiplayer_world.geometry import Pos
from aiplayer_world.inventory import variant_of

STOREROOM = 16  # blocks from the nearest chest, within which another is as handy
_KEPT_FOOD = 16
MISLAID = PerJob[Counter[str]](Counter)  # what it has stored against a label, for want of room


async def deposit(
    actor: Actor, goods: Counter[str], stored: Counter[str], chest: Pos | None = None
) -> None:
    """Put goods into one chest, or each kind into the best with room, counting them in `stored`.

    An ender chest takes them only if there is no other, as the owner cannot get at them there.
    """
    target = stored + goods
    choice = [chest] if chest else await _open_to_goods(actor)
    labelled = labels.of_chests(actor, choice) if choice[1:] else {}
    untried = _ranked(actor, goods, choice, labelled)
    failure = chests.none_allowed(actor)
    while due := {item: untried[item][0] for item in target - stored if untried[item]}:
        pos = min(due.values(), key=lambda pos: chests.way(actor, pos))
        items = [item for item in due if due[item] == pos]
        try:
            async with chests.opened(actor, pos):
                before = stored.copy()
                if containers.is_a(actor, pos, ENDER_CHEST):
                    actor.note("say", saying="into_ender_chest")
                for item in items:
                    await moves.put_in(actor, pos, item, target[item], stored)
                    untried[item].remove(pos)
            if pos in labelled:
                MISLAID.of(actor).update(labelled[pos].misfits(actor.data, stored - before))
        except Failure as refusal:
            if refusal.reason not in (*UNUSABLE, Reason.CHEST_GONE):
                raise
            failure = refusal
            untried = {item: [at for at in untried[item] if at != pos] for item in untried}
            continue
        if left := [item for item in items if stored[item] < target[item]]:
            if not any(clicks.slots_with(actor, item) for item in target - stored):
                raise Failure(Reason.MISSING, item=left[0])
            nested = all(name.endswith(SHULKER_BOX) for name in (actor.terrain.name(pos), *left))
            failure = Failure(StorageReason.BOX_IN_BOX if nested else Reason.CHEST_FULL, pos)
    if target - stored:
        raise failure


async def offer(actor: Actor, pos: Pos, goods: Counter[str], stored: Counter[str]) -> None:
    """Deposit as much as that chest takes, if it is still there and allowed."""
    if pos in chests.allowed(actor):
        with tolerating(*UNUSABLE, Reason.CHEST_GONE, Reason.CHEST_FULL):
            await deposit(actor, goods, stored, pos)


async def _open_to_goods(actor: Actor) -> list[Pos]:
    """The nearest first. Where there is a choice, it has looked into those of the storeroom."""
    open_to_all = chests.shared(actor) or chests.allowed(actor)
    if len(near := _storeroom(open_to_all)) > 1:
        await chests.look_round(actor, [pos for pos in chests.unseen(actor) if pos in near])
    # One that failed may say why again.
    return [pos for pos in chests.usable(actor) if pos in open_to_all] or open_to_all


def _storeroom(nearest_first: list[Pos]) -> list[Pos]:
    return [pos for pos in nearest_first if math.dist(pos, nearest_first[0]) <= STOREROOM]


def _ranked(
    actor: Actor, goods: Counter[str], choice: list[Pos], labelled: Mapping[Pos, Label]
) -> dict[str, list[Pos]]:
    """For each item the chests to try. Those further off come last, whatever they hold."""
    data, near = actor.data, _storeroom(choice)
    held = {
        pos: {variant_of(key).item for key in chests.contents(actor, pos) or ()} for pos in near
    }
    shelves = {pos: {shelf_of(data, item) for item in held[pos]} for pos in near}
    machines = {pos for pos in near if containers.is_part_of_a_machine(actor, pos)}

    def likeness(item: str, pos: Pos) -> tuple[int, ...]:
        claim = labelled[pos].claim_on(data, item) if pos in labelled else Claim.OPEN
        alike = shelf_of(data, item) in shelves[pos]
        stays = pos not in machines or claim > Claim.KIN  # unless its label asks to be fed this
        suits, has_some = claim is not Claim.OTHERS, item in held[pos]
        return stays, suits, max(claim, Claim.KIN), has_some, claim, alike, not held[pos]

    further = [pos for pos in choice if pos not in near]
    return {
        item: sorted(near, key=partial(likeness, item), reverse=True) + further for item in goods
    }


def cargo(actor: Actor, food: int = _KEPT_FOOD) -> Counter[str]:
    """All but what the bot works and lives by."""
    goods = actor.inventory.counts()
    for name, count in goods.most_common():
        kind = actor.data.items.by_name.get(name)
        if kind and (kind.tool or name == "shield"):
            goods[name] = 0
        elif kind and kind.food and not kind.food.harmful and not actor.world.peaceful:
            goods[name], food = max(0, count - food), max(0, food - count)
    return +goods
