"""The jars that Java is given.

Java checks a signed jar anew at every start, and keeps its classes out of the ahead-of-time cache. That
costs a quarter of a start. The pinned SHA-256 already vouches for such a jar, so Java gets a copy
without the signature.
"""

import hashlib
import io
import os
import re
import zipfile
from contextlib import suppress
from pathlib import Path

from citeshift_graph.progress import Progress
from citeshift_graph.server import jars

_SIGNED = "org.eclipse.collections"
_SIGNATURE = re.compile(r"META-INF/[^/]*\.(SF|RSA|MF)")


def of_neo4j(progress: Progress) -> list[Path]:
    pinned = jars.pinned("neo4j")
    files = zip(pinned, jars.fetch(pinned, progress), strict=True)
    return [_unsigned(file) if jar.group == _SIGNED else file for jar, file in files]


def _unsigned(jar: Path) -> Path:
    """The copy is named by its own SHA-256, so a damaged one is noticed and made again."""
    for copy in jar.parent.glob(f"{jar.stem}.*.unsigned"):
        if copy.name == f"{jar.stem}.{jars.sha256_of(copy)}.unsigned":
            return copy
    content = io.BytesIO()
    with zipfile.ZipFile(jar) as signed, zipfile.ZipFile(content, "w") as plain:
        for entry in signed.infolist():
            if not _SIGNATURE.fullmatch(entry.filename):
                plain.writestr(entry, signed.read(entry), zipfile.ZIP_STORED)
    copy = jar.with_name(f"{jar.stem}.{hashlib.sha256(content.getbuffer()).hexdigest()}.unsigned")
    with suppress(OSError):  # A read-only cache only means slower starts.
        partial = copy.with_suffix(f".{os.getpid()}.partial")
        partial.write_bytes(content.getbuffer())
        return partial.replace(copy)
    return jar
