"""Values as exports and tables spell them."""

import html
import re
import unicodedata

from citeshift_graph.loaders.fields import clean

# What R, pandas, spreadsheets and the vendors write where they know nothing.
_UNKNOWN = frozenset(
    ("NA", "N/A", "#N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "\\N", "-", "[No title available]")
)
_TAG = re.compile(r"</?(?:i|b|u|em|strong|sub|sup|inf|scp|span|italic|bold|mml:\w+)(?: [^<>]{0,200})?>", re.I)
_ENTITY = re.compile(r"&#?\w{1,10};")


def known(value: str) -> str:
    return "" if value in _UNKNOWN else value


def plain(value: str) -> str:
    """A title or a venue as one line, without the HTML that databases leave in them."""
    if "&" in value:
        value = _ENTITY.sub(lambda found: html.unescape(found[0]), value)
    if "<" in value:
        value = _TAG.sub("", value)
    return known(clean(unicodedata.normalize("NFC", value)))
