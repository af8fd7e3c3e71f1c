"""What one server allows. Each is far above what an evening needs."""

import time

MESSAGE_BYTES = 4096
REQUEST_BYTES = 32_768
CHIPS = 10**9  # JavaScript must hold every sum of them exactly.
GAMES = 100
NAMES = 200
CLAIMS = 10
SOCKETS_FOR_A_BROWSER = 3
SOCKETS_WITHOUT_A_NAME = 100
HTTP_CONNECTIONS = 100
# For each second, and at once.
MESSAGE_RATE = 10, 40
REQUEST_RATE = 20, 200
SECONDS_TO_ANSWER = 10


class TokenBucket:
    """Allows a steady `rate` a second, and a `burst` after a rest."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._tokens, self._filled_at = burst, time.monotonic()

    def take(self) -> bool:
        """Whether one more is allowed now."""
        now = time.monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._filled_at) * self._rate)
        self._filled_at, is_allowed = now, self._tokens >= 1
        self._tokens -= is_allowed
        return is_allowed

    def give_back(self) -> None:
        self._tokens += 1
