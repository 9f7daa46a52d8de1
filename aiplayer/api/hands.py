"""What a user's skill acts through."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING

from aiplayer.api import thread
from aiplayer.api.values import ActFailed, Position, Snapshot
from aiplayer_world.ticks import SECOND

if TYPE_CHECKING:
    from aiplayer.agent.orders.user_skills import UserSkill
    from aiplayer.api.session import ApiSession

LONGEST_SAYING = 256
_LONGEST_WAIT_S = 86_400


class Hands:
    """Given to a skill. Each act passes the guard, and raises ActFailed if it is not done."""

    def __init__(self, session: "ApiSession", script: "UserSkill", words: str) -> None:
        self._session, self._script, self._words = session, script, words

    @property
    def words(self) -> str:
        """What followed the skill's name in the order."""
        return self._words

    async def obtain(self, item: str, count: int = 1) -> None:
        """End with so many in the backpack, by whatever work that takes."""
        await self._act(action="make_item", item=item, count=count)

    async def go_to(self, at: tuple[int, int | None, int]) -> None:
        """With no height, to the ground there."""
        await self._act(action="move_near", at=at)

    async def dig(self, at: Position) -> None:
        """Break a natural block with the best tool at hand, and pick up what it drops."""
        x, y, z = at
        if not all(isinstance(part, int) for part in at):
            raise ActFailed(f"A position is three whole numbers, not {at!r}.")
        await self._do(partial(self._script.dig, (x, y, z)))

    async def place(self, item: str, at: Position) -> None:
        """The block is obtained first, if need be."""
        await self._act(action="place_block", item=item, at=at)

    async def hand_over(self, item: str, count: int = 1) -> None:
        """To whoever gave the order, or else to an owner in sight. What is lacking is obtained."""
        await self._do(partial(self._script.hand_over, item, count))

    async def say(self, text: str) -> None:
        """Whisper to the same player. The text is cut to 256 characters."""

        async def say() -> None:
            task, words = self._script.task, self._session.redactor.text(text)[:LONGEST_SAYING]
            self._session.agent.say(task.sender or task.receiver, words, task)

        await self._do(say)

    async def wait(self, seconds: float) -> None:
        """In game time."""
        if not 0 <= seconds <= _LONGEST_WAIT_S:
            raise ActFailed(f"A wait is from 0 to {_LONGEST_WAIT_S} seconds, not {seconds}.")
        await self._do(partial(self._script.wait, round(seconds * SECOND)))

    async def snapshot(self) -> Snapshot:
        return await thread.run(self._session.snapshot())

    async def _act(self, **action: object) -> None:
        await self._do(partial(self._script.act, action))

    async def _do(self, work: Callable[[], Awaitable[None]]) -> None:
        async def act() -> None:
            with self._session.acting(self._script):
                await work()

        await thread.run(act())
