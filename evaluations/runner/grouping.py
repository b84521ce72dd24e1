"""One thread does the database work of all the threads that wait on providers, in groups.

A thousand open calls then need one connection, and a commit serves many of them.
"""

import logging
import queue
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any, TypeVar

from django.db import InterfaceError, OperationalError, connection, transaction

logger = logging.getLogger(__name__)

Item = TypeVar("Item")
Result = TypeVar("Result")
Step = Callable[[Sequence[Any]], Sequence[Any]]

GATHERING_SECONDS = 0.04
RETRY_SECONDS = 1


class GroupWriter:
    def __init__(self) -> None:
        self._waiting: queue.SimpleQueue[tuple[Step, Any, Future[Any]] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._serve, name="writer", daemon=True)
        self._thread.start()

    def do(self, step: Callable[[Sequence[Item]], Sequence[Result]], item: Item) -> Result:
        """Runs `step` on this item and others in one transaction, and returns this item's result."""
        future: Future[Result] = Future()
        self._waiting.put((step, item, future))
        return future.result()

    def close(self) -> None:
        self._waiting.put(None)
        self._thread.join()

    def _serve(self) -> None:
        while first := self._waiting.get():
            time.sleep(GATHERING_SECONDS)
            groups: dict[Step, list[tuple[Any, Future[Any]]]] = defaultdict(list)
            for entry in [first, *(self._waiting.get() for _ in range(self._waiting.qsize()))]:
                if entry is None:
                    self._waiting.put(None)
                else:
                    groups[entry[0]].append(entry[1:])
            for step, entries in groups.items():
                self._run(step, entries)
        connection.close()

    def _run(self, step: Step, entries: list[tuple[Any, Future[Any]]]) -> None:
        try:
            results = _until_stored(step, [item for item, _ in entries])
        except Exception as error:
            if len(entries) == 1:
                entries[0][1].set_exception(error)
            else:  # One bad item must not take the others with it.
                for entry in entries:
                    self._run(step, [entry])
        else:
            for (_, future), result in zip(entries, results, strict=True):
                future.set_result(result)


def _until_stored(step: Step, items: list[Any]) -> Sequence[Any]:
    """While the disk is full or the database away, responses wait in memory, and nothing new is claimed."""
    while True:
        try:
            with transaction.atomic():
                return step(items)
        except (OperationalError, InterfaceError) as error:
            logger.error("Cannot write to the database (%s). Nothing more is sent until that works.", error)
            connection.close()
            time.sleep(RETRY_SECONDS)
