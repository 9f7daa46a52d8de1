"""Commands out, signed where the server can check that, and the chat that they acknowledge."""

from loguru import logger

from aiplayer.client.context import Context, Fields, Handlers
from protocol.keys import ChatKeys
from protocol.signing import ChatSigner, Packet

_RENEW_AHEAD_MS = 4 * 3600 * 1000
_RENEW_RETRY_MS = 10 * 60 * 1000


class Commands:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._signer = ChatSigner(context.features, context.uuid, None)
        self._msg_takes_signature = True
        self._next_renewal_ms = 0

    @property
    def handlers(self) -> Handlers:
        handlers = {
            "success": self._logged_in,
            "login": self._entered,
            "server_data": self._check_enforcement,
            "player_chat": lambda fields: self._send(self._signer.saw(fields)),
            "start_configuration": lambda _: self._send(self._signer.flush()),
        }
        if self._context.account.keys:
            handlers["declare_commands"] = self._read_command_tree
        return handlers

    def send(self, command: str, message: str | None) -> None:
        """`message` is the text that ends a /msg, the only part that is ever signed.

        With no key, the plain command packet serves: vanilla runs a /msg from it wherever it
        would run one with no signature, and some servers know no other packet.
        """
        line = command if message is None else f"{command} {message}"
        signed = message if self._signs and self._msg_takes_signature else None
        self._send(self._signer.command(line, self._now_ms(), signed))

    def tick(self) -> None:
        """Renew the chat key in good time: a server refuses all that an expired one signs."""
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
        self._msg_takes_signature = True
        self._send(self._signer.start(self._signs))
        self._check_enforcement(fields)

    def _check_enforcement(self, fields: Fields) -> None:
        if fields.get("enforcesSecureChat") and self._context.authenticated and not self._signs:
            logger.warning(
                "The server enforces signed chat and this account has no chat key: "
                "the bot will hear whispers, but its answers may be refused."
            )

    def _read_command_tree(self, fields: Fields) -> None:
        """A plugin's own /msg takes plain text, and a signature for it breaks the chain."""
        nodes = dict(enumerate(fields["nodes"]))
        for number in nodes.get(fields["rootIndex"], {}).get("children", ()):
            if _detail(nodes, number).get("name") == "msg":
                self._msg_takes_signature = _leads_to_message(nodes, number)


def _detail(nodes: dict[int, Fields], number: int) -> Fields:
    return nodes.get(number, {}).get("extraNodeData") or {}


def _leads_to_message(nodes: dict[int, Fields], start: int) -> bool:
    waiting, seen = [start], set()
    while waiting:
        number = waiting.pop()
        if number in nodes and number not in seen:
            seen.add(number)
            if _detail(nodes, number).get("parser") == "minecraft:message":
                return True
            waiting += [*nodes[number]["children"], nodes[number]["redirectNode"]]
    return False
