"""What the owner whispers, and what the server must then see in the two inventories."""

import re
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import chain, cycle, takewhile

from twisted.internet.threads import deferToThread

from tests.acceptance.inventory import read_food, read_health, read_inventory, read_position
from tests.acceptance.stores import Chest, Storekeeper
from tests.acceptance.yard import Yard
from tests.support.processes import until
from tests.support.woods import box

_DELIVERED = r"^Delivered|已交给你"
_GAVE_UP = r"^I (could not|cannot|did not)|^没能完成|做不了|没听懂"
_WELL_FED = 15  # the effect leaves about 10
_PICKUP_S = 40


@dataclass(frozen=True)
class Scenario:
    """One with a `kit` is played in the yard, from whose middle all positions count."""

    order: str | None  # None: the bot is to eat, unbidden
    minutes: float
    goods: dict = field(default_factory=dict)  # what the owner holds afterwards
    reply: str = _DELIVERED
    kept: dict = field(default_factory=dict)  # and the bot
    kit: dict = field(default_factory=dict)
    blocks: dict = field(default_factory=dict)
    commands: tuple = ()  # for the console
    first: tuple = ()  # orders that have to pass before this one
    # The owner throws this tool, with this enchantment and level, and must have it back, worn.
    lends: tuple = ()
    young: str = ""  # the kind that is born, as many as the bot says and the owner is then shown
    some: tuple = ()  # items of which the owner holds at least one afterwards
    growth: int = 0  # ticks that the server is made to sprint through before the order
    chests: dict = field(default_factory=dict)  # by position
    foe: str = ""  # summoned after the order. It has to die, and the owner to stay unhurt.


# Small, as a cow of Pumpkin's that follows food or a mate never takes its first step.
_PEN = box("oak_fence", (3, 0, 0), (6, 0, 3)) | box("air", (4, 0, 1), (5, 0, 2))
_WALL = {  # so that nobody is knocked off the yard
    (x, y, z): "dirt" for x, y, z in box("", (-12, 0, -12), (12, 1, 12)) if 12 in (abs(x), abs(z))
}

_PICKAXE = "iron_pickaxe[enchantments={efficiency:3}]"
_CHESTS = {
    (-2, 0, 3): Chest(
        {"cobblestone": 150, "coal": 9, "bread": 4}, {"cobblestone": 170, "stone": 30}
    ),
    (0, 0, 3): Chest(
        {_PICKAXE: 1, "oak_log": 200, "cobblestone": 20, "iron_ingot": 12},
        {"bread": 24, "apple": 3},
        sign="食物",
    ),
    (2, 0, 3): Chest(
        {"coal": 100, "stone": 30, "iron_pickaxe": 1, "apple": 3}, {"coal": 109, "iron_ingot": 12}
    ),
    (3, 0, 0): Chest({"oak_log": 70, "bread": 20}, {"oak_log": 270}),
    (-3, 0, 1): Chest({}, {_PICKAXE: 1, "iron_pickaxe": 1}),
}
_FIELD = {(7, -2, 0): "dirt", (7, -1, 0): "water"}
_FIELD |= {pos: "farmland" for pos in box("", (3, -1, -4), (10, -1, 4)) if pos not in _FIELD}


