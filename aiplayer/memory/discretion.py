"""Keeping secrets out of what is written down."""

import re
from collections.abc import Iterable
from typing import Any


class Discretion:
    def __init__(self, secrets: Iterable[str]) -> None:
        longest_first = sorted(filter(None, secrets), key=len, reverse=True)
        self._secrets = re.compile("|".join(map(re.escape, longest_first)) or "(?!)", re.IGNORECASE)

    def text(self, text: str) -> str:
        """Also drops what UTF-8 cannot hold, as half of a surrogate pair."""
        return self._secrets.sub("***", text).encode("utf-8", "replace").decode("utf-8")

    def data(self, value: Any) -> Any:
        """JSON data, with the same shape."""
        if isinstance(value, dict):
            return {key: self.data(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self.data(each) for each in value]
        return self.text(value) if isinstance(value, str) else value
