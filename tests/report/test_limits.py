"""What keeps the page small on a large graph."""

import json

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist

from citeshift_graph.report.page import discs, network, stories
from citeshift_graph.report.page.packing import Pack, Quote

quotes = st.builds(Quote, st.sampled_from("abcdef"), st.none() | st.text("ab 𝛼", min_size=1, max_size=200))


@given(st.dictionaries(st.integers(0, 5), st.lists(quotes, max_size=8)), st.integers(0, 4000))
def test_each_list_gets_its_first_quotes_within_the_room(wishes, room):
    pack = Pack()
    granted = pack.share(wishes, room)
    texts = pack.texts()
    assert len(texts) == len(set(texts))
    assert len("".join(texts).encode()) <= room
    for key, rows in granted.items():
        assert [texts[row[2]] if row[2:] else None for row in rows] == [
            q.text for q in wishes[key][: len(rows)]
        ]


def test_a_long_list_does_not_crowd_out_a_short_one():
    wishes = {
        name: [Quote("a", f"{name} {n:1000}") for n in range(size)]
        for name, size in (("long", 50), ("short", 2))
    }
    assert {name: len(rows) for name, rows in Pack().share(wishes, 7000).items()} == {"long": 4, "short": 2}


def test_a_table_keeps_q_exact_and_has_no_nan():
    frame = pd.DataFrame({"id": ["x", "y"], "q": [0.0499999999, None], "drift": [1 / 3, 0], "score": None})
    packed = json.loads(json.dumps(Pack().table(frame), allow_nan=False))
    assert packed == {"id": [0, 1], "q": [0.0499999999, None], "drift": [0.33333, 0]}


def test_a_work_with_too_many_citers_gets_no_story():
    citers = {"classic": 100_000, **dict.fromkeys("abcde", 14_000), "rare": 3}
    assert stories.affordable([*citers, "gone"], citers) == ["a", "b", "c", "d", "rare"]


def test_thinning_the_links_leaves_no_work_alone(monkeypatch):
    monkeypatch.setattr(network, "LINKS", 4)
    links = pd.DataFrame(map(list, ["ab", "ac", "bc", "bd", "cd", "ad", "ef"]), columns=["first", "second"])
    assert list(network.strongest_links(links).sum(axis=1)) == ["ab", "ac", "bd", "ef"]


def test_crowded_works_are_drawn_apart():
    sizes = discs.radii(np.array([400.0, 100, *[4] * 98]))
    assert sizes[0] == 2 * sizes[1]
    centres = discs.apart(np.random.default_rng(0).normal(0, 0.05, (100, 2)), sizes)
    assert (pdist(centres) > pdist(sizes[:, None], lambda a, b: a[0] + b[0])).all()
