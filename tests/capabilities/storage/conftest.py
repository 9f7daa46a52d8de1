import pytest

from aiplayer.capabilities.storage import bank_costs


@pytest.fixture
def perilous(monkeypatch):
    """Odds at which a few diamonds are worth banking."""
    monkeypatch.setattr(bank_costs, "loss_rate", lambda *_: 1 / 100)
    monkeypatch.setattr(bank_costs, "NEW_CHEST_TICKS", 360)
