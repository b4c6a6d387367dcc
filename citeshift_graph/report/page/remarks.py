"""What the library would say to the user, kept for the page instead."""

from copy import copy

from citeshift_graph.graph.workspace import Workspace
from citeshift_graph.progress import Progress


class _Kept(Progress):
    def __init__(self, remarks: list[str]) -> None:
        self._remarks = remarks

    def say(self, message: str) -> None:
        self._remarks.append(message)


def overheard(workspace: Workspace) -> tuple[Workspace, list[str]]:
    """The same workspace, but its remarks go to the list."""
    remarks: list[str] = []
    quiet = copy(workspace)
    quiet.progress = _Kept(remarks)
    return quiet, remarks
