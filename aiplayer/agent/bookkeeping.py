"""Entering in each order what became of its goods, and telling what no order will report."""

from collections import Counter
from typing import TYPE_CHECKING

from aiplayer.agent.deaths import Grave
from aiplayer.agent.task import Task, goals_in
from aiplayer.skills import kit
from aiplayer.skills.actor import Actor, Stage
from aiplayer.skills.transfers import Fate, Loss, Move, Transfer

if TYPE_CHECKING:
    from aiplayer.agent.agent import Agent


def transfer_closed(agent: "Agent", transfer: Transfer) -> None:
    task = transfer.order if isinstance(transfer.order, Task) else None
    if task:
        task.enter(transfer)
    if transfer.move is Move.LOAD or (task and (not task.outcome or task.interrupted)):
        return
    player, language = (task.sender, task.language) if task else (transfer.player, "en")
    voice = agent.voice_in(language)
    parts = [voice.loss(loss) for loss in transfer.losses]
    back = transfer.count - transfer.arrived - sum(loss.count for loss in transfer.losses)
    if transfer.arrived:
        parts.insert(
            0,
            voice.say(f"after_{transfer.move}", goals=goals_in({transfer.item: transfer.arrived})),
        )
    if transfer.move is Move.THROW and back > 0:
        parts.append(voice.say("taken_back", goals=goals_in({transfer.item: back})))
    if parts:
        agent.say(player, voice.gap.join(parts))


def dropped(agent: "Agent", grave: Grave, held: Counter[str], *, aloud: bool = True) -> None:
    """Write off what a death has dropped, and the bot does not hold again."""
    missing, task = grave.dropped - held, agent.task
    wanted = task.goods_and_makings(agent.data) if task and task.begun else frozenset()
    if task:
        lost = (Loss(item, missing[item], grave.place, Fate.DIED) for item in sorted(wanted))
        task.losses += [loss for loss in lost if loss.count]
    worth = sorted(
        (item for item in missing if item in wanted or not kit.is_junk(agent.data, item)),
        key=lambda item: (item not in wanted, not agent.data.items.of(item).durability, item),
    )
    if worth and aloud:
        goods = Counter({item: missing[item] for item in worth})
        agent.tell("lost_in_death", goods=goods, place=grave.place)


class ToolWatch:
    """Keeps count of the gear that is lent, and tells once of each piece that is put aside."""

    def __init__(self) -> None:
        self._lent: Counter[str] = Counter()
        self._told: Counter[str] = Counter()

    def look(self, actor: Actor) -> None:
        if actor.inventory.cursor or actor.stage is Stage.CRAFTING:
            return
        # When one of two tools of a kind has gone, it is taken to be the bot's own.
        held = actor.inventory.counts() + Counter(each.item for each in kit.worn(actor))
        actor.made &= held - self._lent
        self._lent = held - actor.made
        retired = kit.retired(actor)
        counts = Counter(stack.item for stack in retired)
        self._told &= held
        for stack in retired:
            if counts[stack.item] > self._told[stack.item]:
                self._told[stack.item] = counts[stack.item]
                actor.note(
                    "say", saying="retired", item=stack.item, left=kit.uses_left(actor, stack)
                )
