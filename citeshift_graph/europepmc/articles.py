"""Downloads the open-access full texts that match a query, with their headings."""

import re
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import chain, islice
from pathlib import Path

from citeshift_graph.europepmc.folder import Folder, opened
from citeshift_graph.europepmc.service import LARGEST_PAGE, BadAnswer, Hit, Page, Service
from citeshift_graph.progress import Progress

CONNECTIONS = 4
_SORT = re.compile(r"\bsort_\w+:[yn]\b", re.IGNORECASE)
_PRESENT = ("downloaded", "already_there")


def open_access(query: str) -> str:
    """The query within open-access articles. An order such as "sort_date:y" has to stay outside."""
    return " ".join([f"({_SORT.sub('', query).strip()}) AND OPEN_ACCESS:y", *_SORT.findall(query)])


def download(query: str, path: Path, limit: int | None, progress: Progress) -> dict[str, int]:
    """Counts by outcome. The folder itself is the state: a second run fetches what it lacks."""
    counts: Counter[str] = Counter()
    with ExitStack() as stack:
        folder = stack.enter_context(opened(path))
        threads = ThreadPoolExecutor(CONNECTIONS)
        stack.callback(threads.shutdown, cancel_futures=True)
        service = stack.enter_context(closing(Service()))
        pages = service.search(open_access(query), min(max(limit or LARGEST_PAGE, 25), LARGEST_PAGE))
        first = next(pages)
        advance = stack.enter_context(
            progress.task("Fetching", min(first.total, limit or first.total), "article")
        )

        def room() -> int:
            return limit - sum(counts[outcome] for outcome in _PRESENT) if limit else LARGEST_PAGE

        for hits in _new_hits(chain([first], pages)):
            present = []
            try:
                while batch := list(islice(hits, room())):
                    outcomes = threads.map(lambda hit: _fetch(hit, service, folder), batch)
                    for hit, outcome in zip(batch, outcomes, strict=True):
                        counts[outcome] += 1
                        advance(outcome in _PRESENT or not limit)
                        if outcome in _PRESENT:
                            present.append(hit)
            finally:
                folder.add_headings(present)
            counts["with_headings"] += sum(hit.pmcid in folder.with_headings for hit in present)
            if not room():
                break
    columns = (*_PRESENT, "no_full_text", "failed", "with_headings")
    return {"matches": first.total} | {column: counts[column] for column in columns}


def _new_hits(pages: Iterator[Page]) -> Iterator[Iterator[Hit]]:
    """Each page's hits, but for articles seen before: the index may change while it is paged."""
    seen: set[str] = set()
    for page in pages:
        fresh = []
        for hit in page.hits:
            if not hit.pmcid or hit.pmcid not in seen:
                seen.add(hit.pmcid)
                fresh.append(hit)
        yield iter(fresh)


def _fetch(hit: Hit, service: Service, folder: Folder) -> str:
    if not hit.pmcid:
        return "no_full_text"
    if folder.has_article(hit.pmcid):
        return "already_there"
    try:
        jats = service.full_text(hit.pmcid)
    except BadAnswer:
        return "failed"
    if jats is None:
        return "no_full_text"
    folder.add_article(hit.pmcid, jats)
    return "downloaded"
