"""The Python object. Each module adds one family of verbs."""

from citeshift_graph.api.base import Connected
from citeshift_graph.api.change import Change
from citeshift_graph.api.cocitation import Cocitation
from citeshift_graph.api.exporting import Exporting
from citeshift_graph.api.fetching import Fetching
from citeshift_graph.api.housekeeping import Housekeeping
from citeshift_graph.api.pipeline import Pipeline
from citeshift_graph.api.querying import Querying
from citeshift_graph.api.reporting import Reporting
from citeshift_graph.api.roles import Roles
from citeshift_graph.api.titles import Titles


class CiteShift(
    Pipeline,
    Change,
    Roles,
    Cocitation,
    Exporting,
    Reporting,
    Fetching,
    Housekeeping,
    Titles,
    Querying,
    Connected,
):
    """One graph, and every verb of the command line as a method that returns pandas DataFrames."""
