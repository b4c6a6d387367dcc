"""Starts the server's process."""

from pathlib import Path

import psutil

from citeshift_graph.server import java, process, settings
from citeshift_graph.server.home import Home


def identity(home: Home) -> str:
    """Tells this folder from one that stood at its path before, and follows it when it is moved."""
    status = home.path.stat()
    return f"{status.st_dev}:{status.st_ino}"


def launch(
    home: Home,
    classpath: list[Path],
    java_options: list[str],
    *,
    browser: bool = False,
    repair: bool = False,
    detach: bool = True,
) -> psutil.Process:
    bolt = settings.free_port(home.path)
    labels = {"server": home.path, "folder": identity(home), "bolt": bolt}
    chosen = settings.connector("bolt", bolt) | (settings.REPAIR if repair else {})
    chosen["server.memory.pagecache.size"] = f"{settings.megabytes(1 / 4, at_most=65536)}m"
    if browser:
        labels["http"] = http = settings.free_port(home.path, other_than=bolt)
        chosen |= settings.browser(http, bolt)
    settings.write(home.path, chosen)
    home.log.parent.mkdir(exist_ok=True)
    heap = settings.megabytes(1 / 4, at_most=16384)
    command = java.command(
        classpath,
        *(process.label(name, value) for name, value in labels.items()),
        f"-Xmx{heap}m",
        f"-XX:MaxNewSize={min(heap // 3, 512)}m",  # Java never gives back what short-lived objects took.
        *java.PATIENT_COMPILERS,
        *java_options,
        java.SERVER,
        f"--home-dir={home.path}",
        f"--config-dir={home.path / 'conf'}",
        "--console-mode",
    )
    return process.leave_running(command, home.path, home.log, detach=detach)
