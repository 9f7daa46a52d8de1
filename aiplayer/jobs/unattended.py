"""Work that goes on without the bot, such as a furnace's, as the obtain loop sees it."""

from collections.abc import Awaitable, Callable
from typing import Protocol

from aiplayer.planning.resolver.resolve import Plan, Situation
from aiplayer.planning.resolver.schedule import Stock
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor

StepSkill = Callable[[Actor, Step], Awaitable[None]]


class Unattended(Protocol):
    """A source makes one each time that the bot sets out to get something."""

    def instead_of_waiting(
        self, situation: Situation, plan: Plan, stock: Stock
    ) -> tuple[Step, StepSkill] | None:
        """A step to take out of turn, so that the bot and this work go on side by side."""

    async def collect(self) -> bool:
        """Go for a result that is due before the next step. False if none is."""

    async def wind_up(self) -> None:
        """The goals are met: take back what is still under way."""
