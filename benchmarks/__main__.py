"""Runs each row beside its peer, and prints the ratio and the peak memory.

    python -m benchmarks --corpus elife=DATA/elife:2012-2016,2017-2020 --corpus acl=DATA/acl [--row parsing]

A corpus is NAME=PATH, followed by :PERIODS if it has full texts.
"""

import argparse
import importlib
import tempfile
from pathlib import Path

from loky import ProcessPoolExecutor

from benchmarks.memory import peak_memory
from benchmarks.row import Corpus, Measurement
from citeshift_graph import CiteShift, parallel

ROWS = ["parsing", "training", "writing", "cocitation", "titles", "whole_run"]
_NEED_A_GRAPH = {"training", "cocitation", "titles"}


def _side(row: str, side: str, corpus: Corpus) -> Measurement | None:
    try:
        return getattr(importlib.import_module(f"benchmarks.rows.{row}"), side)(corpus)
    finally:
        parallel.local_executor().shutdown()  # or this process would wait for its idle workers


def measure(row: str, side: str, corpus: Corpus) -> tuple[Measurement | None, float]:
    with peak_memory() as peak, ProcessPoolExecutor(1) as fresh:
        measurement = fresh.submit(_side, row, side, corpus).result()
    return measurement, peak.gigabytes


def compare(name: str, corpus: Corpus) -> None:
    row = importlib.import_module(f"benchmarks.rows.{name}")
    ours, our_memory = measure(name, "ours", corpus)
    if ours is None:
        return
    peer, peer_memory = measure(name, "peer", corpus)
    our_seconds = getattr(ours, row.CLOCK)
    peer_seconds = getattr(peer, row.CLOCK) / peer.units * ours.units
    ratio = peer_seconds / our_seconds
    print(
        f"{corpus.name}: {row.TITLE}: {ratio:.2f}x ({'holds' if ratio >= row.TARGET else 'MISSES'} {row.TARGET:g}x)\n"
        f"  ours {our_seconds:9.2f} s {row.CLOCK}, {our_memory:.1f} GB  {ours.note}\n"
        f"  peer {peer_seconds:9.2f} s {row.CLOCK}, {peer_memory:.1f} GB  {peer.note}\n"
        f"  {row.agreement(ours.result, peer.result)}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--corpus", action="append", required=True)
    parser.add_argument("--row", action="append", choices=ROWS)
    parser.add_argument("--keep", type=Path, help="a folder in which loaded homes are kept for the next time")
    options = parser.parse_args()
    for described in options.corpus:
        name, _, place = described.partition("=")
        path, _, periods = place.partition(":")
        with tempfile.TemporaryDirectory() as scratch:
            home = (options.keep or Path(scratch)) / name
            corpus = Corpus(name, [Path(path)], bool(periods), periods, home, Path(scratch))
            with CiteShift(home, uri="") as desk:
                try:
                    for row in options.row or ROWS:
                        if row in _NEED_A_GRAPH:
                            desk.load(path)
                            if not desk.query("MATCH ()-[c:CO_CITED]->() RETURN count(c) AS n")["n"].item():
                                desk.cocite(min_count=4)
                        compare(row, corpus)
                finally:
                    desk.server_stop()


if __name__ == "__main__":
    main()
