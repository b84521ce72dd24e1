"""Limits on how often something may be done. allauth counts sign-ins itself (see the settings)."""

import hashlib
import math
import time
from collections.abc import Callable
from typing import Any, TypeVar

from allauth.core.internal.ratelimit import truncate_ip
from django.core.cache import cache
from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest

MINUTE = 60
WRONG_GUESSES_PER_MINUTE = 100

T = TypeVar("T")


class TooManyRequests(Exception):  # noqa: N818
    def __init__(self, seconds: int) -> None:
        wait = f"{seconds // MINUTE} minutes" if seconds > MINUTE else "a minute"
        super().__init__(f"Too many tries. Wait {wait}, then try again.")
        self.seconds = seconds


class LocalCache(LocMemCache):
    """Roomy, or a flood of new counts would push out those that hold someone back."""

    def __init__(self, name: str, params: dict[str, Any]) -> None:
        super().__init__(name, params | {"OPTIONS": {"MAX_ENTRIES": 100_000}})


class Limit:
    """So many in the minute that starts with the first."""

    def __init__(self, key: str, allowed: int) -> None:
        self.allowed = allowed
        self.ends = cache.get_or_set(f"limit:{key}", time.time() + MINUTE, MINUTE) or 0.0
        self.counter = f"limit:{key}:{self.ends}"

    def check(self) -> None:
        self._refuse_if(cache.get(self.counter, 0) >= self.allowed)

    def spend(self) -> None:
        cache.add(self.counter, 0, 2 * MINUTE)
        self._refuse_if(cache.incr(self.counter) > self.allowed)

    def _refuse_if(self, exceeded: bool) -> None:
        if exceeded:
            raise TooManyRequests(max(1, math.ceil(self.ends - time.time())))


def client_address(request: HttpRequest) -> str:
    """The web server has resolved a trusted proxy, so no header counts. An IPv6 network is one address."""
    return str(truncate_ip(request.META["REMOTE_ADDR"]))


def guarded(request: HttpRequest, kind: str, secret: str, look_up: Callable[[str], T]) -> T:
    """Looks a secret up, unless too many wrong ones have come from this address.

    The same wrong one counts once: a room that opens an expired link is not guessing.
    """
    guesses = Limit(f"{kind}:{client_address(request)}", WRONG_GUESSES_PER_MINUTE)
    guesses.check()
    found = look_up(secret)
    digest = hashlib.sha256(secret.encode(errors="replace")).hexdigest()
    if not found and cache.add(f"{guesses.counter}:{digest}", True, MINUTE):
        guesses.spend()
    return found
