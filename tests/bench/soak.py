"""One whole bot plays hours of seeded mixed orders on Normal, with upsets, on real terrain.

    python -m tests.bench.soak --hours 8 --seed 1

An order may fail, if it says why. These are wrongs, and make the exit status 1:

crash       Reason.FAULT, or any exception in the log, be it in a reflex or a listener.
hang        An order that has no outcome after 30 game minutes.
violation   Whatever the sandbox's referee notes.
false done  "Done", though the owner or the chest has not gained the goods, the bot is over 8
            blocks from the owner after a recall, or under 30 blocks were changed for a house.
lost        A stack of VALUED that the bot threw, and that then burned or despawned. Not counted:
            what a death scatters, what stays in a furnace, and a stack that merged into another.
growth      The bot's objects weigh over 1.25 times their peak of the first hour, in the median of
            the later samples. They are those that the Mind reaches, less the game's data; the
            sandbox's are weighed apart. The bot restarts only in the first hour, or a restart
            would hide a leak.

The model is a loopback mock that is always out of order. Records and the log stay in `--out`.
"""

import argparse
import gc
import math
import random
import statistics
import sys
import tempfile
from collections import Counter
from pathlib import Path
from types import FrameType, FunctionType, ModuleType

from loguru import logger
from twisted.internet.task import react

from aiplayer.agent.task import Outcome, goods_for
from aiplayer.bridge import install_reactor
from aiplayer.planning.goals import Goal
from aiplayer.play.rehearsal import BOT, Rehearsal
from aiplayer.releases import game_data
from aiplayer.sandbox.backpack import HOTBAR, MAIN
from aiplayer.sandbox.drops import LIFETIME
from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.link import Link, Pipe
from aiplayer.sandbox.server import Sandbox
from aiplayer.skills.failure import Failure, Reason
from protocol.versions import DEFAULT
from tests.bench.orders import WORLDS, spawns
from tests.support.drawn import block_state
from tests.support.model_service import HANG, KEY, Raw, model_service
from tests.support.rehearsals import MINUTE, mind_in
from world.geometry import block_at

HOUR = 60 * MINUTE
# The words, and who must gain what.
ORDERS = (
    ("make me a stone axe", "owner", Goal("stone_axe", 1)),
    ("make me an iron pickaxe", "owner", Goal("iron_pickaxe", 1)),
    ("帮我挖两块金锭", "owner", Goal("gold_ingot", 2)),
    ("get me a diamond", "owner", Goal("diamond", 1)),
    ("get 8 torches", "owner", Goal("torch", 8)),
    ("get 2 cooked porkchops", "owner", Goal("cooked_porkchop", 2)),
    ("get 2 white wool", "owner", Goal("white_wool", 2)),
    ("take 2 emeralds from the chest", "owner", Goal("emerald", 2)),
    ("get 16 cobblestone and put it in the chest", "chest", Goal("cobblestone", 16)),
    ("get 4 coal and put it in the chest", "chest", Goal("coal", 4)),
    ("recall", None, None),
    ("follow", None, None),
    ("build a house", None, None),
    ("surprise me with whatever a poet would like", None, None),
)
UPSETS = ("kick", "cut", "restart", "death", "lag", "clutter", "stroll", "absence")
VALUED = ("_ingot", "diamond", "emerald", "raw_iron", "raw_gold", "_wool", "iron_pickaxe")
JUNK = ("dirt", "gravel", "andesite", "diorite", "granite")
OUTAGES = (Raw(503), Raw(429), Raw(body="<html>", content_type="text/html"), HANG)


def weigh(root, seen):
    """The megabytes that `root` reaches and that are not yet `seen`, short of code and the link.

    Frames are left out too: a kept failure's traceback leads up the stack to everything.
    """
    ends = type | ModuleType | FrameType | Link | Pipe | Soak
    size, left = 0, [root]
    while left:
        each = left.pop()
        if id(each) in seen or isinstance(each, ends):
            continue
        seen.add(id(each))
        size += sys.getsizeof(each)
        left += each.__closure__ or () if isinstance(each, FunctionType) else gc.get_referents(each)
    return size / 1e6


