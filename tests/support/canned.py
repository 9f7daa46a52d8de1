"""A scripted server's bytes, played back to a real command over loopback."""

import json

from twisted.internet.protocol import Factory

from aiplayer_protocol.connection import Connection, Role
from aiplayer_protocol.wire import Wire
from tests.support.scripted import Scripted


class Script(Scripted):
    """Keeps the bytes that it sends."""

    sent = b""

    def send_bytes(self, data):
        self.sent += data
        super().send_bytes(data)


class CannedServer(Factory):
    """Answers a login with the whole script at once. `heard` is all that clients send after."""

    def __init__(self, script):
        self.script = script
        self.handshakes, self.names, self.heard = [], [], b""

    def buildProtocol(self, address):
        return _Playback(self)


class _Playback(Wire):
    def __init__(self, server):
        super().__init__(Connection(server.script.version, Role.SERVER))
        self._server = server

    def frame_received(self, frame):
        server, version = self._server, self._server.script.version
        if frame.name == "set_protocol":
            server.handshakes.append(frame.fields())
        elif frame.name == "ping_start":
            status = {"version": {"name": f"Paper {version.name}", "protocol": version.number}}
            self.send("server_info", {"response": json.dumps(status)})
        elif frame.name == "login_start":
            server.names.append(frame.fields()["username"])
            self.dataReceived = self._hear
            self.transport.write(server.script.sent)

    def _hear(self, data):
        self._server.heard += data
