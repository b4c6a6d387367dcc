"""The few kinds that section titles fall into."""

import re
from functools import lru_cache

KINDS = ("Introduction", "Methods", "Results", "Results and discussion", "Discussion", "Other")
INTRODUCTION, METHODS, RESULTS, BOTH, DISCUSSION, OTHER = KINDS

_NUMBERING = re.compile(r"^[\W\d_]*(?:(?:[ivx]+|[a-h])[.):]\W*|[ivx]+\s+)?")
_ENDS = r"(?=$|\s*[:,.;&/(–—-]|\s+and\b)"  # "Methods and data" counts, "Methods of dispersal" does not
_RULES = [
    (BOTH, r"\b(?:results?|findings)\b.{0,20}\bdiscussions?\b"),
    (BOTH, r"^discussions?\W+(?:and |of )?(?:the )?results"),
    (INTRODUCTION, r"^(?:general |an? )?introduction\b(?! of\b)"),
    (INTRODUCTION, r"^(?:theoretical |research )?(?:backgrounds?|motivation|rationale)" + _ENDS),
    (INTRODUCTION, r"^(?:related|previous|prior) (?:works?|research|literature|studies)" + _ENDS),
    (INTRODUCTION, r"^(?:literature review|review of (?:the )?literature)"),
    (RESULTS, r"^(?:(?:experimental|empirical|main|experiments? and) )?(?:results?\b|findings" + _ENDS + ")"),
    (DISCUSSION, r"^(?:(?:general|overall|final|summary and) )?(?:discussions?|conclusions?|concluding)\b"),
    (DISCUSSION, r"^(?:(?:strengths? and |study )?limitations?|(?:summary and )?outlook)" + _ENDS),
    (DISCUSSION, r"^(?:future )?(?:perspectives?|prospects)" + _ENDS + "|^future (?:work|directions?)"),
    (METHODS, r"(?:\band|&|/) ?(?:methods?|methodology)\W*$"),
    (
        METHODS,
        r"^(?:(?:materials?|patients|subjects|data) (?:and|&)|materials?|online|star|research|experimental"
        r"|detailed|supplementa\w+|computational|proposed|study|general|statistical)?\W*"
        r"(?:methods?|methodolog(?:y|ies|ical))(?: (?:summary|details?|section))?" + _ENDS,
    ),
    (METHODS, r"^experimental(?: (?:procedures?|sections?|details|design|set-?up|part|work))?" + _ENDS),
    (METHODS, r"^(?:experiments|materials?|implementation|study design|procedures?|protocol)" + _ENDS),
    (METHODS, r"^(?:statistical analys[ie]s|computational details|construction and content)" + _ENDS),
]


@lru_cache(maxsize=50_000)
def kind(title: str | None) -> str:
    """One of KINDS. A review's topical headings, and a missing title, are "Other"."""
    words = _NUMBERING.sub("", " ".join((title or "").casefold().split()))
    return next((found for found, rule in _RULES if re.search(rule, words)), OTHER)
