"""Who may ask the panel, and how often."""

import secrets
from collections.abc import Callable
from http import HTTPStatus

_HTTP_PORT = 80  # which browsers leave out
_NAMES = ("127.0.0.1", "localhost")


class RequestRefused(Exception):
    """`code` is what the page knows it by; `words` are for whoever has no page."""

    def __init__(self, status: HTTPStatus, code: str, words: str) -> None:
        super().__init__(words)
        self.status, self.code = status, code


def nowhere() -> RequestRefused:
    return RequestRefused(HTTPStatus.CONFLICT, "nowhere", "The bot is not in a world yet.")


class Allowance:
    """So many at once, and then so many a second."""

    def __init__(self, seconds: Callable[[], float], burst: int, per_second: float) -> None:
        self._seconds, self._burst, self._per_second = seconds, burst, per_second
        self._left, self._since = float(burst), seconds()

    def spend(self) -> None:
        now = self._seconds()
        earned = max(0.0, now - self._since) * self._per_second  # the clock may be set back
        self._left, self._since = min(self._burst, self._left + earned), now
        if self._left < 1:
            raise RequestRefused(
                HTTPStatus.TOO_MANY_REQUESTS, "rate", "Too many requests. Wait a moment."
            )
        self._left -= 1


class PanelAuth:
    def __init__(self, port: int) -> None:
        self.token = secrets.token_urlsafe(24)
        self._hosts = {name if port == _HTTP_PORT else f"{name}:{port}" for name in _NAMES}

    def check_source(self, host: str, origin: str | None) -> None:
        """Another site's page can reach loopback, under its own origin or a rebound name."""
        if host.lower() not in self._hosts:
            raise RequestRefused(
                HTTPStatus.FORBIDDEN, "host", "Open the panel at 127.0.0.1 or localhost."
            )
        if origin is not None and origin.lower() != f"http://{host.lower()}":
            raise RequestRefused(
                HTTPStatus.FORBIDDEN, "origin", "Only the panel's own page may ask."
            )

    def check_token(self, token: bytes) -> None:
        if not secrets.compare_digest(token, self.token.encode()):
            raise RequestRefused(
                HTTPStatus.UNAUTHORIZED,
                "token",
                "Open the whole address that the bot printed when it started.\n"
                "请打开机器人启动时显示的完整地址。",
            )
