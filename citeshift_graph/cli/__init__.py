"""The command line: options in, one library call, a table out."""

from citeshift_graph.cli import (
    answers,
    change,
    cocitation,
    exporting,
    fetching,
    loading,
    pipeline,
    querying,
    reporting,
    roles,
    server,
    titles,
)
from citeshift_graph.cli.app import app, main

__all__ = ["app", "main"]
