"""The Python object. Each module adds one family of verbs."""

from citeshift_graph.api.base import Connected


class CiteShift(
    Connected,
):
    """One graph, and every verb of the command line as a method that returns pandas DataFrames."""
