"""One bot's hold on a world that was found by its announcement, which anybody can send."""

from collections.abc import Collection
from typing import Any

from aiplayer.client.address import Address
from aiplayer.client.client import Client
from aiplayer.client.net.lan import LanWorld
from aiplayer.client.net.route import ServerRoute
from aiplayer.runners.bot_lock import BotLock


class LanFollower:
    """It also serves as the client's `password_servers`."""

    def __init__(
        self, reactor: Any, world: LanWorld, lock: BotLock, login_servers: Collection[Address]
    ) -> None:
        self._reactor, self._world, self._lock = reactor, world, lock
        self._login_servers = [server.canonical for server in login_servers]
        self._admitted: Client | None = None
        self._seed: int | None = None  # of the world that the bot was last in

    async def locate(self) -> ServerRoute:
        route = await self._world.route(self._reactor)
        self._lock.move_to(route.target)
        return route

    def check(self, client: Client | None) -> None:
        """Before the bot acts. One player's worlds may all be "New World": only the seed tells."""
        if client is None or client.world is None or client.address != self._world.address:
            return
        seed = client.world.hashed_seed
        if self._admitted in (None, client) or seed == self._seed:
            self._admitted, self._seed = client, seed
        else:
            self._world.shun()
            client.leave("This is another world of the same name.")

    def is_set_for(self, server: Address) -> bool:
        """`server` is where the world was first heard, unless the bot has been transferred."""
        moved = server == self._world.first_address.canonical
        return (self._world.address.canonical if moved else server) in self._login_servers

    def claim(self, server: Address) -> str:
        return "A world that is found by its announcement may be anybody's."
