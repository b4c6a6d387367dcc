"""The HTML report."""

import pandas as pd

from citeshift_graph.api.base import Connected, PathLike
from citeshift_graph.errors import InputError
from citeshift_graph.paths import expanded


class Reporting(Connected):
    def report(self, *, output: PathLike = "report.html", run: str | None = None) -> pd.DataFrame:
        """Writes one HTML file that opens offline, and returns a row on what it holds.

        `run` defaults to the run of `change` named "default", or the only one.
        """
        from citeshift_graph.report.page import contents, document

        path = expanded(output)
        if path.is_dir() or path.suffix.lower() not in (".html", ".htm"):
            raise InputError(f"--output {path}: name a file that ends in .html, such as report.html.")
        path.parent.mkdir(parents=True, exist_ok=True)
        page = contents.gather(self.workspace, run)
        size = path.write_bytes(document.render(page).encode())
        return pd.DataFrame([{"file": str(path), "megabytes": round(size / 1e6, 1), **contents.tally(page)}])
