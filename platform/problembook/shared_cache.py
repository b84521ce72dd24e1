"""A cache in Redis. While Redis is down each process keeps its own, so sign-in stays open and limited."""

import json
import logging
import time
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

from problembook.limits import LocalCache

logger = logging.getLogger(__name__)

TIMEOUT = 1
PAUSE = 10  # So that a Redis that hangs does not slow every request.


class SharedCache(BaseCache):
    _down_until: dict[str, float] = {}  # On the class, since each thread has an instance.

    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        # JSON in place of pickle, so that whoever can write to Redis cannot run code here.
        options = {"serializer": json, "socket_connect_timeout": TIMEOUT, "socket_timeout": TIMEOUT}
        self._url = url
        self._redis = RedisCache(url, params | {"OPTIONS": options})
        self._local = LocalCache(url, params)

    def _ask(self, method: str, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= self._down_until.get(self._url, 0):
            try:
                return getattr(self._redis, method)(*args, **kwargs)
            except RedisError as error:
                logger.warning("Redis failed (%s), so limits are counted per process.", type(error).__name__)
                self._down_until[self._url] = time.monotonic() + PAUSE
        return getattr(self._local, method)(*args, **kwargs)

    def add(self, *args: Any, **kwargs: Any) -> Any:
        return self._ask("add", *args, **kwargs)

    def get(self, *args: Any, **kwargs: Any) -> Any:
        return self._ask("get", *args, **kwargs)

    def set(self, *args: Any, **kwargs: Any) -> Any:
        return self._ask("set", *args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> Any:
        return self._ask("delete", *args, **kwargs)

    def incr(self, key: Any, delta: int = 1, version: int | None = None) -> Any:
        try:
            return self._ask("incr", key, delta, version)
        except ValueError:  # The count began in the other store.
            return delta
