"""One bot of a name on a server at a time, among all that share a data folder."""

from contextlib import suppress
from hashlib import sha256

from filelock import BaseFileLock, FileLock, Timeout

from aiplayer.client.accounts import Account
from aiplayer.client.address import Address
from aiplayer.client.net.errors import JoinError
from aiplayer.settings import Settings


class BotLock:
    """The system lets go of it however the process ends."""

    def __init__(self, settings: Settings, address: Address) -> None:
        self._folder, self._server = settings.data_dir, address.canonical
        self._find_account = settings.account_source()
        self._lock: BaseFileLock | None = None

    async def account(self) -> Account:
        """The account tells the name, so it takes the lock. Raises JoinError or AuthError."""
        account = await self._find_account()
        if self._lock is None:
            self._take(account.name)
        return account

    def move_to(self, address: Address) -> None:
        """The world has another port now. The next `account` takes the lock for that."""
        if address.canonical != self._server:
            self.release()
            self._server, self._lock = address.canonical, None

    def release(self) -> None:
        if self._lock:
            self._lock.release()

    def _take(self, name: str) -> None:
        digest = sha256(f"{name.casefold()} {self._server}".encode()).hexdigest()
        lock = FileLock(self._folder / "locks" / f"{digest[:16]}.lock")
        with suppress(OSError):  # a folder that cannot be written to keeps no bot out
            try:
                lock.acquire(timeout=0)
            except Timeout:
                raise JoinError(
                    "account",
                    f"{name} already plays on {self._server} from the data folder {self._folder}."
                    " Stop that one first, or give this one another --name.",
                    permanent=True,
                ) from None
            self._lock = lock
