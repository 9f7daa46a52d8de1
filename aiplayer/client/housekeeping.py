"""The server's questions that keep a connection open, in configuration and in play."""

from loguru import logger

from aiplayer.client.address import Address, AddressError, parse_address
from aiplayer.client.context import ConnectionContext, Fields, Handlers
from aiplayer_protocol.errors import ProtocolError

MAX_COOKIE_BYTES = 5120
MAX_COOKIES = 256
_CHUNKS_PER_TICK = 16.0
_PACK_LOADED, _PACK_ACCEPTED, _PACK_DOWNLOADED = 0, 3, 4
_BRAND = b"\x08aiplayer"  # a string, with its length


class Housekeeping:
    def __init__(self, context: ConnectionContext) -> None:
        self._context = context
        self.cookies = dict(context.options.cookies)

    @property
    def handlers(self) -> Handlers:
        send = self._context.send
        return {
            "success": lambda _: self._introduce(in_configuration=True),
            "login": lambda _: self._introduce(in_configuration=False),
            "keep_alive": lambda fields: send("keep_alive", fields),
            "ping": lambda fields: send("pong", fields),
            # Knowing no pack makes the server spell out every registry entry.
            "select_known_packs": lambda _: send("select_known_packs", {"packs": []}),
            "chunk_batch_finished": lambda _: send(
                "chunk_batch_received", {"chunksPerTick": _CHUNKS_PER_TICK}
            ),
            "resource_pack_send": self._resource_pack,
            "add_resource_pack": self._resource_pack,
            "cookie_request": self._give_cookie,
            "store_cookie": self._store_cookie,
            "transfer": self._transfer,
            "code_of_conduct": self._code_of_conduct,
            "finish_configuration": self._finish_configuration,
        }

    def _introduce(self, in_configuration: bool) -> None:
        if in_configuration != self._context.features.has_configuration:
            return
        self._context.send("custom_payload", {"channel": "minecraft:brand", "data": _BRAND})
        settings = {
            "locale": "en_us",
            "viewDistance": self._context.options.view_distance,
            "chatFlags": 0,  # any other mode stops whispers
            "chatColors": True,
            "skinParts": 0x7F,
            "mainHand": 1,
            "enableTextFiltering": False,
            "enableServerListing": True,
            "particleStatus": "minimal",
        }
        self._context.send("settings", settings)

    def _resource_pack(self, fields: Fields) -> None:
        """A pack only changes sights and sounds, so nothing is fetched from its address."""
        downloaded = [_PACK_DOWNLOADED] if "uuid" in fields else []
        for result in (_PACK_ACCEPTED, *downloaded, _PACK_LOADED):
            self._context.send("resource_pack_receive", {**fields, "result": result})

    def _give_cookie(self, fields: Fields) -> None:
        key = fields["cookie"]
        self._context.send("cookie_response", {"key": key, "value": self.cookies.get(key)})

    def _store_cookie(self, fields: Fields) -> None:
        key, value = fields["key"], fields["value"]
        if len(value) > MAX_COOKIE_BYTES or len(self.cookies.keys() | {key}) > MAX_COOKIES:
            raise ProtocolError(f"cookies are limited to {MAX_COOKIES} of {MAX_COOKIE_BYTES} bytes")
        self.cookies[key] = value

    def _transfer(self, fields: Fields) -> None:
        named = self._context.printable(str(Address(fields["host"], fields["port"])))
        if not self._context.options.allow_transfer:
            self._context.give_up(f"The server sends us to {named}, and transfers are not allowed.")
            return
        try:
            self._context.end(f"The server sends us to {named}.", transfer=parse_address(named))
        except AddressError as error:
            self._context.give_up(f"The server's transfer cannot be followed. {error}")

    def _code_of_conduct(self, fields: Fields) -> None:
        context = self._context
        logger.info("The server's code of conduct: {}", context.printable(fields["contents"]))
        if context.options.accept_conduct:
            context.send("accept_code_of_conduct", {})
        else:
            context.stage = "reading the code of conduct"
            context.give_up("The server's code of conduct must be accepted in the settings first.")

    def _finish_configuration(self, _: Fields) -> None:
        self._context.send("finish_configuration", {})
        self._context.stage = "waiting for the world"
