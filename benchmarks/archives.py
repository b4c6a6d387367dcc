"""Articles packed into an archive, the same bytes every time."""

import gzip
import io
import tarfile
from collections.abc import Iterable
from pathlib import Path


def write(path: Path, articles: Iterable[bytes]) -> None:
    with gzip.GzipFile(path, "wb", 1, mtime=0) as file, tarfile.open(fileobj=file, mode="w") as archive:
        for number, content in enumerate(articles):
            entry = tarfile.TarInfo(f"{number}.xml")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
