"""A scenario file on a real server: an operator's client named Owner sends each line."""

import re
from collections import Counter
from itertools import product, takewhile

from loguru import logger

from aiplayer.jobs.task import Outcome
from aiplayer.releases import game_data
from aiplayer.runners.order_results import OrderResults
from aiplayer.sandbox.land.flat import FlatLand
from aiplayer.sandbox.scenario.steps import Command, Wait, Whisper, read_steps
from aiplayer.sandbox.server import Sandbox
from aiplayer.skills.failure import Failure, Reason
from aiplayer_world.ticks import SECOND
from tests.acceptance.inventory import read_inventory

BOT, OWNER = "Bot", "Owner"
FLAT_SPAWN = (0.5, 64.0, 0.5)

# From the top down, so that nothing falls or flows into what is finished.
_FLAT = {(64, 127): "air", (63, 63): "grass_block", (60, 62): "dirt", (40, 59): "stone"}
_OF_THE_LAND = re.compile(r"(minecraft:)?(setblock|fill|summon|item replace block)\b", re.I)
_OF_ITEMS = re.compile(r"(minecraft:)?(give|clear|item replace entity)\b", re.I)


def steps_for(text, version, spawn):
    """Checked as the sandbox checks them, with `~` counted from `spawn`."""
    sandbox = Sandbox(version, FlatLand(game_data(version)), difficulty="hard", animals=False)
    sandbox.level.spawn = spawn
    return read_steps(text, sandbox)


def flattening(radius):
    """Commands that make the land round 0, 0 as `--flat` has it, each within the game's limit."""
    starts = range(-radius // 16 * 16, radius + 1, 16)
    for ((low, high), block), x, z in product(_FLAT.items(), starts, starts):
        yield f"fill {x} {low} {z} {x + 15} {high} {z + 15} {block}"


class FilePlay:
    """`owner` has `command` and `heard`. `console` answers a command. `tick` waits for one."""

    def __init__(self, owner, console, tick, spawn):
        self._owner, self._console, self._tick, self._spawn = owner, console, tick, spawn
        self._refused = []
        self._given = Counter()  # to the owner by commands, less what they took

    async def set_stage(self, steps):
        """Builds the land of the opening commands, before the bot joins. Returns the rest."""
        await self.reset(OWNER)
        opening = takewhile(lambda step: isinstance(step, Command), steps)
        land = [step for step in opening if _OF_THE_LAND.match(step.text)]
        for step in land:
            await self._run(step)
        return [step for step in steps if step not in land]

    async def reset(self, player):
        for command in ("gamemode survival {}", "clear {}", "effect clear {}", "tp {} {} {} {}"):
            await self._owner.command(command.format(player, *self._spawn))

    async def play(self, steps, agent, limit):
        """The result, with the inventories as the server's console shows them."""
        await self.reset(BOT)
        log, deadline = OrderResults(agent, lambda: agent.ticks), agent.ticks + limit
        self._owner.heard.clear()

        async def wait(going):
            while going() and agent.ticks < deadline:
                await self._tick()

        async def pause(ticks):
            until = agent.ticks + ticks
            await wait(lambda: agent.ticks < until)

        left, unseen = [*steps, Wait()], True
        while left and agent.ticks < deadline:
            match step := left.pop(0):
                case Command():
                    await self._run(step)
                    unseen = True
                case Whisper():
                    await pause(SECOND * unseen)
                    log.expect(step.text)
                    self._owner.whisper(BOT, step.text)
                    while log.unheard():
                        await self._tick()
                    unseen = False
                case Wait():
                    await (wait(log.at_hand) if step.ticks is None else pause(step.ticks))
        for task in list(agent.tasks) if agent.ticks >= deadline else ():
            agent.fail(task, Failure(Reason.TIME))
        summary = log.close(Outcome.TIMEOUT for step in left if not isinstance(step, Wait))
        for _ in range(3 * SECOND):  # for its last words, and a throw that is still in the air
            await self._tick()
        return {
            **summary,
            "inventory": dict(await self._inventory(BOT)),
            "delivered": dict(await self._inventory(OWNER) - self._given),
            "deaths": agent.deaths,
            "heard": [whisper.text for whisper in self._owner.heard],
            "refused": self._refused,
        }

    async def _run(self, step):
        if counted := _OF_ITEMS.match(step.text):
            self._given.subtract(await self._inventory(OWNER))
        if refusal := await self._owner.command(step.text):
            self._refused.append(f"line {step.line}: {refusal}")
            logger.warning("The server refused {}", self._refused[-1])
        if counted:
            self._given.update(await self._inventory(OWNER))

    async def _inventory(self, player):
        return read_inventory(await self._console(f"data get entity {player}"))
