import pytest_twisted

from tests.support.account_service import account_service


@pytest_twisted.async_yield_fixture()
async def service():
    async with account_service() as running:
        yield running
