"""Feeds damaged copies of sample files to the loaders, and keeps any that raise other than InputError.

python scripts/fuzz.py SAMPLE... [--seconds 60] [--seed 1] [--keep FOLDER]
"""

import argparse
import copy
import json
import random
import re
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path
from typing import Any

from lxml import etree

from citeshift_graph.errors import InputError
from citeshift_graph.loaders import corrections, files, formats
from citeshift_graph.loaders.records import Document

SLOW_SECONDS = 2
_TEXTS = [
    *(
        "",
        " ",
        "\n",
        "\t",
        "0",
        "-1",
        "1-3",
        "–",
        "2b",
        "9" * 5000,
        "1–99999",
        "²",
        "٣",
        "\xad",
        "\x85",
        "\u200b",
    ),
    *(
        ".",
        ". ",
        "(",
        ")",
        "[",
        "]",
        ",",
        ";",
        "'",
        '"',
        "%",
        "%ff",
        "&",
        "10.1234/",
        "1999",
        "et al. (",
        "PMID:",
    ),
    *("A. " * 3000, "(" * 9000, "1, " * 4000, "Aa " * 3000, " " * 9000 + "x", "null", "[]", "{}", "1e999"),
]
_TOKEN = re.compile(rb"[\w.]+")


def mutate_bytes(content: bytes, chance: random.Random) -> bytes:
    start = chance.randrange(len(content) + 1)
    end = start + int(chance.expovariate(0.05))
    if (token := _TOKEN.search(content, start)) and chance.random() < 0.5:
        start, end = token.span()
    other = chance.randrange(len(content) + 1)
    middle = chance.choice(
        [b"", chance.randbytes(end - start), content[other : other + 200], chance.choice(_TEXTS).encode()]
    )
    return content[:start] + middle + (content[end:] if chance.random() < 0.95 else b"")


def mutate_tree(root: etree._Element, chance: random.Random) -> None:
    """Damage that leaves XML well formed, and so gets past the parser."""
    elements = list(root.iter("{*}*"))
    for _ in range(chance.randint(1, 3 + len(elements) // 10)):
        element, other = chance.choice(elements), chance.choice(elements)
        text = chance.choice([*_TEXTS, other.text or "", *other.attrib.values()])
        match chance.randrange(7):
            case 0:
                element.text = str(text)
            case 1 if element is not root:
                element.tail = str(text)
            case 2 if element is not root:
                element.tag = other.tag
            case 3 if element.attrib:
                element.set(chance.choice(element.keys()), text)
            case 4 if len(element):
                element.remove(chance.choice(list(element)))
            case 5 if len(other) < 10 and other is not root:
                element.insert(chance.randint(0, len(element)), copy.deepcopy(other))
            case 6:
                element.attrib.clear()


def mutate_value(value: Any, chance: random.Random) -> Any:
    """Damage that leaves JSON valid: values of another type, or with odd text."""
    if chance.random() < 0.02:
        return chance.choice([None, True, -1, 1.5, 10**30, [], {}, [value], "\ud800", chance.choice(_TEXTS)])
    if isinstance(value, dict):
        return {key: mutate_value(item, chance) for key, item in value.items()}
    return [mutate_value(item, chance) for item in value] if isinstance(value, list) else value


def mutate(content: bytes, chance: random.Random) -> bytes:
    if content.startswith(b"<") and chance.random() < 0.8:
        root = etree.fromstring(content, etree.XMLParser(recover=True, resolve_entities=False))
        mutate_tree(root, chance)
        return etree.tostring(root, encoding="utf-8")
    if content.startswith(b"[") and b"NumberInt" not in content and chance.random() < 0.8:
        return json.dumps(mutate_value(json.loads(content), chance)).encode()
    for _ in range(chance.randint(1, 4)):
        content = mutate_bytes(content, chance)
    return content


def load(path: Path) -> None:
    if "corrections" in path.name:
        corrections.read(path)
        return
    files.is_archive(path)
    for member in files.members(path):
        for item in formats.read(
            member.name, member.stream, remark=lambda _: None, own_ids=lambda: "own", all_sentences=True
        ):
            if isinstance(item, Document):
                check(item)


def check(document: Document) -> None:
    """What the load relies on."""
    for record in (document.record, *document.references):
        texts = (
            record.doi,
            record.title,
            record.venue,
            record.volume,
            record.page,
            record.text,
            *record.authors,
        )
        assert not re.search("[\x00-\x1f\x7f-\x9f]", "".join(texts)), record
    for context in document.contexts:
        spans = list(dict.fromkeys(zip(context.starts, context.ends, strict=True)))
        edges = [edge for span in spans for edge in span]
        assert spans and edges == sorted(edges) and edges[-1] <= len(context.text), context
        assert all(start < end for start, end in spans) and not re.search("[\x00-\x1f]", context.text), (
            context
        )
        assert all(0 <= ref < len(document.references) for ref in context.refs), context


def fuzz(samples: list[Path], seconds: float, seed: int, keep: Path) -> Counter[str]:
    chance = random.Random(seed)
    outcomes: Counter[str] = Counter()
    deadline = time.process_time() + seconds
    with tempfile.TemporaryDirectory() as scratch:
        while time.process_time() < deadline:
            sample = chance.choice(samples)
            path = Path(scratch, sample.name)
            path.write_bytes(mutate(sample.read_bytes(), chance))
            started, outcome, detail = time.process_time(), "read", ""
            try:
                load(path)
            except InputError:
                outcome = "refused"
            except Exception as error:
                place = traceback.extract_tb(error.__traceback__)[-1]
                outcome, detail = (
                    f"{type(error).__name__} at {place.filename}:{place.lineno}",
                    str(error)[:300],
                )
            if time.process_time() - started > SLOW_SECONDS:
                outcome = f"slow on {sample.name}"
            if outcome not in ("read", "refused", *outcomes):
                keep.mkdir(parents=True, exist_ok=True)
                kept = keep / f"{seed}-{outcomes.total()}-{sample.name}"
                kept.write_bytes(path.read_bytes())
                print(kept, outcome, detail, flush=True)
            outcomes[outcome] += 1
    return outcomes


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("samples", nargs="+", type=Path)
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, default=Path("fuzz-findings"))
    options = parser.parse_args()
    found = fuzz(files.discover(options.samples), options.seconds, options.seed, options.keep)
    print(dict(found))
    sys.exit(bool(found.keys() - {"read", "refused"}))
