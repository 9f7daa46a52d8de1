"""Entering in each order what became of its goods, and telling what no order will report."""

from collections import Counter
from typing import TYPE_CHECKING

from aiplayer.agent.graves import Grave
from aiplayer.agent.lost_property import LostProperty
from aiplayer.capabilities.delivery import settlement
from aiplayer.capabilities.gear import borrowing
from aiplayer.capabilities.storage import banks, hauls
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import ItemGoal, goals_in
from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import carried, collect, eat, junk, ownership
from aiplayer.skills.inventory.death_drops import DeathDrops
from aiplayer.skills.inventory.transfers import Fate, Loss, Transfer, TransferKind
from aiplayer.skills.stage import Stage
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Location, Pos
from aiplayer_world.inventory import Stack

if TYPE_CHECKING:
    from aiplayer.agent.agent import Agent

_TOOLS_EVERY = 5  # ticks


class Bookkeeper:
    """Outlives connections, as the ledger does."""

    def __init__(self, agent: "Agent") -> None:
        self._agent = agent
        self._slots: list[Stack | None] = []  # of the backpack, when last alive
        self._provenance = agent.lasting.provenance
        self._retired: Counter[str] = Counter()  # the gear that the owner has been told of
        self._unused: list[Stack] = []  # likewise
        self.lost = LostProperty(agent)
        agent.ledger.on_closed.append(self._closed)

    @property
    def held(self) -> Counter[str]:
        """Armour too. The dead hold what they last held."""
        return sum((Counter({s.item: s.count}) for s in self._slots if s), Counter())

    def enter(self, actor: Actor, old: Actor | None, *, elsewhere: bool) -> None:
        ledger = actor.ledger
        ledger.connected = True
        if self._collected not in actor.events.collected:
            actor.events.collected.append(self._collected)
        if old and elsewhere:
            self.lost.forget()
            if old.inventory is not actor.inventory:
                ledger.distrust_backpack()
                self._provenance.forget()
            settlement.write_off(actor, ledger.open)

    def tick(self, actor: Actor) -> None:
        settlement.watch_throws(actor)
        self._slots = actor.inventory.player.slots.copy()
        self.lost.tick(actor)
        busy = actor.inventory.cursor or actor.inventory.open or actor.stage is Stage.CRAFTING
        if actor.world.tick % _TOOLS_EVERY == 0 and not busy:
            self._count_the_gear(actor)

    def amend_account(self, task: Task, actor: Actor) -> None:
        """A stopped order may have emptied a furnace before it let go of the body."""
        recalled = any(task in other.called_off for other in self._agent.tasks)
        goods = task.goods
        if goods.told is not None and not recalled and goods.holdings(actor) - goods.told:
            self._agent.say(task.sender, self._agent.replies(task).holdings(task, actor).lstrip())

    def ate(self, task: Task, item: str) -> None:
        if actor := self._agent.actor:
            earlier = (loss.place for loss in task.goods.losses if loss.fate is Fate.EATEN)
            task.goods.losses.append(Loss(item, 1, next(earlier, actor.location), Fate.EATEN))

    def missed(self, task: Task, item: str, count: int, pos: Pos, fate: Fate) -> None:
        """The owner may have emptied the furnace, and hears of it before the bot sets off anew."""
        agent = self._agent
        task.goods.losses.append(loss := Loss(item, count, Location(agent.dimension, pos), fate))
        if fate is Fate.PILFERED:
            replies = agent.replies(task)
            agent.say(task.sender, replies.loss(loss) + replies.say("making_it_good"), task)

    def scatter(self, place: Location) -> DeathDrops:
        """The bot has died. Note whose its things were, before a stocktake finds them gone."""
        drops = DeathDrops(place, [stack for stack in self._slots if stack], self._provenance)
        self._provenance.died()
        self.lost.add(drops)
        return drops

    def write_off(self, grave: Grave) -> None:
        """Tell what a death has dropped, and the bot does not hold again."""
        data, missing = self._agent.data, grave.dropped - self.held
        wanted = self.charge(grave, missing)
        grave.death.drops.limit_to(missing)
        worth = sorted(
            (item for item in missing if item in wanted or not junk.is_junk(data, item)),
            key=lambda item: (item not in wanted, not data.items.of(item).durability, item),
        )
        if worth:
            goods = {item: missing[item] for item in worth}
            self.lost.reported(grave.death.drops, Counter(goods), grave.task)
            here = grave.place.dimension == self._agent.dimension
            self._agent.tell(
                "lost_in_death" if here else "left_in_death", goods=goods, place=grave.place
            )
        loans = grave.death.drops.loans()
        if gear := Counter({it: n for it, n in loans.items() if data.items.of(it.item).durability}):
            self._provenance.lost_loans |= gear
            self._agent.tell("yours_among_them", stacks=list(gear.elements()))

    def charge(self, grave: Grave, missing: Counter[str]) -> frozenset[str]:
        """Enter the loss in the order that was at hand. Returns the items that concern it."""
        if not (task := grave.task) or not task.goods.begun:
            return frozenset()
        wanted = task.goods.with_makings(self._agent.data)
        lost = sorted(wanted & missing.keys())
        task.goods.losses += [Loss(item, missing[item], grave.place, Fate.DIED) for item in lost]
        return wanted

    def _closed(self, transfer: Transfer) -> None:
        task = transfer.order if isinstance(transfer.order, Task) else None
        # That of an order which is broken off stays stored as open, and is entered next time.
        if self._agent.actor and not (task and task.interrupted):
            banks.enter(self._agent.actor.atlas, transfer)
            hauls.enter(self._agent.actor.atlas, transfer)
        if task:
            task.goods.enter(transfer)
        if transfer.move is TransferKind.LOAD or (task and (not task.outcome or task.interrupted)):
            return
        player, at_hand = task.sender if task else transfer.player, task or self._agent.task
        replies = self._agent.replies_in(at_hand.language if at_hand else self._agent.addressee[1])
        parts = [replies.loss(loss) for loss in transfer.losses]
        actor, drawn = self._agent.actor, transfer.move is TransferKind.WITHDRAW
        to_eat = drawn and not task and actor and eat.RATIONS.of(actor)[transfer.item]  # it says so
        arrived = goals_in({transfer.item: transfer.arrived})
        if arrived and not (transfer.key or to_eat):
            parts.insert(0, replies.say(f"after_{transfer.move}", goals=arrived))
        if transfer.move is TransferKind.THROW and transfer.unaccounted > 0:
            parts.append(
                replies.say("taken_back", goals=[ItemGoal(transfer.item, transfer.unaccounted)])
            )
        if parts:
            self._agent.say(player, replies.gap.join(parts))

    def _collected(self, drop: Entity, collector: int) -> None:
        if (actor := self._agent.actor) and collector == actor.world.entity_id:
            self.lost.note_pickup(actor, drop)
            collect.expect_slot_update(actor, drop)

    def _count_the_gear(self, actor: Actor) -> None:
        self._provenance.take_stock(carried.everything(actor))
        borrowing.keep_record(actor)
        self._retired &= actor.inventory.counts() + carried.worn_counts(actor)
        told, self._unused = self._unused, ownership.unfathomed(actor)
        if unused := [stack for stack in self._unused if stack not in told]:
            self._agent.tell("left_unused", stacks=unused)
        retired = ownership.retired(actor)
        counts = Counter(stack.item for stack in retired)
        for stack in retired:
            if counts[stack.item] > self._retired[stack.item]:
                self._retired[stack.item] = counts[stack.item]
                self._agent.tell("retired", item=stack.item, left=carried.uses_left(actor, stack))
