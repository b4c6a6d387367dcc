"""Waits until a server answers queries, or says why it never will."""

import time
from contextlib import suppress

import neo4j
import psutil

from citeshift_graph.errors import ServerError
from citeshift_graph.server import java, process
from citeshift_graph.server.address import Address
from citeshift_graph.server.home import Home
from citeshift_graph.server.settings import DATABASE, LOOPBACK, USERNAME

# Counted from when the port opens. Recovery after a crash comes before that, and takes what it takes.
PATIENCE_SECONDS = 60


class Unusable(ServerError):
    """The process has ended, or runs without its database. A restart may help."""


def uri(server: psutil.Process) -> str:
    return f"bolt://{LOOPBACK}:{process.labels(server).get('bolt')}"


def wait_for(server: psutil.Process, home: Home, *, found_running: bool = False) -> Address:
    """A server that was `found_running` without a port may be hung in its shutdown, so it gets no extra time."""
    deadline = time.monotonic() + PATIENCE_SECONDS if found_running else None
    while process.alive(server):
        if _listens(server):
            deadline = deadline or time.monotonic() + PATIENCE_SECONDS
            password = home.password_file.read_text(errors="replace").strip()
            address = Address(uri(server), USERNAME, password, DATABASE)
            if _answers(address, home):
                return address
        if deadline and time.monotonic() > deadline:
            raise ServerError(
                f"Neo4j at {uri(server)} does not answer. If it is recovering from a crash, try again later. "
                f"If not, run `{home.command('server stop')}`, then this command again."
            )
        time.sleep(0.05)
    raise Unusable(_why_it_ended(home))


def _listens(server: psutil.Process) -> bool:
    """Asks the process and not the port, so that the password never goes to another program."""
    ports = {int(port) for name, port in process.labels(server).items() if name in ("bolt", "http")}
    with suppress(psutil.Error):
        open_ports = {c.laddr.port for c in server.net_connections("tcp") if c.status == psutil.CONN_LISTEN}
        return bool(ports) and ports <= open_ports
    return False


def _answers(address: Address, home: Home) -> bool:
    auth = (address.username, address.password)
    try:
        with (
            neo4j.GraphDatabase.driver(address.uri, auth=auth, connection_acquisition_timeout=10) as driver,
            driver.session(database=address.database) as session,
        ):
            session.run("RETURN 1").consume()
    except neo4j.exceptions.DriverError:
        return False
    except neo4j.exceptions.Neo4jError as error:
        if "RateLimit" in str(error.code):  # For five seconds after three wrong passwords from anyone.
            return False
        if ".Security." in str(error.code):
            raise ServerError(
                f"Neo4j refused the password in {home.password_file}. Put the right one there, or delete "
                "that file: citeshift then sets a new password and keeps the graph."
            ) from error
        if "OutOfMemory" in str(error.code):  # Someone's large query, which Neo4j is about to end.
            return False
        raise Unusable(
            f"Neo4j cannot open the store in {home.path}; logs/debug.log there says why. If the disk was "
            f"full, free some space and run `{home.command('server start --repair')}`. Otherwise restore a "
            f"backup: `{home.command('restore FILE --overwrite')}`."
        ) from error
    return True


def _why_it_ended(home: Home) -> str:
    log = home.log.read_text(errors="replace") if home.log.exists() else ""
    if "FileLockException" in log:
        return (
            f"Another Neo4j is using {home.path}, perhaps from another machine or container. "
            "Stop it there, or give --home another folder."
        )
    if "BindException" in log:
        return "Another program took Neo4j's port as it started. Run the command again: it picks a free one."
    return (
        f"Neo4j ended while starting. Run the command again, or see {home.log}: {java.last_words(home.log)}"
    )
