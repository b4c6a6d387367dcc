"""A process that outlives its parent and is found again by a mark on its command line."""

import os
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import psutil


def spawn(command: list[str], log: Path, **environment: str) -> subprocess.Popen[bytes]:
    """Starts a command in a session of its own, where the terminal's Ctrl-C does not reach it."""
    # Without a UTF-8 locale Java cannot open paths that are not ASCII.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
    with log.open("wb") as output:
        return subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            cwd=log.parent,
            env={**inherited, "LC_ALL": "C.UTF-8", **environment},
            start_new_session=True,
        )


def find(mark: str) -> psutil.Process | None:
    """The live process that has this argument. A pid file could be stale, or never get written."""
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if mark in process.cmdline():
                return process
    return None


def alive(process: psutil.Process) -> bool:
    try:
        # A zombie's other threads may still be exiting, and hold its files and ports until they have.
        return process.is_running() and (process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1)
    except psutil.NoSuchProcess:
        return False


def end(process: psutil.Process, patience: float) -> None:
    """Asks the process to exit, and kills it after `patience` seconds."""
    deadline = time.monotonic() + patience
    with suppress(psutil.NoSuchProcess):
        process.terminate()
        while alive(process):
            if time.monotonic() > deadline:
                process.kill()
            time.sleep(0.01)
