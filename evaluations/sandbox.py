"""Runs a program that nobody has vouched for, with limits and no network. Plain Python."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import IO, Any

SECONDS = 60
MEMORY_BYTES = 1024 * 2**20
OUTPUT_BYTES = 100_000
PROCESSES = 4
NOBODY = 65534

SEARCH_PATH = "/usr/local/bin:/usr/bin:/bin"
_READABLE = ("/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache")


class NoSandbox(Exception):  # noqa: N818
    pass


@dataclass(frozen=True)
class Run:
    output: str
    problem: str  # Empty if it ended well.


def run(command: Sequence[str], source: str, *, seconds: float = SECONDS) -> Run:
    """The program reads `source` on standard input."""
    if not shutil.which("bwrap", path=SEARCH_PATH):
        raise NoSandbox("Scripts run only under bubblewrap, which is not installed on this server.")
    if problem := _run(["true"], "", seconds=10).problem:
        raise NoSandbox(f"Scripts run only under bubblewrap, which does not work on this server. {problem}")
    if not shutil.which(command[0], path=SEARCH_PATH):
        raise NoSandbox(f"{command[0]} is not installed on this server.")
    return _run(command, source, seconds=seconds)


def _run(command: Sequence[str], source: str, *, seconds: float) -> Run:
    limits = [
        f"--as={MEMORY_BYTES}",
        f"--fsize={OUTPUT_BYTES + 1}",
        f"--nproc={PROCESSES + 1}",
        "--nofile=64",
        "--core=0",
    ]
    jail = [
        *(
            "bwrap",
            "--unshare-all",
            "--unshare-user",
            "--disable-userns",
            "--die-with-parent",
            "--new-session",
        ),
        *(part for path in _READABLE for part in ("--ro-bind-try", path, path)),
        *(
            "--dev",
            "/dev",
            "--remount-ro",
            "/dev",
            "--size",
            str(2**24),
            "--tmpfs",
            "/tmp",
            "--remount-ro",
            "/",
        ),
        *("--chdir", "/tmp", "prlimit", *limits, "--"),
    ]
    # The limit on processes does not bind root.
    user: dict[str, Any] = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
    environment = {"PATH": SEARCH_PATH, "HOME": "/tmp", "LANG": "C.UTF-8", "OMP_NUM_THREADS": "1"}
    with TemporaryFile() as output, TemporaryFile() as errors:
        try:
            status = subprocess.run(
                [*jail, *command],
                input=f"{source}\n".encode(),
                stdout=output,
                stderr=errors,
                env=environment,
                cwd="/",
                timeout=seconds,
                **user,
            ).returncode
        except subprocess.TimeoutExpired:
            return Run(_text(output), f"It was stopped after {seconds:g} seconds.")
        if output.seek(0, os.SEEK_END) > OUTPUT_BYTES:
            return Run("", f"It printed more than {OUTPUT_BYTES:,} bytes.")
        return Run(
            _text(output), f"It ended with status {status}. {_text(errors)[-1000:]}".strip() if status else ""
        )


def _text(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read(OUTPUT_BYTES).decode(errors="replace").replace("\0", "\ufffd").strip()