SCENARIOS = {
    # A bare command is answered in the language of the last order.
    "status": Scenario("ai status", 0.5, reply=r"(idle at|我在) -?\d+ -?\d+ -?\d+"),
    "dirt": Scenario("get 3 dirt", 3, {"dirt": 3}),
    "stone-pickaxe": Scenario("make me a stone pickaxe", 8, {"stone_pickaxe": 1}),
    "iron-pickaxe": Scenario("make me an iron pickaxe", 15, {"iron_pickaxe": 1}),
    "gold-ingots": Scenario("帮我挖两块金锭", 25, {"gold_ingot": 2}),
    # Once the bot holds no emeralds, the chest is the only place that they can come from.
    "chest": Scenario(
        "give me 41 emeralds",
        1,
        {"emerald": 41},
        kept={"emerald": 0},
        kit={"emerald": 70},
        blocks={(0, 0, 4): "chest"},
        first=(
            Scenario("chest allow", 0.5, reply=r"chest at"),
            Scenario("deposit", 1, {"emerald": 0}, r"^I put", kept={"emerald": 0}),
        ),
    ),
    "sorting": Scenario(
        "sort the chests",
        2,
        reply=r"^Sorted 5 chests",
        kept={"bread": 5, "coal": 0},
        kit={"bread": 5},
        blocks=dict.fromkeys(_CHESTS, "chest") | {(3, 0, 0): "barrel", (0, 0, 2): "oak_wall_sign"},
        chests=_CHESTS,
    ),
    "water": Scenario(
        "get me a bucket of water",
        1,
        {"water_bucket": 1},
        kept={"bucket": 1},
        kit={"bucket": 2},
        blocks=box("dirt", (8, -2, 0), (9, -2, 1)) | box("water", (8, -1, 0), (9, -1, 1)),
    ),
    "beef": Scenario(
        "get me 1 cooked beef",
        3,
        {"cooked_beef": 1},
        kit={"iron_sword": 1, "stone_pickaxe": 1, "furnace": 1, "coal": 1},
        blocks=box("dirt", (13, -1, -1), (40, -1, 1)),  # a way out, or the yard would be a pen
        commands=("summon cow ~3 ~0 ~3", "summon cow ~3 ~0 ~-3"),
    ),
    "cows": Scenario(
        "breed the cows",
        1,
        reply=r"^I have bred.* [12] born",  # on Pumpkin both parents may bear one in the same tick
        kept={"wheat": 1},
        young="cow",
        kit={"wheat": 3},
        blocks=_PEN | {(4, 0, 0): "oak_fence_gate"},
        commands=("kill @e[type=minecraft:cow]", "summon cow ~4 ~0 ~2", "summon cow ~5 ~0 ~2"),
    ),
    # After so long, about one plant in twenty of a solid bed is ripe.
    "field": Scenario(
        "harvest the wheat",
        2,
        reply=r"^I harvested",
        some=("wheat",),
        growth=27_000,
        kit={"wheat_seeds": 64},
        blocks=_FIELD,
        first=(Scenario("plant these seeds", 3, reply=r"^I planted 64", kept={"wheat_seeds": 0}),),
    ),
    "guard": Scenario(
        "guard me",
        0.5,
        reply=r"^OK: guard you",
        kit={"iron_sword": 1},
        blocks=_WALL,
        commands=("difficulty normal", "time set midnight"),
        foe="husk",  # Pumpkin's zombies burn at night
    ),
    "eating": Scenario(
        None, 1, kit={"bread": 8}, commands=("difficulty easy", "effect give {bot} hunger 6 100")
    ),
    "hand-over": Scenario("give me 70 coal", 1, {"coal": 70}, kept={"coal": 30}, kit={"coal": 100}),
    "lent-pickaxe": Scenario(
        "give me my pickaxe back",
        1,
        {"diamond_pickaxe": 1, "cobblestone": 6},
        kept={"diamond_pickaxe": 0, "wooden_pickaxe": 0},
        first=(Scenario("get 6 cobblestone", 3, {"cobblestone": 6}, kept={"diamond_pickaxe": 1}),),
        lends=("diamond_pickaxe", "efficiency", 5),
    ),
}


def rounds(names, time_is_left):
    """Each name once, and then round and round while there is time."""
    return chain(names, takewhile(lambda _: time_is_left(), cycle(names)))


def stayed(bot):
    """Whether the bot's process kept its first connection, and what was seen."""
    if not bot.running:
        return False, f"The bot has ended: {bot.err[-1:]}"
    if losses := [line for line in bot.err if "Not connected" in line]:
        return False, " ".join(losses)
    return True, "No kick, and no lost connection."


