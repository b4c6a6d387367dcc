"""The Python object. Each module adds one family of verbs."""

from citeshift_graph.api.answers import Answers
from citeshift_graph.api.base import Connected
from citeshift_graph.api.change import Change
from citeshift_graph.api.cocitation import Cocitation
from citeshift_graph.api.exporting import Exporting
from citeshift_graph.api.fetching import Fetching
from citeshift_graph.api.housekeeping import Housekeeping
from citeshift_graph.api.loading import Loading
from citeshift_graph.api.querying import Querying
from citeshift_graph.api.roles import Roles
from citeshift_graph.api.titles import Titles


class CiteShift(
    Answers,
    Change,
    Roles,
    Cocitation,
    Exporting,
    Fetching,
    Housekeeping,
    Titles,
    Loading,
    Querying,
    Connected,
):
    """One graph, and every verb of the command line as a method that returns pandas DataFrames."""
