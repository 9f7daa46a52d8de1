"""Commands, in the packet that each version wants."""

from aiplayer.client.session import Session


class Commands:
    def __init__(self, session: Session) -> None:
        self._session = session

    def send(self, command: str, message: str | None) -> None:
        session = self._session
        line = command if message is None else f"{command} {message}"
        if not session.features.command_packet:
            session.send("chat", {"message": f"/{line}"})
            return
        fields = {
            "command": line,
            "timestamp": int(session.options.now() * 1000),
            "salt": 0,
            "argumentSignatures": [],
            "signedPreview": False,
            "previousMessages": [],
            "messageCount": 0,
            "acknowledged": bytes(3),
        }
        session.send("chat_command", fields)