class Stage:
    """An owner and a bot that have both joined, and the console of their server."""

    def __init__(self, rcon, owner, bot_name, sleep):
        self._rcon, self._owner, self._bot, self._sleep = rcon, owner, bot_name, sleep
        self.yard = Yard(self._run, sleep)
        self._storekeeper = Storekeeper(owner, self.yard, sleep)

    async def play(self, scenario, gifts=()):
        """Whether it passed, and what was seen."""
        await self._reset([*scenario.kit.items(), *gifts])
        if scenario.lends:
            await self._lend(*scenario.lends)
        async with self._set(scenario):
            for part in (*scenario.first, scenario):
                passed, seen = await (self._judge(part) if part.order else self._watch_meal(part))
                if not passed:
                    break
            if passed and scenario.lends:
                passed, seen = self._has_it_back(*scenario.lends, seen)
        return passed, seen

    async def _lend(self, item, enchantment, level):
        """By `enchant`, as Pumpkin takes no components in `give`."""
        owner, client = self._owner.name, self._owner.client
        await self._run(f"give {owner} minecraft:{item} 1")
        await self._run(f"enchant {owner} minecraft:{enchantment} {level}")
        await self._run(f"tp {self._bot} {owner}")
        client.body.look(0, 90)
        await self._sleep(1)
        client.body.drop_held(whole=True)
        await self._sleep(0.5)
        # Out of the way, or the owner picks it up again; on Pumpkin a spectator is in the way too.
        await self._run(f"gamemode spectator {owner}")
        x, y, z = map(round, client.world.motion.position)
        for _ in range(_PICKUP_S):
            await self._run(f"tp {owner} {x} {y + 60} {z}")
            await self._sleep(1)
            if taken := (await self._inventory(self._bot))[item]:
                break
        await self._run(f"tp {owner} {self._bot}")
        await self._sleep(1)
        await self._run(f"gamemode survival {owner}")
        if not taken:
            raise ValueError(f"The bot did not pick up the {item} at its feet.")

    def _has_it_back(self, item, enchantment, level, seen):
        tools = [it for it in self._owner.client.world.inventory.stacks() if it.item == item]
        used = any(tool.damage and tool.enchantment(enchantment) == level for tool in tools)
        return used, f"{seen} The owner is shown {[tool.key for tool in tools]}."

    async def _sprint(self, ticks):
        await self._run(f"tick sprint {ticks}")
        await self._sleep(1)
        while "sprinting" in await self._run("tick query"):
            await self._sleep(1)

    async def _judge(self, scenario):
        if scenario.growth:
            await self._sprint(scenario.growth)
        reply = await self._order(scenario)
        passed, seen = bool(re.search(scenario.reply, reply)), []
        for player, expected in ((self._owner.name, scenario.goods), (self._bot, scenario.kept)):
            held = await self._inventory(player)
            passed &= all(held[item] == count for item, count in expected.items())
            seen.append(f"{player} holds {dict(held)}")
        passed &= all(map((await self._inventory(self._owner.name)).get, scenario.some))
        if kind := scenario.young:
            mobs = self._owner.client.world.entities.values()
            shown = sum(mob.kind == kind and mob.baby for mob in mobs)
            passed &= f" {shown} born" in reply
            seen.append(f"{self._owner.name} is shown {shown} young {kind}")
        if scenario.foe:
            fended_off, fight = await self._watch_fight(scenario)
            passed &= fended_off
            seen.append(fight)
        for at, chest in scenario.chests.items():
            passed &= (held := await self._storekeeper.contents(at)) == chest.is_to_hold
            seen.append(f"the chest at {at} holds {held}")
        return passed, f"{reply} By the server, {' and '.join(seen)}."

    async def _watch_fight(self, scenario):
        """It comes from the side on which the bot is not."""

        def is_the_foe(mob):
            return mob.kind == scenario.foe and self.yard.bears(mob.position)

        owner, entities = self._owner.name, self._owner.client.world.entities
        before = lowest = read_health(await self._describe(owner))
        await self.yard.run(f"summon {scenario.foe} ~10 ~0 ~0")
        [foe] = await until(lambda: [it for it in entities.values() if is_the_foe(it)], 10)
        for _ in range(round(240 * scenario.minutes)):
            await self._sleep(0.25)
            lowest = min(lowest, read_health(await self._describe(owner)))
            if foe.id not in entities:
                break
        self._owner.whisper(self._bot, "stop guarding")
        await self.yard.run(f"kill @e[type=minecraft:{scenario.foe}]", "time set day")
        slain = foe.health == 0 and self.yard.bears(foe.position)
        fate = "died in the yard" if slain else f"was last seen at {foe.position}"
        health = f"{owner} had {before} health, and at least {lowest}"
        return slain and lowest >= before, f"the {scenario.foe} {fate}; {health}"

    async def _watch_meal(self, scenario):
        for _ in range(round(60 * scenario.minutes)):
            await self._sleep(1)
            answer = await self._describe(self._bot)
            held, food = read_inventory(answer), read_food(answer)
            # A death, too, takes the bread and the hunger away, but all of the bread.
            eaten = any(0 < held[item] < count for item, count in scenario.kit.items())
            if passed := eaten and food >= _WELL_FED:
                break
        return passed, f"By the server, {self._bot} holds {dict(held)}, and its food is {food}."

    async def _reset(self, gifts):
        for player in (self._owner.name, self._bot):
            await self._run(f"gamemode survival {player}")
            await self._run(f"clear {player}")
            if held := await self._inventory(player):
                raise ValueError(f"After `clear`, {player} still holds {dict(held)}.")
        for item, count in gifts:
            await self._run(f"give {self._bot} minecraft:{item} {count}")

    @asynccontextmanager
    async def _set(self, scenario):
        """Take both players to the yard, if the scenario is played there, and back again."""
        if not scenario.kit:
            yield
            return
        owner, bot, yard = self._owner.name, self._bot, self.yard
        home = x, y, z = read_position(await self._describe(owner))
        await yard.lay(scenario.blocks, over=home)
        try:
            await yard.run(f"tp {owner} ~0 ~0 ~0", f"tp {bot} ~-3 ~0 ~0")
            await self._sleep(1)
            if not yard.bears(read_position(await self._describe(bot))):
                raise ValueError("The server did not build the yard, or put the bot in it.")
            await yard.run(*(command.format(bot=bot) for command in scenario.commands))
            for at, chest in scenario.chests.items():
                await self._storekeeper.stock(at, chest)
            yield
        finally:
            await yard.run(
                f"tp {owner} {x} {y} {z}", f"tp {bot} {x} {y} {z}", "difficulty peaceful"
            )

    async def _order(self, scenario):
        """The bot's last word on the order."""
        heard, ending = self._owner.heard, re.compile(f"{scenario.reply}|{_GAVE_UP}")

        def last_word():
            return next(
                (w.text for w in heard if w.sender == self._bot and ending.search(w.text)), ""
            )

        heard.clear()
        self._owner.whisper(self._bot, scenario.order)
        with suppress(TimeoutError):
            return await until(last_word, 60 * scenario.minutes)
        self._owner.whisper(self._bot, "stop")
        return f"No outcome within {scenario.minutes} minutes."

    async def _inventory(self, player):
        return read_inventory(await self._describe(player))

    def _describe(self, player):
        return self._run(f"data get entity {player}")

    def _run(self, command):
        return deferToThread(self._rcon.run, command)
