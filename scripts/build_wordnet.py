"""Makes citeshift_graph/titles/wordnet.npz and its notice from WordNet 3.0.

    python scripts/build_wordnet.py [FOLDER]

FOLDER holds data.noun and index.sense. Debian's wordnet-base and wordnet-sense-index put them in the
default, /usr/share/wordnet; nltk_data has them in corpora/wordnet.
"""

import io
import sys
import warnings
from collections import Counter
from collections.abc import Iterable
from itertools import takewhile
from pathlib import Path
from typing import Any

import nltk
import numpy as np
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from citeshift_graph.titles.wordnet import PARTS, TABLE

DEBIAN_FOLDER = Path("/usr/share/wordnet")
PART_OF_SENSE_KEY = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
LEXICOGRAPHER_FILES = 45


class FolderReader(WordNetCorpusReader):
    """NLTK's reader on a plain folder, with nothing downloaded."""

    def __init__(self, folder: Path) -> None:
        nltk.data.path.append(str(folder))
        with warnings.catch_warnings(action="ignore"):  # It warns that it has no other languages.
            super().__init__(str(folder), None)

    def open(self, file: str) -> Any:
        if file == "lexnames":  # Debian leaves these names out, and nothing here uses them.
            return io.StringIO("".join(f"{number} unused 0\n" for number in range(LEXICOGRAPHER_FILES)))
        return super().open(file)

    def map_wn(self, version: str = "wordnet") -> None:
        """There is no other version to map to."""


def text(lines: Iterable[str]) -> np.ndarray:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def ragged(name: str, rows: list[list[int]]) -> dict[str, np.ndarray]:
    return {
        name: np.array([value for row in rows for value in row], np.int32),
        f"{name}_counts": np.array([len(row) for row in rows], np.uint8),
    }


def sense_weights(reader: FolderReader) -> dict[str, Counter[str]]:
    """For each part of speech and lemma, the sum over its senses of (tag count + 1)."""
    weights: dict[str, Counter[str]] = {part: Counter() for part in PARTS}
    with reader.open("index.sense") as lines:
        for line in lines:
            key, _, _, tag_count = line.split()
            lemma, sense = key.split("%")
            weights[PART_OF_SENSE_KEY[sense[0]]][lemma] += int(tag_count) + 1
    return weights


def arrays(reader: FolderReader) -> dict[str, np.ndarray]:
    synsets = sorted(reader.all_synsets("n"), key=lambda synset: synset.offset())
    number = {synset: index for index, synset in enumerate(synsets)}
    parents = [sorted(number[p] for p in s.hypernyms() + s.instance_hypernyms()) for s in synsets]
    weights = sense_weights(reader)
    senses = [
        list(dict.fromkeys(number[lemma.synset()] for lemma in reader.lemmas(noun, "n")))
        for noun in sorted(weights["noun"])
    ]
    table = {"offsets": np.array([synset.offset() for synset in synsets], np.int32)}
    table |= ragged("parents", parents) | ragged("senses", senses)
    for part in PARTS:
        lemmas = sorted(weights[part])
        table[f"{part}_lemmas"] = text(lemmas)
        table[f"{part}_weights"] = np.array([weights[part][lemma] for lemma in lemmas], np.int32)
        with reader.open(f"{part}.exc") as lines:
            table[f"{part}_exceptions"] = text(line.strip() for line in lines)
    return table


def notice(reader: FolderReader) -> str:
    """Princeton's licence, which heads each data file as numbered, indented lines."""
    with reader.open("data.noun") as lines:
        head = takewhile(lambda line: line.startswith(" "), lines)
        return "".join(line.strip().partition(" ")[2] + "\n" for line in head)


def main() -> None:
    folder = Path(sys.argv[1]).resolve() if sys.argv[1:] else DEBIAN_FOLDER
    if not (folder / "index.sense").is_file():
        sys.exit(f"{folder} has no index.sense.\n\n{__doc__}")
    reader = FolderReader(folder)
    if reader.get_version() != "3.0":
        sys.exit(f"{folder} holds WordNet {reader.get_version()}, and the measures are defined on 3.0.")
    np.savez_compressed(TABLE, **arrays(reader))
    TABLE.with_name("WORDNET-LICENSE.txt").write_text(notice(reader), encoding="utf-8")


if __name__ == "__main__":
    main()
