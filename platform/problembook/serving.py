"""Serves the site, and keeps a worker process alive beside it."""

import ipaddress
import socket
import subprocess
import sys
import threading
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from waitress.server import create_server

from problembook.errors import Refusal
from problembook.operations import health
from problembook.tabular.limits import MAX_UPLOAD_BYTES

RESTART_DELAY = 2
WEB_THREADS = 6


def is_loopback(host: str) -> bool:
    return ipaddress.ip_address(socket.getaddrinfo(host, None)[0][4][0]).is_loopback


class WebServer:
    def __init__(self, host: str, port: int) -> None:
        from problembook.wsgi import application

        try:
            if not is_loopback(host) and not settings.SITE_URL:
                settings.ALLOWED_HOSTS = ["*"]  # The room knows a laptop by whichever address it was handed.
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            listener = socket.create_server((host, port), family=family, backlog=1024)
        except (OSError, OverflowError) as error:
            raise Refusal(f"Cannot listen on {host}, port {port}: {error}. Try another --port.") from None
        shown = socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        self.url = settings.SITE_URL or f"http://{shown}:{listener.getsockname()[1]}"
        self._server = create_server(
            application,
            sockets=[listener],
            threads=WEB_THREADS,
            connection_limit=900,
            asyncore_use_poll=True,
            max_request_body_size=MAX_UPLOAD_BYTES,
            **_proxy_settings(),
        )

    def run(self, *, with_worker: bool = True) -> None:
        """Serve until Ctrl-C or SIGTERM, then let the worker finish its open calls."""
        health.expect_worker()
        with WorkerSupervisor() if with_worker else nullcontext():
            self._server.run()
            self._server.close()


def _proxy_settings() -> dict[str, Any]:
    if not settings.SITE_URL.startswith("https://"):
        return {}
    headers = "x-forwarded-for x-forwarded-proto"
    return {"trusted_proxy": settings.TRUSTED_PROXY, "trusted_proxy_headers": headers}


class WorkerSupervisor:
    """The worker stops when its standard input closes, so it does not outlive a server that was killed."""

    def __enter__(self) -> None:
        self._stopping = threading.Event()
        self._process = self._spawn()
        self._watcher = threading.Thread(target=self._restart_when_dead, daemon=True)
        self._watcher.start()

    def __exit__(self, *exception: object) -> None:
        self._stopping.set()
        self._process.terminate()
        try:
            self._watcher.join()
        finally:
            self._process.kill()  # Still alive only if Ctrl-C was pressed again.

    @staticmethod
    def _spawn() -> subprocess.Popen[bytes]:
        command = [sys.executable, "-P", "-m", "problembook", "worker", "--until-input-closes"]
        return subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True)

    def _restart_when_dead(self) -> None:
        while True:
            self._process.wait()
            if self._stopping.wait(RESTART_DELAY):
                return
            print("The worker stopped. Starting another.", file=sys.stderr)
            self._process = self._spawn()
