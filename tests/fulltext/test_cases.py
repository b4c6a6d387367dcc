"""Tiny model-written articles, one hard form each, with their answers."""

import json
from pathlib import Path

import pytest

from citeshift_graph.loaders import files, formats

CASES = sorted((Path(__file__).parent / "cases").glob("*.xml"))


def ids(document, context):
    cited = (document.references[ref] for ref in context.refs)
    return sorted(
        f"pmid:{work.pmid}" if work.pmid else f"doi:{work.doi}" for work in cited if work.pmid or work.doi
    )


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_case(read, case):
    answer = json.loads(case.with_suffix(".json").read_bytes())
    [document] = read(case.read_bytes())
    assert document.record.year == answer["year"]
    assert len(document.references) == answer["references"]
    assert len(document.contexts) == len(answer["contexts"])
    for expected in answer["contexts"]:
        [context] = [context for context in document.contexts if expected["contains"] in context.text]
        assert ids(document, context) == sorted(expected["cites"])
    for words in answer["not_contexts"]:
        assert not any(words in context.text for context in document.contexts)


def test_the_answers_are_not_data(read):
    for case in CASES:
        with pytest.raises(formats.NotData):
            read(case.with_suffix(".json").read_bytes(), case.stem + ".json")


def test_real_articles_cite_nearly_all_that_they_list(read, data):
    listed = cited = 0
    for member in files.members(data / "elife" / "elife-2013.tar.xz"):
        [document] = read(member.stream.read())
        assert document.record.doi.startswith("10.7554/elife.")
        assert document.record.year == 2013
        listed += len(document.references)
        cited += len({ref for context in document.contexts for ref in context.refs})
    assert cited > 0.99 * listed > 5000
