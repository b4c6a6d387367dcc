"""The server's configuration: private, quiet, and sized to the machine."""

import socket
import zlib
from contextlib import suppress
from pathlib import Path

import psutil

from citeshift_graph.errors import ServerError

MB = 2**20
USERNAME = DATABASE = "neo4j"
LOOPBACK = "127.0.0.1"
# Below the ports that systems hand to outgoing connections.
PORTS = range(17000, 27000)

# No broadcasts on the local network and no reports to Neo4j's maker.
QUIET = {
    "server.fleet_discovery.enabled": "false",
    "dbms.fleet_manager.enabled": "false",
    "dbms.usage_report.enabled": "false",
    "client.allow_telemetry": "false",
}
FIXED = QUIET | {
    "server.default_listen_address": LOOPBACK,
    "server.bolt.enabled": "true",
    "server.http.enabled": "false",
    "server.https.enabled": "false",
    "dbms.security.auth_enabled": "true",
    # Otherwise LOAD CSV reads any file of the user's.
    "server.directories.import": "import",
    # Otherwise a stop takes ten seconds.
    "internal.dbms.bolt.netty_server_shutdown_quiet_period_duration": "0s",
    # Otherwise transaction logs take gigabytes.
    "db.tx_log.preallocate": "false",
    "db.tx_log.rotation.retention_policy": "keep_none",
    "internal.dbms.dump_diagnostics": "false",
}

# Drops the half-written end of a transaction log. Only on request: it would hide real damage too.
REPAIR = {"internal.dbms.tx_log.fail_on_corrupted_log_files": "false"}


def memory() -> int:
    """The bytes that this machine has, or this container may use."""
    limits = [psutil.virtual_memory().total]
    for file in ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"):
        with suppress(OSError, ValueError):
            limits.append(int(Path(file).read_text()))
    return min(limits)


def megabytes(share: float, at_most: int) -> int:
    """A share of the memory. What other homes and programs hold, up to half, is left to them."""
    usable = min(memory(), max(psutil.virtual_memory().available, memory() // 2))
    return min(max(int(usable * share) // MB, 256), at_most)


def free_port(home: Path, other_than: int | None = None) -> int:
    """The same port for a home at every start, or the next one if another program has it."""
    first = zlib.crc32(bytes(home / "bolt")) % len(PORTS)
    for port in (*PORTS[first:], *PORTS[:first]):
        with suppress(OSError), socket.create_server((LOOPBACK, port)):
            if port != other_than:
                return port
    raise ServerError(f"Cannot listen on any port of {LOOPBACK}. Allow that, or set NEO4J_URI to a server.")


def connector(name: str, port: int) -> dict[str, str]:
    address = f"{LOOPBACK}:{port}"
    return {f"server.{name}.listen_address": address, f"server.{name}.advertised_address": address}


def browser(http_port: int, bolt_port: int) -> dict[str, str]:
    """Serves Neo4j Browser. As shipped it calls outside services, which this policy forbids."""
    policy = (
        f"default-src 'self'; connect-src 'self' ws://{LOOPBACK}:{bolt_port}; "
        "script-src 'self' 'unsafe-inline' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; "
        "img-src 'self' data:; font-src 'self' data:; worker-src 'self' blob:; frame-ancestors 'none'"
    )
    return connector("http", http_port) | {
        "server.http.enabled": "true",
        "server.http_enabled_modules": "BROWSER",
        "dbms.security.http_static_content_security_policy_header": policy,
    }


def write(folder: Path, settings: dict[str, str]) -> None:
    (folder / "conf").mkdir(exist_ok=True)
    lines = [f"{name}={value}\n" for name, value in (FIXED | settings).items()]
    (folder / "conf" / "neo4j.conf").write_text("# Written anew at every start.\n" + "".join(lines))
