"""How does the literature use a paper, and how has that changed?"""

from typing import TYPE_CHECKING, Any

from citeshift_graph.errors import CiteshiftError, InputError, ServerError, StoreError

if TYPE_CHECKING:
    from citeshift_graph.api import CiteShift

__all__ = ["CiteShift", "CiteshiftError", "InputError", "ServerError", "StoreError"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `--help` and worker processes do not pay for pandas.
    if name == "CiteShift":
        from citeshift_graph.api import CiteShift

        return CiteShift
    raise AttributeError(name)
