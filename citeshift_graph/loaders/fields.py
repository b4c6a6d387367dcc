"""Normal forms of the fields of a record. Each function gives "" or None for what it cannot read."""

import re
from urllib.parse import unquote

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ud800-\udfff\ufeff\ufffe\uffff]")
_PMID = re.compile(
    r"(?:(?:pmid|pubmed|medline)(?:[ _-]?id)?\W{0,3}"
    r"|\S*(?:pubmed(?:\.ncbi\.nlm\.nih\.gov|\.gov)?/(?:\?term=)?|/med/|pmid[/:]|list_uids=))?"
    r"0*([1-9][0-9]{0,8})(?:\.0|/|/?[?&#]\S*)?",
    re.IGNORECASE,
)
_PMCID = re.compile(
    r"(?:pmc(?:id)?\W{1,3})?(?:(?:\S*[/=])?pmc|\S*/pmc/articles/)?"
    r"0*([1-9][0-9]{0,8})(?:\.[0-9]+)?(?:[/?&#]\S*)?",
    re.IGNORECASE,
)
_DOI = re.compile(r"10\.[0-9]{4,9}(?:\.[0-9]+)*/[^\s\"]+")
_PLAIN_DOI = re.compile(r"10\.[0-9]{4,9}/[-./\w]*[0-9]", re.ASCII)
_PAGE_VIEW = re.compile(r"/(?:abstract|full|pdf|epdf|meta|fulltext(?:\.html)?)$")
_PREPRINT_VIEW = re.compile(r"^(10\.1101/[0-9.]+)v[0-9]+(?:\.[a-z.+-]+)?$")  # bioRxiv's and medRxiv's
_GLUED_TO_DOI = re.compile(r"[.,;(\[](?:pmid\b|pmcid\b|pubmed[\]:]|crossref\]|doi\]).*")
_HYPHENS = str.maketrans("‐‑‒–—−", "------")
_OPENERS = {")": "(", "]": "[", ">": "<", "}": "{"}
_YEAR = re.compile(r"(?<![0-9])(?:1[5-9]|20)[0-9]{2}(?![0-9])")
_PAGE = re.compile(r"(?:pp?\.\s*|pp?\s+|pages?\s+)?([^\s,;‐‑‒–—−-]*)", re.IGNORECASE)
_LONGEST_ID = 500


def clean(text: str) -> str:
    """One line with single spaces, without control characters or lone surrogates."""
    if text.isprintable():
        return " ".join(text.split()) if "  " in text else text.strip()
    return " ".join(visible(text).split())


def visible(text: str) -> str:
    """Without the control characters that are not white space, soft hyphens and lone surrogates."""
    return _INVISIBLE.sub("", text)


def pmid(text: str) -> str:
    """The digits of "17081983", "PMID: 17081983" or a PubMed address."""
    if text.isdigit() and text.isascii():
        return text.lstrip("0") if len(text) < 10 else ""
    found = _PMID.fullmatch(text.strip()[:_LONGEST_ID])
    return found[1] if found else ""


def pmcid(text: str) -> str:
    """The form "PMC123" of "123", "pmc123.2" or a PubMed Central address."""
    found = _PMCID.fullmatch(text.strip()[:_LONGEST_ID])
    return "PMC" + found[1] if found else ""


def doi(text: str) -> str:
    """The bare lower-case DOI of a field that holds one, with or without a prefix or an address."""
    if _PLAIN_DOI.fullmatch(text):
        return text.lower()
    return find_doi(text)


def find_doi(text: str) -> str:
    """The first DOI in running text, without the punctuation that follows it."""
    if "10." not in text:
        return ""
    found = _DOI.search(clean(unquote(text)))
    if not found or len(found[0]) > _LONGEST_ID:
        return ""
    name = _GLUED_TO_DOI.sub("", found[0].lower().translate(_HYPHENS))
    if "://" in found.string[: found.start()].rpartition(" ")[2]:
        name = _PAGE_VIEW.sub("", re.split(r"[?&](?=\w+=)|#(?=\w)", name)[0].rstrip("."))
        name = _PREPRINT_VIEW.sub(r"\1", name)
    while (last := name[-1]) in ".,;:'’”" or (
        last in _OPENERS and name.count(last) > name.count(_OPENERS[last])
    ):
        name = name[:-1]
    name = name.rstrip("/")
    return name if "/" in name else ""


def year(text: str) -> int | None:
    """The first year from 1500 to 2099, as in "2008 Jul-Aug" or "1999a"."""
    found = _YEAR.search(text)
    return int(found[0]) if found else None


def first_page(text: str) -> str:
    """The first page of "pp. 635-48", or an article number such as "e1002195"."""
    if text.isalnum():
        return text
    found = _PAGE.match(clean(text))
    return found[1].strip(".:()[]") if found else ""
