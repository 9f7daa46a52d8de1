"""Commands out, signed where the server can check that, and the chat that they acknowledge."""

from loguru import logger

from aiplayer.client.command_tree import CommandTree
from aiplayer.client.context import ConnectionContext, Fields, Handlers
from aiplayer.client.formats import VANILLA_MSG
from aiplayer.client.receipts import WhisperReceipt
from aiplayer_protocol.keys import ChatKeys
from aiplayer_protocol.signing import ChatSigner, Packet

_RENEW_AHEAD_MS = 4 * 3600 * 1000
_RENEW_RETRY_MS = 10 * 60 * 1000


class CommandSender:
    def __init__(self, context: ConnectionContext) -> None:
        self._context = context
        self._signer = ChatSigner(context.features, context.uuid, None)
        self._msg, self._msg_is_vanillas = "msg", True
        self._next_renewal_ms = 0

    @property
    def handlers(self) -> Handlers:
        return {
            "success": self._logged_in,
            "login": self._entered,
            "server_data": self._check_enforcement,
            "player_chat": lambda fields: self._send(self._signer.saw(fields)),
            "start_configuration": lambda _: self._send(self._signer.flush()),
            "declare_commands": self._read_command_tree,
        }

    def send(self, command: str, message: str | None) -> None:
        """`message` is the text that ends a /msg, the only part that is ever signed.

        With no key, the plain command packet serves: vanilla runs a /msg from it wherever it
        would run one with no signature, and some servers know no other packet.
        """
        if message is None:
            self._send(self._signer.command(command, self._now_ms(), None))
        else:
            self._whisper(command.partition(" ")[2], message)

    def _whisper(self, target: str, message: str) -> None:
        name, context, vanilla = target.strip('"'), self._context, self._msg_is_vanillas
        listed = [each.lower() for each in context.players.values()]
        online = name.lower() in listed
        if not (vanilla or online) and any(name.lower() in each for each in listed):
            logger.info("{} is away, and /msg would pick a player of a like name. Not sent.", name)
            return
        context.receipts.sent(WhisperReceipt(self._msg, name, message, online))
        # A plugin's /msg takes no name in quotes, and a signature for it would break the chain.
        line = f"{self._msg} {target if vanilla else name} {message}"
        signed = message if self._signs and vanilla else None
        self._send(self._signer.command(line, self._now_ms(), signed))

    def tick(self) -> None:
        self._context.receipts.tick()
        self._renew_key()

    def _renew_key(self) -> None:
        """In good time: a server refuses all that an expired one signs."""
        keys, renew = self._signer.keys, self._context.account.renew_keys
        if keys and renew and self._signs and self._context.features.chat_sessions:
            now = self._now_ms()
            if now >= max(keys.expires_ms - _RENEW_AHEAD_MS, self._next_renewal_ms):
                self._next_renewal_ms = now + _RENEW_RETRY_MS
                renew().addCallback(self._renewed)

    def _renewed(self, keys: ChatKeys | None) -> None:
        old = self._signer.keys
        # A server kicks for an older key, and goes on with the old chain for the same one.
        if keys and old and keys.expires_ms > old.expires_ms:
            self._signer.keys = keys
            if self._context.world:  # otherwise the next play login announces it
                self._send(self._signer.new_session())

    def _now_ms(self) -> int:
        return int(self._context.options.now() * 1000)

    @property
    def _signs(self) -> bool:
        # Under an offline UUID the key is another player's, and presenting it gets the bot kicked.
        return self._context.online_mode and self._context.account.keys is not None

    def _send(self, packet: Packet | None) -> None:
        if packet:
            self._context.send(*packet)

    def _logged_in(self, fields: Fields) -> None:
        self._signer = ChatSigner(
            self._context.features, fields["uuid"], self._context.account.keys
        )

    def _entered(self, fields: Fields) -> None:
        self._msg, self._msg_is_vanillas = "msg", True
        self._send(self._signer.start(self._signs))
        self._check_enforcement(fields)

    def _check_enforcement(self, fields: Fields) -> None:
        if fields.get("enforcesSecureChat") and self._context.authenticated and not self._signs:
            logger.warning(
                "The server enforces signed chat and this account has no chat key: "
                "the bot will hear whispers, but its answers may be refused."
            )

    def _read_command_tree(self, fields: Fields) -> None:
        """EssentialsX takes /msg over, and by default lets only operators use it.

        The game's own stays on offer under its full name, unless the server forbids that too.
        """
        tree = CommandTree(fields)
        msg = VANILLA_MSG if "msg" not in tree and VANILLA_MSG in tree else "msg"
        if msg not in (self._msg, "msg"):
            logger.info("The bot may not use /msg here, so it whispers with /{}.", msg)
        self._msg = msg
        self._msg_is_vanillas = msg not in tree or tree.takes_message(msg)
