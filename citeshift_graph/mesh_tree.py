"""The MeSH tree as He & Chen see it: every tree number and every category letter is a concept."""

import math
from collections import Counter
from collections.abc import Iterable


def parent(tree_number: str) -> str | None:
    """The parent of "A01.111" is "A01", whose parent is "A", which has none."""
    if "." in tree_number:
        return tree_number.rpartition(".")[0]
    return tree_number[0] if len(tree_number) > 1 else None


def information_content(tree_numbers: Iterable[str]) -> dict[str, float]:
    """Eq. 4 for these concepts and all their ancestors: -log((1 + concepts below) / all concepts)."""
    concepts = {ancestor for tree_number in tree_numbers for ancestor in _lineage(tree_number)}
    at_or_below = Counter(ancestor for concept in concepts for ancestor in _lineage(concept))
    return {concept: math.log(len(concepts) / at_or_below[concept]) for concept in sorted(concepts)}


def _lineage(tree_number: str | None) -> Iterable[str]:
    while tree_number:
        yield tree_number
        tree_number = parent(tree_number)
