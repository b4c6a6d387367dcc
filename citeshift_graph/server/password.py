"""A home's random password."""

import hashlib
import secrets
import shutil

from citeshift_graph.server.home import Home
from citeshift_graph.server.settings import USERNAME
from citeshift_graph.server.swap import PARTS

ROUNDS = 1024


def renew(home: Home) -> None:
    """Gives a stopped server a new password. Users live in the `system` database, apart from the graph."""
    for part in PARTS:
        shutil.rmtree(home.data / part / "system", ignore_errors=True)
    password, salt = secrets.token_hex(16), secrets.token_bytes(32)
    # What `neo4j-admin dbms set-initial-password` writes, without the second that it takes to start Java.
    digest = salt + password.encode()
    for _ in range(ROUNDS):
        digest = hashlib.sha256(digest).digest()
    (home.data / "dbms").mkdir(parents=True, exist_ok=True)
    (home.data / "dbms" / "auth.ini").write_text(
        f"{USERNAME}:SHA-256,{digest.hex()},{salt.hex()},{ROUNDS}:\n"
    )
    partial = home.scratch / "password"
    partial.touch(0o600)
    partial.write_text(password + "\n")
    partial.replace(home.password_file)
