"""A mineflayer script playing on a sandbox, in real time."""

import json
import subprocess

from twisted.internet.task import LoopingCall
from twisted.internet.threads import deferToThread

from aiplayer.bridge import install_reactor
from aiplayer.sandbox.tcp import Listener
from tests.conftest import PEERS


async def play(node, script, sandbox, direct, player="Flayer"):
    """What the script prints. `direct` is called with the sandbox in every tick."""
    listener = Listener(sandbox, install_reactor())
    director = LoopingCall(direct, sandbox)
    director.start(0.05)
    try:
        command = [node, PEERS / script, str(listener.port), player]
        run = await deferToThread(
            subprocess.run, command, capture_output=True, encoding="utf-8", timeout=120
        )
    finally:
        director.stop()
        listener.stop()
    assert (run.returncode, run.stderr) == (0, "")
    return json.loads(run.stdout)
