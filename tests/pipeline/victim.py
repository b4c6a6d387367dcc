"""The real command line, which sends a signal just before a chosen query.

python -m tests.pipeline.victim QUERY NTH SIGNAL self|server COMMAND...
"""

import os
import signal
import sys

from citeshift_graph.cli import main
from citeshift_graph.graph.database import Transaction
from citeshift_graph.ingest import inputs, load
from citeshift_graph.server import process
from citeshift_graph.server.home import Home

query, nth, signal_name, target = sys.argv[1:5]
del sys.argv[1:5]
seen = 0
run = Transaction.run


def run_or_strike(self, name, /, **parameters):
    global seen
    seen += name == query
    if name == query and seen == int(nth):
        victim = os.getpid() if target == "self" else process.find("server", Home.locate().path).pid
        os.kill(victim, signal.Signals[signal_name])
    return run(self, name, **parameters)


Transaction.run = run_or_strike
# Small enough that the demo corpus takes several transactions.
inputs.TASK_BYTES = 300_000
load.PART_ENTRIES = 1
main()
