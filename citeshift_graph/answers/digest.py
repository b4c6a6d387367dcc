"""Answers as people read them in a terminal: columns that belong together become one."""

import re
from collections.abc import Callable, Mapping

import pandas as pd

from citeshift_graph.answers import story
from citeshift_graph.report import tables

_WORDS = 4


def of_ranking(rows: pd.DataFrame) -> pd.DataFrame:
    # A ranking by trend has a q of its own, which must not be read as that of the period beside it.
    hidden = ["p", "trend_p", "q" if "trend_q" in rows else "", "" if "periods" in rows else "score"]
    if "period" in rows and "trend_q" not in rows and rows["period"].nunique(dropna=False) == 1:
        hidden.append("period")  # the remark names it
    return _digest(rows.drop(columns=hidden, errors="ignore"))


def of_story(told: Mapping[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    digests = {title: _digest(table) for title, table in told.items()}
    work = tables.records(digests[story.WORK])[0]
    digests[story.WORK] = pd.DataFrame({"about": list(work), "value": list(map(str, work.values()))})
    if story.PARTNERS in digests:
        digests[story.PARTNERS] = digests[story.PARTNERS].drop(columns="id")
    return digests


def short_label(label: str) -> str:
    """Cuts a label after its year."""
    return re.sub(r"(\(\d{4}\)),.*", r"\1", label)


def _work(label: str, title: str | None = None) -> str:
    return f"{short_label(label)} {title}" if title else label


def _source(label: str, source: str, section: str) -> str:
    return f"{short_label(label)}, {section}, {source}"


def _percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.1 or share == 0 else f"{100 * share:.2g}%"


def _with_share(count: int, share: float | None) -> str:
    return f"{count:,}" if share is None else f"{count:,} ({_percent(share)})"


def _with_interval(drift: float, low: float | None, high: float | None) -> str:
    return f"{drift:.3f}" if low is None or high is None else f"{drift:.3f} ({low:z.3f} to {high:z.3f})"


# A new column, how it is written, and the columns that it replaces. The first rule to claim a column wins.
_RULES: list[tuple[str, Callable[..., str], list[str]]] = [
    ("work", _work, ["label", "title"]),
    ("work", _work, ["label"]),
    ("from", _source, ["citing_paper", "source", "section"]),
    ("drift", _with_interval, ["drift", "drift_low", "drift_high"]),
    ("before", _with_share, ["before", "share_before"]),
    ("after", _with_share, ["after", "share_after"]),
    ("before", _with_share, ["citers_before", "share_before"]),
    ("after", _with_share, ["citers_after", "share_after"]),
    ("in_text_citers", "{:,} to {:,}".format, ["citers_before", "citers_after"]),
    ("topic_change", "{:.2f} (chance {:.2f})".format, ["topic_change", "topic_chance"]),
    *((name, lambda words: ", ".join(words[:_WORDS]), [name]) for name in ("gained", "lost")),
    *((name, _percent, [name]) for name in ("share", "self_share", "mesh_share")),
]


def _digest(table: pd.DataFrame) -> pd.DataFrame:
    table, rows = table.copy(), tables.records(table)
    unclaimed = set(table.columns)
    for name, write, parts in _RULES:
        if unclaimed.issuperset(parts):
            unclaimed.difference_update(parts)
            table[parts[0]] = [None if row[parts[0]] is None else write(*map(row.get, parts)) for row in rows]
            table = table.drop(columns=parts[1:]).rename(columns={parts[0]: name})
    return table
