"""Why a call gave no reply. It is a value, since a service's own words may echo the key."""

from enum import StrEnum, auto


class ModelFault(StrEnum):
    OFF = auto()
    KEY = auto()
    BALANCE = auto()
    REQUEST = auto()
    BUSY = auto()
    DOWN = auto()
    NETWORK = auto()
    TIMEOUT = auto()
    BLANK = auto()
    CUT_OFF = auto()
    INTERRUPTED = auto()
    WITHHELD = auto()
    OVERSIZED = auto()
    GARBLED = auto()
    TASK_CAP = auto()
    DAY_CAP = auto()
    LEDGER = auto()


class ModelError(Exception):
    def __init__(
        self, fault: ModelFault, status: int | None = None, retry_after: float = 0
    ) -> None:
        super().__init__(f"{fault} (HTTP {status})" if status else fault.value)
        self.fault = fault
        self.status = status
        self.retry_after = retry_after  # seconds
