"""Conversations with jailed programs, and keeping some of them warm."""

import socket
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from subprocess import TimeoutExpired
from typing import Generic, TypeVar

from evaluations import sandbox

SET_UP_SECONDS = 1800
KEPT_BYTES = 2**20


class Ended(Exception):  # noqa: N818
    """The other side is gone. The message is the last that it printed."""


class Flood(Ended):
    pass


class Line:
    """Sending and reading raise TimeoutError at the deadline, which is on the monotonic clock."""

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._received = bytearray()

    def send(self, text: str, deadline: float) -> None:
        self._wait_until(deadline)
        try:
            self._connection.sendall(text.encode())
        except ConnectionError:
            return  # The next read tells, with the program's last words.

    def read_until(self, marker: str, deadline: float, most_bytes: int = KEPT_BYTES) -> str:
        """All that comes before the marker. A verdict is never cut, lest its tail be taken for its start."""
        return self._read(marker, deadline, most_bytes, may_forget=False)

    def skip_until(self, marker: str, deadline: float) -> str:
        """For output of any size, of which the end is returned."""
        return self._read(marker, deadline, KEPT_BYTES, may_forget=True)

    def _read(self, marker: str, deadline: float, kept_bytes: int, *, may_forget: bool) -> str:
        wanted, searched = marker.encode(), 0
        while (end := self._received.find(wanted, searched)) < 0:
            if len(self._received) > kept_bytes and not may_forget:
                raise Flood(f"Its reply has more than {kept_bytes:,} bytes.")
            del self._received[:-kept_bytes]
            searched = max(0, len(self._received) - len(wanted))
            self._wait_until(deadline)
            try:
                chunk = self._connection.recv(2**16)
            except ConnectionError:
                chunk = b""
            if not chunk:
                raise Ended(self._received.decode(errors="replace").strip())
            self._received += chunk
        text = self._received[:end].decode(errors="replace")
        del self._received[: end + len(wanted)]
        return text

    def close(self) -> None:
        self._connection.close()

    def _wait_until(self, deadline: float) -> None:
        if (seconds := deadline - time.monotonic()) <= 0:
            raise TimeoutError
        self._connection.settimeout(seconds)


class Session(Line):
    def __init__(self, command: Sequence[str], jail: sandbox.Jail) -> None:
        ours, theirs = socket.socketpair()
        with theirs:
            self.process = sandbox.start(command, jail, theirs)
        super().__init__(ours)

    def is_alive(self) -> bool:
        return self.process.returncode is None

    def was_killed(self) -> bool:
        """From outside the jail, which nothing inside can reach."""
        with suppress(TimeoutExpired):
            return self.process.wait(0.5) < 0
        return False

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        super().close()


S = TypeVar("S", bound=Session)


class Shelf(Generic[S]):
    """Idle sessions, by the header that they have loaded. The one that has waited longest makes room."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._idle: list[tuple[str, S]] = []
        self._lock = threading.Lock()

    def take(self, header: str) -> S | None:
        with self._lock:
            for entry in reversed(self._idle):
                if entry[0] == header and entry[1].is_alive():
                    self._idle.remove(entry)
                    return entry[1]
        return None

    def put(self, header: str, session: S) -> None:
        with self._lock:
            self._idle.append((header, session))
            self._make_room()

    def close(self) -> None:
        with self._lock:
            self._size = 0
            self._make_room()

    def _make_room(self) -> None:
        while len(self._idle) > self._size:
            self._idle.pop(0)[1].close()


def after(seconds: float) -> float:
    return time.monotonic() + seconds
