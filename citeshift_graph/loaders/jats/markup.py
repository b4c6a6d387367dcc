"""Titles, names and formulas as plain text."""

import re

from citeshift_graph.loaders.fields import clean
from citeshift_graph.loaders.safe_xml import Element, text_of

FORMULAS = frozenset(
    {"inline-formula", "disp-formula", "tex-math", "math", "{http://www.w3.org/1998/Math/MathML}math"}
)
STYLES = frozenset(
    {"italic", "bold", "sub", "sup", "sc", "underline", "monospace", "roman", "styled-content"}
)
_NOT_TITLE = frozenset({"xref", "fn", "contrib-group", "object-id"})
_NOT_SHOWN = ("annotation", "annotation-xml")
_TEX_NOISE = re.compile(r"\\(?:math[a-z]+|text[a-z]*|rm|bf|it|left|right|[,;! ])|[{}$\\]")
_LONGEST_FORMULA = 40


def line(element: Element | None) -> str:
    """A title or the like, without its footnote marks and TeX."""
    if element is None:
        return ""
    return clean(_flatten(element) if len(element) else element.text or "")


def _flatten(element: Element) -> str:
    text = element.text or ""
    for child in element:
        if child.tag in FORMULAS:
            text += formula(child)
        elif child.tag == "break":
            text += " "
        elif child.tag not in _NOT_TITLE:
            text += _flatten(child)
        text += child.tail or ""
    return text


def formula(element: Element) -> str:
    """A short formula's symbols, with no space at which a sentence could end; else a stand-in."""
    math = next(element.iter("{*}math"), None)
    tex = next(element.iter("tex-math"), None)
    if math is not None:
        symbols = "".join(node.text or "" for node in math.iter() if not node.tag.endswith(_NOT_SHOWN))
    elif tex is not None:
        source = (tex.text or "").rpartition(r"\begin{document}")[2].partition(r"\end{document}")[0]
        symbols = _TEX_NOISE.sub("", source)
    else:
        symbols = "".join(node.tail or "" for node in element.iterchildren("label")) or text_of(element)
    symbols = "".join(symbols.split())
    if not symbols or len(symbols) > _LONGEST_FORMULA:
        return "⟨…⟩." if symbols.endswith(".") else "⟨…⟩"
    return symbols


def person(name: Element) -> str:
    """ "Surname, Given names" of a name or string-name."""
    surname = given = ""
    for part in name:
        tag = part.tag
        if tag == "surname":
            surname = text_of(part) if len(part) else part.text or ""
        elif tag == "given-names":
            given = part.text or ""
    if surname and given:
        return clean(f"{surname.rstrip()}, {given}")
    return clean(surname) or text_of(name)
