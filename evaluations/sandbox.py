"""Runs a program that nobody has vouched for, with limits and no network. Plain Python."""

import os
import shutil
import stat
import subprocess
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from pathlib import Path
from socket import socket
from tempfile import TemporaryFile
from typing import IO

SECONDS = 60
MEMORY_BYTES = 1024 * 2**20
OUTPUT_BYTES = 100_000
PROCESSES = 4
NOBODY = 65534

SEARCH_PATH = "/usr/local/bin:/usr/bin:/bin"
_JAILED_PID = 2  # Bubblewrap is 1.
_READABLE = ("/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache")


class NoSandbox(Exception):  # noqa: N818
    pass


@dataclass(frozen=True)
class Run:
    output: str
    problem: str  # Empty if it ended well.


@dataclass(frozen=True)
class Jail:
    """What a program gets besides the system's own programs and a small, private /tmp."""

    readable: Sequence[Path] = ()  # Each keeps its path.
    shared: Path | None = None  # Seen as /shared.
    may_write_shared: bool = False
    own_path: Path | None = None  # For a program that looks itself up in /proc, which is not there.
    environment: Mapping[str, str] = field(default_factory=dict)
    memory_bytes: int = MEMORY_BYTES  # Address space of each process.
    processes: int = PROCESSES  # Threads count too.
    open_files: int = 64
    file_bytes: int = OUTPUT_BYTES + 1

    def around(self, command: Sequence[str]) -> list[str]:
        environment = {"PATH": SEARCH_PATH, "HOME": "/tmp", "LANG": "C.UTF-8", "OMP_NUM_THREADS": "1"}
        arguments = ["bwrap", "--unshare-all", "--unshare-user", "--disable-userns", "--die-with-parent"]
        arguments += ["--new-session", "--dev", "/dev", "--remount-ro", "/dev"]
        arguments += ["--size", str(2**24), "--tmpfs", "/tmp"]
        for path in (*_READABLE, *map(str, self.readable)):
            arguments += ["--ro-bind-try", path, path]
        if self.shared:
            arguments += ["--bind" if self.may_write_shared else "--ro-bind", str(self.shared), "/shared"]
        for process in ("self", _JAILED_PID) if self.own_path else ():
            arguments += ["--symlink", str(self.own_path), f"/proc/{process}/exe"]
        for name, value in {**environment, **self.environment}.items():
            arguments += ["--setenv", name, value]
        arguments += ["--remount-ro", "/", "--chdir", "/tmp", "prlimit", "--core=0"]
        arguments += [f"--as={self.memory_bytes}", f"--fsize={self.file_bytes}"]
        arguments += [f"--nproc={self.processes + 1}", f"--nofile={self.open_files}", "--"]
        return [*_as_nobody([*self.readable, *filter(None, [self.shared])]), *arguments, *command]


def _as_nobody(needed: Sequence[Path]) -> list[str]:
    """What to put before a command to keep it from running as root, whom no limit on processes binds."""
    if os.geteuid() != 0:
        return []
    drop = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups", "--pdeathsig=keep"]
    closed = {path: folder for path in needed if (folder := _first_closed_folder(path))}
    if not closed:
        return drop
    # In a view of its own, each closed folder gives way to an open one that holds only what is needed.
    view = ["bwrap", "--die-with-parent", "--dev-bind", "/", "/"]
    for folder in set(closed.values()):
        view += ["--tmpfs", str(folder)]
    for path in closed:
        view += ["--dir", str(path.parent), "--bind-try", str(path), str(path)]
    return [*view, *drop]


def _first_closed_folder(path: Path) -> Path | None:
    return next((above for above in reversed(path.parents) if not above.stat().st_mode & stat.S_IXOTH), None)


def hand_over(folder: Path) -> None:
    """Lets jailed programs into a private folder of ours."""
    if os.geteuid() == 0:
        os.chown(folder, NOBODY, NOBODY)


def is_installed() -> bool:
    return bool(shutil.which("bwrap", path=SEARCH_PATH))


def fault() -> str:
    """Why nothing can run, in words that follow "bubblewrap, which"; empty if all is well."""
    if not is_installed():
        return "is not installed on this server."
    problem = _run(["true"], "", seconds=10, jail=Jail()).problem
    return problem and f"does not work on this server. {problem}"


def run(command: Sequence[str], source: str, *, seconds: float = SECONDS, jail: Jail | None = None) -> Run:
    """The program reads `source` on standard input."""
    if why := fault():
        raise NoSandbox(f"Scripts run only under bubblewrap, which {why}")
    if not shutil.which(command[0], path=SEARCH_PATH):
        raise NoSandbox(f"{command[0]} is not installed on this server.")
    return _run(command, source, seconds=seconds, jail=jail or Jail())


def start(command: Sequence[str], jail: Jail, terminal: socket) -> subprocess.Popen[bytes]:
    """Starts a program that reads from and prints to `terminal`, and lives until it is killed or we end."""
    started: Future[subprocess.Popen[bytes]] = Future()

    def be_parent() -> None:  # Linux ends the program with the thread that started it.
        try:
            line = terminal.fileno()
            process = subprocess.Popen(
                jail.around(command),
                stdin=line,
                stdout=line,
                stderr=line,
                env={"PATH": SEARCH_PATH},
                cwd="/",
                start_new_session=True,  # Ctrl-C is for us to handle.
            )
        except OSError as error:
            started.set_exception(error)
        else:
            started.set_result(process)
            process.wait()

    threading.Thread(target=be_parent, daemon=True).start()
    return started.result()


def _run(command: Sequence[str], source: str, *, seconds: float, jail: Jail) -> Run:
    with TemporaryFile() as output, TemporaryFile() as errors:
        try:
            status = subprocess.run(
                jail.around(command),
                input=f"{source}\n".encode(),
                stdout=output,
                stderr=errors,
                env={"PATH": SEARCH_PATH},
                cwd="/",
                timeout=seconds,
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
