"""Time and memory of each command on a work cited 100,000 times and a review with 5,000 references.

python -m benchmarks.extremes [--citers 100000] [--references 5000] [--home DIR]
"""

import argparse
import random
import tempfile
from pathlib import Path

from benchmarks import archives
from benchmarks.generate import Journal
from benchmarks.growth import command, run
from citeshift_graph import CiteShift

CLASSIC = "10.5555/work.0"
YEARS = range(2012, 2021)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--citers", type=int, default=100_000)
    parser.add_argument("--references", type=int, default=5000)
    parser.add_argument("--home", type=Path, help="a new folder in which to keep the graph")
    options = parser.parse_args()
    journal, chance = Journal(scale=1, seed=1), random.Random(1)

    def citer() -> bytes:
        return journal.article(chance.choice(YEARS), [0, chance.randrange(1, options.references)])

    with tempfile.TemporaryDirectory() as scratch:
        home = options.home or Path(scratch, "home")
        citers, review = Path(scratch, "citers.tar.gz"), Path(scratch, "review.xml")
        archives.write(citers, (citer() for _ in range(options.citers)))
        review.write_bytes(journal.article(YEARS[-1], range(options.references)))
        try:
            run(home, citers, "--periods", "2012-2016,2017-2020")
            command(home, "load", review)
            run(home, citers, review)
            for verb in ("explain", "similar", "pairs", "merges"):
                command(home, verb, CLASSIC)
            command(home, "top")
            command(home, "report", "--output", Path(scratch, "report.html"))
        finally:
            CiteShift(home, uri="").server_stop()


if __name__ == "__main__":
    main()
