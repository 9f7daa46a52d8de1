"""One line of `aiplayer doctor`."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Diagnosis:
    stage: str
    ok: bool
    detail: str
    sure: bool = True  # if not, the check showed nothing either way, and does not count as failed

    @property
    def verdict(self) -> str:
        return "FAILED" if not self.ok else "ok" if self.sure else "unsure"
