"""From the handshake to a server that has accepted who we are."""

from collections.abc import Callable

from twisted.python.failure import Failure

from aiplayer.client.address import Address
from aiplayer.client.session import Fields, Handlers, Session
from protocol.errors import ProtocolError
from protocol.keys import KeyExchange, exchange_keys, login_key

_LOGIN, _TRANSFER = 2, 3


class Login:
    def __init__(self, session: Session, encrypt: Callable[[bytes], None]) -> None:
        self._session = session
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
        session = self._session
        session.stage = "logging in"
        handshake = {
            "protocolVersion": protocol,
            "serverHost": address.host,
            "serverPort": address.port,
            "nextState": _TRANSFER if session.options.transferred else _LOGIN,
        }
        session.send("set_protocol", handshake)
        key = login_key(session.account.keys, session.features)
        identity = {"username": session.account.name, "playerUUID": session.uuid, "signature": key}
        session.send("login_start", identity)

    def _exchange_keys(self, fields: Fields) -> None:
        session = self._session
        if self._keys_exchanged:
            raise ProtocolError("encryption was asked for twice")
        self._keys_exchanged = True
        exchange = exchange_keys(fields, session.account.keys, session.features)
        if session.account.join and fields.get("shouldAuthenticate", True):
            session.stage = "proving the account to the session service"
            joined = session.account.join(exchange.server_hash)
            joined.addCallbacks(lambda _: self._answer(exchange, True), self._not_vouched_for)
        else:
            # A world opened to LAN asks for encryption too, and then lets anyone in.
            self._answer(exchange, False)

    def _answer(self, exchange: KeyExchange, authenticated: bool) -> None:
        self._session.stage, self._session.authenticated = "logging in", authenticated
        self._session.send("encryption_begin", exchange.reply)
        self._encrypt(exchange.secret)

    def _not_vouched_for(self, failure: Failure) -> None:
        permanent = getattr(failure.value, "permanent", True)
        self._session.end(failure.getErrorMessage(), permanent=permanent)

    def _decline_plugin(self, fields: Fields) -> None:
        self._session.send("login_plugin_response", {"messageId": fields["messageId"]})

    def _success(self, fields: Fields) -> None:
        session = self._session
        session.uuid, session.stage = fields["uuid"], "waiting for the world"
        if session.features.has_configuration:
            session.stage = "configuration"
            session.send("login_acknowledged", {})