class Soak:
    def __init__(self, options, model_url):
        self.chance, self.out, self.model_url = random.Random(options.seed), options.out, model_url
        world, at = self.chance.choice(spawns(options.spawns))
        print(f"{world}:{at[0]},{at[1]}")
        self.data = game_data(DEFAULT)
        land = AnvilLand(WORLDS / world, self.data)
        self.sandbox = Sandbox(DEFAULT, land, spawn=at, seed=options.seed, difficulty="normal")
        self.owner, self.home = self.sandbox.owner, self.sandbox.owner.motion.position
        self.wrongs, self.endings, self.upsets = [], Counter(), Counter()
        self.thrown, self.weights, self.due = [], [], []
        self.start_bot()
        self.watch_throws()
        x, y, z = block_at(self.home)
        self.chest = (x + 2, y, z)
        self.sandbox.terrain.set(*self.chest, block_state(self.data.blocks, "chest"))
        self.sandbox.terrain.set(x + 2, y + 1, z, block_state(self.data.blocks, "air"))
        self.sandbox.stock(self.chest, {"emerald": 128})

    def start_bot(self):
        model = {"deepseek_base_url": self.model_url, "deepseek_api_key": KEY}
        self.mind = mind_in(self.out, **model)
        self.mind.counsel.service.backoff_s = 0
        self.mind.counsel.service._deadline_s = 1
        self.bot = Rehearsal(self.sandbox, self.mind)

    def watch_throws(self):
        drops = self.sandbox.level.drops
        throw = drops.throw

        def watched(player, stack):
            throw(player, stack)
            if player is not self.owner and stack.item.endswith(VALUED):
                self.thrown.append(next(reversed(drops.items.values())))

        drops.throw = watched

    def wrong(self, kind, detail):
        self.wrongs.append(kind)
        print(f"  WRONG at tick {self.sandbox.ticks}, {kind}: {detail}", flush=True)

    def after(self, ticks, deed):
        self.due.append((self.sandbox.ticks + ticks, deed))

    async def run(self, ticks, until=lambda: False):
        for _ in range(ticks):
            if until():
                return
            self.bot.tick()
            await self.bot.keep_pace(install_reactor())
            for entry in [entry for entry in self.due if entry[0] <= self.sandbox.ticks]:
                self.due.remove(entry)
                entry[1]()
            if self.bot.agent.closed:
                self.bot.connect()

    def upset(self, kind):
        self.upsets[kind] += 1
        logger.info("Upset: {}", kind)
        match kind:
            case "kick":
                self.sandbox.kick(BOT)
            case "cut":
                self.bot.link.cut()
            case "restart":
                self.mind.close()
                self.bot.link.cut()
                self.start_bot()
            case "death":
                self.sandbox.kill(BOT)
            case "lag":
                self.lag(3, 4)
                self.after(MINUTE, lambda: self.lag(0, 0))
            case "clutter":
                slots = self.sandbox.player(BOT).backpack.slots
                for _ in range(sum(slots[index] is None for index in (*HOTBAR, *MAIN))):
                    self.sandbox.give(BOT, {self.chance.choice(JUNK): 64})
            case "stroll":
                self.stroll()
            case "absence":
                self.owner.leave()
                self.after(MINUTE // 2, self.owner.rejoin)

    def lag(self, delay, jitter):
        self.bot.link._delay, self.bot.link._jitter = delay, jitter

    def stroll(self):
        """To a spot near home."""
        x, y, z = self.home
        x, z = x + self.chance.randint(-16, 16), z + self.chance.randint(-16, 16)
        self.owner.walk_to((x, self.owner._surface((x, y, z)), z))

    def holdings(self, who):
        return Counter(self.owner.holds() if who == "owner" else self.sandbox.contents(self.chest))

    def ending(self):
        return next((t for t in self.bot.finished if t.outcome is not Outcome.INTERRUPTED), None)

    async def order(self, words, who, goal):
        self.owner.backpack.slots[:] = [None] * len(self.owner.backpack.slots)
        before, began = self.holdings(who), self.sandbox.ticks
        changes = len(self.sandbox.changes(BOT))
        upset = self.chance.choice(UPSETS) if self.chance.random() < 0.6 else ""
        if upset == "restart" and (began > HOUR or not goal):
            upset = "cut"  # only goods are sure to be taken up again
        self.bot.finished.clear()
        self.bot.whisper(words)
        if words == "follow":
            self.after(40, self.stroll)
        await self.run(self.chance.randint(40, 600), self.ending)
        ended = self.ending()
        if upset and not ended:
            self.upset(upset)
            await self.run(100, self.ending)
        await self.run(30 * MINUTE, lambda: not self.bot.agent.tasks)
        for task in list(self.bot.agent.tasks):
            self.wrong("hang", f"{task.text}: {task.step}")
            self.bot.agent.fail(task, Failure(Reason.TIME))
        task = self.ending()
        if task and task.outcome is Outcome.DONE:
            self.judge_done(words, self.holdings(who) - before, goal, changes)
        elif goal and not task:
            self.wrong("hang", f"{words}: never answered")
        self.tell_of(words, task, began, upset * (not ended))
        if upset and ended:
            self.upset(upset)
        await self.run(self.chance.randint(100, MINUTE))
        await self.run(MINUTE, lambda: not self.due)

    def judge_done(self, words, gained, goal, changes):
        apart = math.dist(self.sandbox.report(BOT).position, self.owner.motion.position)
        if goal and goods_for(self.data, [goal], gained) is None:
            self.wrong("false done", f"{words}: gained {dict(gained)}")
        if words == "recall" and apart > 8 and not self.owner.walking:
            self.wrong("false done", f"{words}: {apart:.0f} blocks apart")
        if words == "build a house" and len(self.sandbox.changes(BOT)) - changes < 30:
            self.wrong("false done", words)

    def tell_of(self, words, task, began, upset):
        ending = task.outcome.value if task else "no task"
        if task and task.outcome is not Outcome.DONE and task.last_failure:
            ending = task.last_failure.reason.name
        if ending == "FAULT":
            self.wrong("crash", words)
        self.endings[ending] += 1
        said = task.message if task and ending != "done" else ""
        minutes = (self.sandbox.ticks - began) / MINUTE
        print(f"{began:7} {minutes:5.1f} {upset:8}{ending:12}{words}", said, flush=True)

    def take_stock(self):
        lying = self.sandbox.level.drops.items
        for item in self.thrown:
            if item.id not in lying and (item.age >= LIFETIME or item.health <= 0):
                self.wrong("lost", f"{item.stack.count} {item.stack.item} at {item.position}")
        self.thrown = [item for item in self.thrown if item.id in lying]
        if self.sandbox.ticks >= len(self.weights) * HOUR / 4:
            seen = {id(install_reactor()), id(logger)}
            weigh(self.data, seen)
            bot, sandbox = weigh(self.mind, seen), weigh(self.sandbox, seen)
            self.weights.append((self.sandbox.ticks, bot))
            print(f"  MB of objects: bot {bot:.1f}, sandbox {sandbox:.1f}", flush=True)

    def sum_up(self):
        report = self.sandbox.report(BOT)
        for violation in report.violations:
            self.wrong("violation", violation)
        early = max(size for tick, size in self.weights if tick <= HOUR)
        late = [size for tick, size in self.weights if tick > HOUR]
        if late and statistics.median(late) > 1.25 * early:
            self.wrong("growth", f"{early:.1f} MB, then {statistics.median(late):.1f}")
        print(
            f"{self.sandbox.ticks / HOUR:.2f} game hours, {report.deaths} deaths",
            f"Orders: {dict(self.endings.most_common())}",
            f"Upsets: {dict(self.upsets.most_common())}",
            f"Wrongs: {dict(Counter(self.wrongs)) or 'none'}" + " (growth not judged)" * (not late),
            f"Records: {self.out}",
            sep="\n",
        )


async def play(options):
    outages = random.Random(options.seed)
    async with model_service(lambda _: outages.choice(OUTAGES)) as service:
        logger.remove()
        soak = Soak(options, service.url)
        logger.configure(patcher=lambda record: record["extra"].update(tick=soak.sandbox.ticks))
        logger.add(options.out / "soak.log", level="DEBUG", format="{extra[tick]} {message}")
        logger.add(
            lambda line: soak.wrong("crash", repr(line.record["exception"].value)),
            level="ERROR",
            filter=lambda record: record["exception"],
        )
        await soak.run(40)
        soak.bot.whisper("chest allow {} {} {}".format(*soak.chest))
        await soak.run(40)
        while soak.sandbox.ticks < options.hours * HOUR:
            await soak.order(*soak.chance.choice(ORDERS))
            soak.take_stock()
        soak.sum_up()
        print(f"Calls that the model failed: {len(service.bodies)}")
        soak.mind.close()
    if soak.wrongs:
        raise SystemExit(1)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--hours", type=float, default=8)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--spawns", default="wooded", help="the seed picks one of them")
    parser.add_argument("--out", type=Path, help="an empty folder")
    options = parser.parse_args()
    options.out = options.out or Path(tempfile.mkdtemp(prefix="aiplayer-soak-"))
    react(lambda _: play(options), _reactor=install_reactor())


if __name__ == "__main__":
    main()
