"""From the handshake to a server that has accepted who we are."""

from aiplayer.client.address import Address
from aiplayer.client.session import Fields, Handlers, Session

_LOGIN, _TRANSFER = 2, 3


class Login:
    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def handlers(self) -> Handlers:
        return {"login_plugin_request": self._decline_plugin, "success": self._success}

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
        session.send("login_start", {"username": session.account.name, "playerUUID": session.uuid})

    def _decline_plugin(self, fields: Fields) -> None:
        self._session.send("login_plugin_response", {"messageId": fields["messageId"]})

    def _success(self, fields: Fields) -> None:
        session = self._session
        session.uuid, session.stage = fields["uuid"], "waiting for the world"
        if session.features.has_configuration:
            session.stage = "configuration"
            session.send("login_acknowledged", {})
