"""Downloads from Europe PMC."""

import shlex
from pathlib import Path

import pandas as pd

from citeshift_graph.api.base import Connected, PathLike
from citeshift_graph.errors import InputError
from citeshift_graph.paths import expanded


class Fetching(Connected):
    def fetch(
        self,
        query: str | None = None,
        folder: PathLike | None = None,
        *,
        headings: bool = False,
        limit: int | None = None,
    ) -> pd.DataFrame:
        """Downloads the open-access full texts that match a Europe PMC query, with their MeSH headings.

        With `headings` in place of a query, downloads the headings of the loaded articles that lack them.
        The same call again fetches only what `folder` lacks. Returns one row of counts.
        """
        if folder is None:
            raise InputError('Name the folder to download to, as in: citeshift fetch "malaria" articles')
        if headings == bool(query and query.strip()):
            raise InputError(
                "Give either a query, to fetch articles, or --headings, to fetch headings alone."
            )
        if limit is not None and limit < 1:
            raise InputError(f"The limit is {limit}. Give 1 or more, or none to fetch everything.")
        path = expanded(folder)
        counts = (
            self._fetch_headings(path, limit) if headings else self._fetch_articles(query or "", path, limit)
        )
        if counts["with_headings"] or counts.get("downloaded") or counts.get("already_there"):
            self.progress.say(f"Next: citeshift load {shlex.quote(str(path))}")
        summary = pd.DataFrame([counts])
        summary.attrs["skipped"] = counts.get("failed", 0)
        return summary

    def _fetch_articles(self, query: str, path: Path, limit: int | None) -> dict[str, int]:
        from citeshift_graph.europepmc import articles

        counts = articles.download(query, path, limit, self.progress)
        if not counts["matches"]:
            self.progress.say(
                f"No open-access article matches {query!r}. Try the query at https://europepmc.org."
            )
        elif counts["failed"]:
            self.progress.say(
                f"Europe PMC failed to deliver {counts['failed']:,} of the articles. "
                "Run the same command later to try those again."
            )
        elif not counts["downloaded"] + counts["already_there"]:
            self.progress.say("Europe PMC has the full text of none of the matches.")
        return counts

    def _fetch_headings(self, path: Path, limit: int | None) -> dict[str, int]:
        from citeshift_graph.europepmc import headings

        found = [row["id"] for row in self.workspace.db.stream("fetch/without_headings")]
        ids = sorted(filter(None, found))
        counts = headings.download(ids, path, limit, self.progress)
        if not found:
            self.progress.say(
                "No citing article in the graph lacks headings. If it is empty, load some first."
            )
        elif len(ids) < len(found):
            self.progress.say(
                f"{len(found) - len(ids):,} of the articles have no PMID, PMCID or DOI to ask by."
            )
        if counts["asked"] and not counts["with_headings"]:
            self.progress.say("None of the articles has headings: NLM indexes only the journals in MEDLINE.")
        return counts
