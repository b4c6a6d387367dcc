"""Time, memory and disk of `run` on a fresh home, and the time to add 100 articles afterwards.

    python -m benchmarks.growth PATH [--periods 2012-2016,2017-2020] [--home DIR]

With `--periods`, PATH is a folder of archives of full texts, and the last archive's first 100 are held back.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path

from benchmarks import archives
from benchmarks.memory import peak_memory
from benchmarks.row import timed
from citeshift_graph import CiteShift
from citeshift_graph.loaders import files

HELD_BACK = 100


def hold_back(folder: Path, scratch: Path) -> tuple[list[Path], Path]:
    *earlier, last = files.discover([folder])
    new, rest = scratch / "new.tar.gz", scratch / "rest.tar.gz"
    articles = (member.stream.read() for member in files.members(last))
    archives.write(new, islice(articles, HELD_BACK))
    archives.write(rest, articles)
    return [*earlier, rest], new


def command(home: Path, *words: object) -> bytes:
    line = [sys.executable, "-m", "citeshift_graph", *map(str, words), "--home", str(home)]
    with peak_memory() as peak, timed() as measurement:
        output = subprocess.check_output(line)
    disk = sum(path.stat().st_blocks * 512 for path in (home / "data").rglob("*"))
    print(
        f"{words[0]}: {measurement.wall:.1f} s, Python's peak {peak.gigabytes:.2f} GB, store {disk / 1e9:.2f} GB"
    )
    return output


def run(home: Path, *words: object) -> None:
    for step in json.loads(command(home, "run", *words, "--format", "json")):
        print("  {step:8} {seconds:7.1f} s  {outcome}".format(**step), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("path", type=Path)
    parser.add_argument("--periods")
    parser.add_argument("--home", type=Path, help="a new folder in which to keep the graph")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        home = options.home or Path(scratch, "home")
        paths, new = hold_back(options.path, Path(scratch)) if options.periods else ([options.path], None)
        try:
            run(home, *paths, *(["--periods", options.periods] if new else []))
            if new:
                command(home, "load", new)
        finally:
            CiteShift(home, uri="").server_stop()


if __name__ == "__main__":
    main()
