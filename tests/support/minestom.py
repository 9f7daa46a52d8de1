"""Minestom 26.2, a Minecraft server library in Java, under the program in tests/peers/minestom."""

import hashlib
import json
import os
import signal
from contextlib import asynccontextmanager, suppress

from aiplayer.client.address import Address
from tests.acceptance.owner import Owner
from tests.conftest import MINESTOM, MINESTOM_JARS
from tests.support.processes import Process, aiplayer, until

CHEST = (-2, 64, 1)
PLACED = (-2, 64, -2)
FAR = (38, 64, 0)
_PATIENCE_S = 45
# A short life on a busy machine: the quick compiler alone, and no threads for the collector.
_JVM = "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m"


class Minestom:
    def __init__(self, process, port):
        self._process, self.said, self.says = process, process.out, process.says
        self.address = Address("127.0.0.1", port)

    @property
    def complaints(self):
        """Minestom's warnings and exceptions, as of packets that it could not read to the end."""
        return self._process.err

    async def run(self, *command):
        """Its view afterwards of the `players`, their `deeds`, the `chest` and the `blocks`."""
        lines, before = self._process.out, len(self._process.out)
        self._process.type(" ".join(map(str, command)))
        await until(lambda: len(lines) > before, _PATIENCE_S)
        return json.loads(lines[before])


@asynccontextmanager
async def minestom(java, program="Server.java"):
    command = java, *_JVM, "--class-path", os.pathsep.join(_pinned_jars()), program
    # Java announces these on standard error, where that would pass for a complaint.
    environment = {k: v for k, v in os.environ.items() if not ("JAVA" in k and "OPTIONS" in k)}
    with Process(*command, cwd=MINESTOM, env=environment) as process:
        yield Minestom(process, int((await process.says(r"^port (\d+)"))[1]))


def _pinned_jars():
    for line in (MINESTOM / "jars.sha256").read_text(encoding="utf-8").splitlines():
        digest, name = line.split()
        jar = MINESTOM_JARS / name
        assert hashlib.sha256(jar.read_bytes()).hexdigest() == digest, f"{jar} is not as pinned"
        yield str(jar)


async def run_errands(server, folder, *flags):
    """Alice whispers to `aiplayer join`. Gives the last report, what she heard, and the bot's log.

    The last errand is the long walk, so that nothing has to be carried back.
    """
    from twisted.internet import reactor

    flags = "--name", "Bot", "--owner", "Alice", "-v", *flags
    async with Owner(reactor, server.address, "Alice") as alice:
        with aiplayer("join", server.address, *flags, folder=folder) as bot:
            await bot.says("Joined ")

            async def errand(order, ending):
                """The server is the judge; the bot's word only tells when to go on."""
                alice.whisper("Bot", order)
                with suppress(TimeoutError):
                    if (await bot.says(f"^({ending})|^I could not", _PATIENCE_S))[1]:
                        return
                raise AssertionError("\n".join([order, *server.complaints, *bot.err]))

            await server.run("give", "Bot", "iron_shovel", 1)
            await server.run("novelties", "Bot")
            await errand("get 2 dirt", "Delivered")
            # The chest comes only now, as the bot would go a long way from it to dig.
            await server.run("setblock", "chest", *CHEST)
            await server.run("stock", "cinnabar", 20)  # new in 26.2
            await server.run("summon", "cow", 3, 64, -3)
            await errand("use this chest", "I will use the chest")
            await errand("place cinnabar at {} {} {}".format(*PLACED), "The cinnabar is at")
            await errand("put the iron shovel in the chest", "I put")
            await errand("kill that cow", "I have killed")
            await server.run("give", "Bot", "bread", 1)
            before = await server.run("food", "Bot", 12)
            await errand("go to {} {} {}".format(*FAR), "I have got to")
            report = await server.run("report")
            report["walked_from"] = before["players"]["Bot"]["position"]
            bot.signal(signal.SIGINT)  # so that a recording is closed
            await bot.status()
    return report, [whisper.text for whisper in alice.heard], "\n".join(bot.err)
