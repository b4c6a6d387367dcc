"""Processes that outlive their parent and are found again by a label on their command line.

A pid file could name a reused pid, or never get written when the parent is killed.
"""

import os
import subprocess
import time
import warnings
from contextlib import suppress
from pathlib import Path

import psutil


def label(name: str, value: object) -> str:
    """An option that means nothing to Java."""
    return f"-Dciteshift.{name}={value}"


def labels(process: psutil.Process) -> dict[str, str]:
    """Empty for any other process, and for one that has ended."""
    with suppress(psutil.Error):
        options = [word for word in process.cmdline() if word.startswith("-Dciteshift.")]
        return dict(option.removeprefix("-Dciteshift.").partition("=")[::2] for option in options)
    return {}


def find(name: str, value: object) -> psutil.Process | None:
    return next((p for p in psutil.process_iter() if labels(p).get(name) == str(value)), None)


def spawn(command: list[str], folder: Path, log: Path, *, detach: bool) -> subprocess.Popen[bytes]:
    """A detached process has a session of its own, which the terminal's Ctrl-C does not reach."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
    # Without a UTF-8 locale Java cannot open paths that are not ASCII.
    environment = inherited | {"LC_ALL": "C.UTF-8", "NEO4J_HOME": str(folder)}
    with log.open("wb") as output:
        return subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            cwd=folder,
            env=environment,
            start_new_session=detach,
        )


def leave_running(command: list[str], folder: Path, log: Path, *, detach: bool = True) -> psutil.Process:
    with warnings.catch_warnings(action="ignore", category=ResourceWarning):
        return psutil.Process(spawn(command, folder, log, detach=detach).pid)


def alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        # A zombie's other threads may still be exiting, and hold its files and ports until they have.
        exited = process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1
        return process.is_running() and not exited
    return False


def end(process: psutil.Process | None, patience: float = 0) -> None:
    """Gives the process `patience` seconds to exit by itself, then kills it."""
    deadline = time.monotonic() + patience
    with suppress(psutil.NoSuchProcess):
        if process and patience:
            process.terminate()
        while process and alive(process):
            if time.monotonic() >= deadline:
                process.kill()
            time.sleep(0.01)
