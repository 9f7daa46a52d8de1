"""Masking secrets in whatever is written down, shown or sent to the model."""

import json
import re
from collections.abc import Iterable
from typing import Any


class Redactor:
    def __init__(self, secrets: Iterable[str]) -> None:
        forms = {form for secret in secrets if secret for form in _forms_of(secret)}
        longest_first = sorted(forms, key=lambda form: (-len(form), form))
        self._secrets = re.compile("|".join(map(re.escape, longest_first)) or "(?!)", re.IGNORECASE)

    def text(self, text: str) -> str:
        """Also replaces what UTF-8 cannot hold, as half of a surrogate pair."""
        return self._secrets.sub("***", text).encode("utf-8", "replace").decode("utf-8")

    def data(self, value: Any) -> Any:
        """JSON data, with the same shape."""
        if isinstance(value, dict):
            return {key: self.data(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self.data(each) for each in value]
        return self.text(value) if isinstance(value, str) else value


def _forms_of(secret: str) -> tuple[str, ...]:
    """As it is, and as it stands inside a quoted string."""
    return secret, json.dumps(secret)[1:-1], json.dumps(secret, ensure_ascii=False)[1:-1]
