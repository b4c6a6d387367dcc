"""The command line: options in, one library call, a table out."""

from citeshift_graph.cli import answers, cocitation, exporting, fetching, roles, server, titles  # noqa: F401  # noqa: F401
from citeshift_graph.cli.app import app, main

__all__ = ["app", "main"]
