"""Twelve chests of seeded clutter, and a judge of their sorting that goes by the server's slots."""

import random
from collections import Counter, defaultdict
from contextlib import ExitStack, closing

from tests.support.broken_transfers import go_offline
from tests.support.rehearsals import MINUTE, mind_in
from tests.support.scenarios import play

# What a player would keep together, written down apart from the bot's own classes.
KINDS = {
    "wood": "oak_log birch_log spruce_planks oak_planks oak_stairs stick",
    "stone": "cobblestone stone granite andesite cobbled_deepslate stone_bricks",
    "ores": "coal raw_iron iron_ingot gold_ingot diamond lapis_lazuli",
    "food": "bread cooked_beef apple cooked_chicken",
    "mob drops": "bone string rotten_flesh ender_pearl gunpowder",
    "redstone": "repeater piston hopper lever",
    "tools": "iron_pickaxe diamond_pickaxe iron_shovel stone_axe",
    "armor": "iron_helmet diamond_chestplate leather_boots",
    "soil": "dirt sand gravel",
}
_GEAR = ("tools", "armor")
_NAMES = ("Old Faithful", "传家宝", 'say \\"stop\\"', "Lucky")
# Each chest with its block. Two blocks that join make a double chest.
ROOMS = {
    "wall": [[((x, y, 4), "chest[facing=north]")] for x in range(-3, 3) for y in (64, 65)],
    "hall": [
        *([((x, 64, -4), "barrel[facing=up]")] for x in (-6, -5, 5, 6)),
        *([((x, 64, 4), "chest[facing=north]")] for x in (-8, -6, 6, 8)),
        *(
            [((x, 64, z), f"chest[facing=north,type={side}]") for x, side in halves]
            for z in (5, 8)
            for halves in (((-3, "left"), (-2, "right")), ((2, "left"), (3, "right")))
        ),
    ],
    "yard": [[((x, 64, z), "chest")] for x in (-9, -3, 3, 9) for z in (-7, 3, 9)],
}
OWN = "give Bot bread 7\ngive Bot cobblestone 20\ngive Bot iron_pickaxe[damage=11]"


def clutter(seed, room, fullness=0.65):
    """The scenario's text."""
    chance, lines = random.Random(f"{seed} {room}"), [OWN]
    for pos, block in (half for chest in ROOMS[room] for half in chest):
        at = "{} {} {}".format(*pos)
        lines.append(f"setblock {at} {block}")
        for slot in chance.sample(range(27), round(27 * fullness)):
            lines.append(f"item replace block {at} container.{slot} with {random_stack(chance)}")
    return "\n".join(lines)


def random_stack(chance):
    kind = chance.choice(list(KINDS))
    item, parts = chance.choice(KINDS[kind].split()), []
    if chance.random() < 0.08:
        parts.append(f'custom_name="{chance.choice(_NAMES)}"')
    if kind in _GEAR:
        parts += [f"damage={chance.randint(1, 60)}"] * (chance.random() < 0.5)
        parts += [f"enchantments={{unbreaking:{chance.randint(1, 3)}}}"] * (chance.random() < 0.4)
    most = 1 if kind in _GEAR else 16 if item == "ender_pearl" else 64
    count = chance.choice((most, chance.randint(1, most)))
    return f"{item}[{','.join(parts)}] {count}" if parts else f"{item} {count}"


def by_key(stacks):
    counts = Counter()
    for stack in filter(None, stacks):
        counts[stack.key] += stack.count
    return counts


class Storeroom:
    """`slots` and `carried` are the server's."""

    def __init__(self, seed, room, folder, fullness=0.65, **options):
        self.places = [chest[0][0] for chest in ROOMS[room]]
        self._folder, self._minds = folder, ExitStack()
        scene = f"{clutter(seed, room, fullness)}\n#wait 1"
        self.bot = play(scene, self._mind(), view_distance=3, **options).rehearsal
        self._stored, self._own = self._all_stored(), self.carried()

    def close(self):
        self._minds.close()

    def _mind(self):
        return self._minds.enter_context(closing(mind_in(self._folder, model_advice=False)))

    def slots(self, pos):
        return [slot.stack for slot in self.bot.sandbox.level.containers.slots(pos)]

    def carried(self):
        return by_key(self.bot.sandbox.player("Bot").backpack.slots)

    def _all_stored(self):
        return by_key(stack for pos in self.places for stack in self.slots(pos))

    def sort(self, upsets=()):
        """Each upset is the ticks to wait, and `cut`, `restart` or `stop`. Returns the ticks."""
        bot = self.bot
        bot.commands.order("sort the chests", "Owner")
        ticks = 0
        for wait, upset in upsets:
            ticks += self._work(wait)
            if bot.agent.tasks:
                self._break_in(upset, wait)
        return ticks + self._work(10 * MINUTE)

    def _work(self, most):
        agent = self.bot.agent
        for tick in range(most):
            if not (agent.tasks or agent.ledger.open or agent.actor.landmarks.hauls):
                return tick
            self.bot.tick()
        return most

    def _break_in(self, upset, seed):
        bot = self.bot
        if upset == "stop":
            bot.commands.order("stop", "Owner")
            return
        go_offline(bot, upset, random.Random(seed).choice((2, 25)), self._mind)
        bot.until(lambda: bot.agent.tasks, 40)

    def losses(self):
        """What is wrong with the account of the items."""
        stored, carried = self._all_stored(), self.carried()
        found = {
            "missing from the chests": self._stored - stored,
            "added to the chests": stored - self._stored,
            "the bot has gained": carried - self._own,
            "the bot has lost": self._own - carried,
            "left lying": [drop.stack for drop in self.bot.sandbox.level.drops.items.values()],
            "violations": self.bot.report.violations,
        }
        return [f"{what}: {which}" for what, which in found.items() if which]

    def disorder(self):
        """An item that fits in one chest is in one, and no two stacks would merge."""
        homes, slots, faults = defaultdict(set), Counter(), []
        for pos in self.places:
            stacks = [stack for stack in self.slots(pos) if stack]
            sizes = self.bot.sandbox.level.data.items.by_name
            begun = Counter(it.key for it in stacks if it.count < sizes[it.item].stack_size)
            faults += [f"{key} is not merged at {pos}" for key, n in begun.items() if n > 1]
            if stacks != self.slots(pos)[: len(stacks)]:
                faults.append(f"the rows at {pos} have gaps")
            for stack in stacks:
                homes[stack.item].add(pos)
                slots[stack.item] += 1
        parted = (item for item in homes if len(homes[item]) > 1 and slots[item] <= 27)
        return faults + [f"{item} is in {len(homes[item])} chests" for item in parted]

    def mixed(self):
        """How many chests hold more than one of KINDS."""
        kind_of = {item: kind for kind, items in KINDS.items() for item in items.split()}
        held = ({kind_of[it.item] for it in self.slots(pos) if it} for pos in self.places)
        return sum(len(kinds) > 1 for kinds in held)
