"""From the handshake to a server that has accepted who we are."""

from collections.abc import Callable

from twisted.python.failure import Failure

from aiplayer.client.address import Address
from aiplayer.client.context import ConnectionContext, Fields, Handlers
from aiplayer_protocol.errors import ProtocolError
from aiplayer_protocol.keys import KeyExchange, exchange_keys, login_key

_LOGIN, _TRANSFER = 2, 3


class Login:
    def __init__(self, context: ConnectionContext, encrypt: Callable[[bytes], None]) -> None:
        self._context = context
        self._encrypt = encrypt
        self._keys_exchanged = False

    @property
    def handlers(self) -> Handlers:
        return {
            "login_plugin_request": self._decline_plugin,
            "encryption_begin": self._exchange_keys,
            "success": self._success,
        }

    def start(self, protocol: int, address: Address) -> None:
        context = self._context
        context.stage = "logging in"
        handshake = {
            "protocolVersion": protocol,
            "serverHost": address.host,
            "serverPort": address.port,
            "nextState": _TRANSFER if context.options.transferred else _LOGIN,
        }
        context.send("set_protocol", handshake)
        key = login_key(context.account.keys, context.features)
        identity = {"username": context.account.name, "playerUUID": context.uuid, "signature": key}
        context.send("login_start", identity)

    def _exchange_keys(self, fields: Fields) -> None:
        context = self._context
        if self._keys_exchanged:
            raise ProtocolError("encryption was asked for twice")
        self._keys_exchanged = True
        exchange = exchange_keys(fields, context.account.keys, context.features)
        if context.account.join and fields.get("shouldAuthenticate", True):
            context.stage = "proving the account to the session service"
            joined = context.account.join(exchange.server_hash)
            joined.addCallbacks(lambda _: self._answer(exchange, True), self._not_vouched_for)
        else:
            # A world opened to LAN asks for encryption too, and then lets anyone in.
            self._answer(exchange, False)

    def _answer(self, exchange: KeyExchange, authenticated: bool) -> None:
        self._context.stage, self._context.authenticated = "logging in", authenticated
        self._context.send("encryption_begin", exchange.reply)
        self._encrypt(exchange.secret)

    def _not_vouched_for(self, failure: Failure) -> None:
        permanent = getattr(failure.value, "permanent", True)
        self._context.end(failure.getErrorMessage(), permanent=permanent)

    def _decline_plugin(self, fields: Fields) -> None:
        self._context.send("login_plugin_response", {"messageId": fields["messageId"]})

    def _success(self, fields: Fields) -> None:
        context = self._context
        context.uuid, context.stage = fields["uuid"], "waiting for the world"
        if context.features.has_configuration:
            context.stage = "configuration"
            context.send("login_acknowledged", {})
