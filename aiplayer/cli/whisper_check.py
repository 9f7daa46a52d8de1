"""`aiplayer doctor` has the bot whisper to itself, which tries both ways and troubles nobody."""

import secrets
from typing import Any

from twisted.internet.task import deferLater

from aiplayer.cli.diagnosis import Diagnosis
from aiplayer.client.client import Client
from aiplayer.client.formats import VANILLA_MSG, known_format, ways_to_be_heard
from aiplayer.client.options import Options
from aiplayer.client.receipts import WAIT_TICKS, WhisperReceipt
from aiplayer_world.ticks import TICK_S


async def try_whispers(reactor: Any, client: Client, options: Options) -> list[Diagnosis]:
    client.body.whisper(client.name, f"aiplayer doctor {secrets.token_hex(4)}")
    for _ in range(2 * WAIT_TICKS):
        await deferLater(reactor, TICK_S)
        receipt = client.receipts.last
        if receipt and (receipt.heard or receipt.ticks_left <= 0):
            break
    if receipt is None:
        return [Diagnosis("speaking", False, f"no whisper could be sent: {client.stage}")]
    if not (receipt.heard or receipt.echoes):
        lost = "the bot's whisper to itself did not come back."
        if receipt.objection:
            return [Diagnosis("speaking", False, f"{lost} {receipt.trouble}")]
        detail = f"{lost} The server said nothing, so try /msg {client.name} help after joining"
        return [Diagnosis("speaking", True, detail, sure=False)]
    return [Diagnosis("speaking", True, f"/{receipt.command} works"), _chat_in(receipt, options)]


def _chat_in(receipt: WhisperReceipt, options: Options) -> Diagnosis:
    bot = receipt.to
    if receipt.heard and receipt.command != VANILLA_MSG:
        return Diagnosis("hearing", True, "a whisper is heard")
    if receipt.heard:
        # An owner who may use the plugin's /msg is heard in its format, which cannot be tried.
        only = f"/{VANILLA_MSG} is heard, but a plugin has taken /msg and keeps the bot from it"
        if options.plugin_formats or options.passphrase:
            return Diagnosis("hearing", True, f"{only}. Try /msg {bot} in the game", sure=False)
        trouble = f"{only}. {ways_to_be_heard(bot, 'essentials')}"
    elif known := next(filter(None, map(known_format, receipt.echoes)), None):
        trouble = f"whispers come in a plugin's format. {ways_to_be_heard(bot, known[0])}"
    else:
        lines = " and ".join(f'"{line}"' for line in receipt.echoes[:2])
        trouble = (
            f"a whisper to itself came back as {lines}. Put a pattern for the incoming line in"
            " whisper_formats, with the groups (?P<sender>...) and (?P<text>...); or whisper"
            f" with /{VANILLA_MSG} {bot}"
        )
    return Diagnosis("hearing", False, trouble)
