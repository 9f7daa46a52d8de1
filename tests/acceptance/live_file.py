"""Bringing the operator and the bot onto a server, for one scenario file."""

import math
from contextlib import closing

from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater
from twisted.internet.threads import deferToThread

from aiplayer.agent.assembly import BotCore
from aiplayer.cli.terminal import PlanDisplay
from aiplayer.runners.live_session import LiveSession
from aiplayer_world.ticks import TICK_S
from tests.acceptance.files import FLAT_SPAWN, OWNER, FilePlay, flattening, steps_for
from tests.acceptance.owner import Owner
from tests.support.processes import until

_JOINING_S = 120


async def play_file(reactor, address, rcon, text, settings, *, flat, difficulty, limit):
    """`flat` is the radius of the land to level, or None to play where the owner stands."""

    def console(command):
        return deferToThread(rcon.run, command)

    async with Owner(reactor, address, OWNER, settings.version, view_distance=8) as owner:
        x, y, z = owner.client.world.motion.position
        spawn = FLAT_SPAWN if flat else (math.floor(x) + 0.5, y, math.floor(z) + 0.5)
        steps = steps_for(text, owner.client.version, spawn)
        await console(f"op {OWNER}")
        if refusal := await owner.command(f"difficulty {difficulty}"):
            await _check_operator(owner, refusal)
        if flat:
            await _flatten(owner, flat)
        stage = FilePlay(owner, console, lambda: deferLater(reactor, TICK_S), spawn)
        steps = await stage.set_stage(steps)
        with closing(BotCore(settings)) as mind:
            PlanDisplay(mind.agent, mind.model_calls)
            visit = LiveSession(address, mind)
            staying = Deferred.fromCoroutine(visit.run(reactor))
            try:
                await until(lambda: mind.preloader.done or staying.called, _JOINING_S)
                if not staying.called:
                    return await stage.play(steps, mind.agent, limit)
            finally:
                visit.leave()
                await staying
            raise ConnectionError(f"The bot was thrown out: {visit.thrown_out}")


async def _check_operator(owner, refusal):
    """A difficulty that is already so is refused too."""
    if await owner.command("time query gametime"):
        raise ValueError(f"The server takes no commands from {OWNER}: {refusal}")


async def _flatten(owner, radius):
    await owner.command(f"gamemode spectator {OWNER}")  # out of harm's way
    await owner.command("tp {} {} {} {}".format(OWNER, *FLAT_SPAWN))
    terrain, ends = owner.client.world.terrain, (-radius, radius)
    await until(lambda: all(terrain.loaded(x, z) for x in ends for z in ends), 10 * _JOINING_S)
    for command in (*flattening(radius), "kill @e[type=!player]", "kill @e[type=item]"):
        await owner.command(command)
