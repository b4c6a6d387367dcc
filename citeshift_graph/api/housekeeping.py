"""Our own server: starting and stopping it, backups, and Neo4j Browser."""

import webbrowser
from contextlib import closing
from pathlib import Path

import pandas as pd

from citeshift_graph.api.base import Connected, PathLike
from citeshift_graph.errors import InputError, StoreError
from citeshift_graph.graph import store
from citeshift_graph.graph.database import Database
from citeshift_graph.paths import expanded
from citeshift_graph.server import backup
from citeshift_graph.server.address import Address
from citeshift_graph.server.own import OwnServer


class Housekeeping(Connected):
    def server_start(self, *, repair: bool = False) -> pd.DataFrame:
        """Starts our own server, which any verb does by itself, and returns `server_status()`.

        `repair` drops the half-written end of a transaction log, which a full disk can leave.
        """
        self._own("server start").start(repair=repair)
        return self.server_status()

    def server_stop(self) -> bool:
        """Stops our own server. False if it was not running."""
        server = self._own("server stop")
        self.close()
        stopped = server.stop()
        self.progress.say(
            f"The server of {self.home.path} {'has stopped' if stopped else 'was not running'}."
        )
        return stopped

    def server_status(self) -> pd.DataFrame:
        """One row: how to connect with any Neo4j client. Starts nothing."""
        if self.server:
            status = self.server.status()
            if not status["running"]:
                self.progress.say(
                    f"The server is not running. `{self.home.command('server start')}` starts it."
                )
        else:
            assert self.remote
            with closing(Database(self.remote)) as db:
                about = db.read("store/server")[0]
            status = {"running": True, "uri": self.remote.uri, "username": self.remote.username, **about}
        return pd.DataFrame([status])

    def backup(self, file: PathLike, *, overwrite: bool = False) -> Path:
        """Writes the whole graph, with its results and vectors, to one file. The server pauses meanwhile."""
        server = self._own("backup")
        target = expanded(file).resolve()
        if target.exists() and not target.is_file():
            raise InputError(f"{file} is not a file. Name one, such as {Path(file, 'citeshift.dump')}.")
        if target.exists() and not overwrite:
            raise InputError(f"{file} exists. Name another file, or give --overwrite to replace it.")
        if not target.parent.is_dir():
            raise InputError(f"There is no folder {target.parent}. Create it, or name another file.")
        nothing = StoreError(
            f"{self.home.path} holds no graph to back up. Check --home, or load files first."
        )
        if not server.has_store:
            raise nothing
        with server.write_lock():
            # Starting also recovers a store that was not shut down cleanly, which a dump needs.
            if not store.state(self.workspace.db).exists:
                raise nothing
            self.close()
            backup.write(server, target)
        self.progress.say(f"Wrote {target} ({target.stat().st_size / 1e6:.1f} MB).")
        return target

    def restore(self, file: PathLike, *, overwrite: bool = False) -> None:
        """Makes this home's graph that of a backup. A home that has a graph needs `overwrite`."""
        server = self._own("restore")
        source = expanded(file).resolve()
        if not source.is_file():
            raise InputError(f"There is no file {file}. Name one that `citeshift backup` wrote.")

        def check(address: Address) -> None:
            with closing(Database(address)) as db:
                if not store.state(db).exists:
                    raise InputError(
                        f"{file} is a Neo4j dump, but not of a citeshift graph. Nothing changed."
                    )

        with server.write_lock():
            if not overwrite and server.has_store and self.workspace.db.read("store/anything"):
                raise StoreError(
                    f"{self.home.path} already holds a graph. Restore into a new --home, or give "
                    "--overwrite to replace that graph for good."
                )
            self.close()
            backup.restore(server, source, check)
        self.progress.say(f"Restored {source}. {server.how_to_stop}")

    def browse(self, *, open_page: bool = True) -> str:
        """Serves Neo4j Browser on this machine, opens it, and returns its URL."""
        server = self._own("browse")
        self.close()
        url = server.serve_browser()
        self.progress.say(f"Sign in as neo4j, with the password in {self.home.password_file}.")
        if open_page:
            webbrowser.open(url)
        return url

    def _own(self, verb: str) -> OwnServer:
        if self.server is None:
            raise InputError(
                f"`{verb}` is for citeshift's own server, but NEO4J_URI names another one. "
                "Use that server's own tools, or unset NEO4J_URI."
            )
        return self.server
