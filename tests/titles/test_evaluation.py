"""The verbs that need no server."""

import json
from pathlib import Path

import pandas as pd
import pytest
from scipy import stats
from typer.testing import CliRunner

from citeshift_graph import CiteShift
from citeshift_graph.cli import app
from citeshift_graph.errors import InputError
from citeshift_graph.progress import Progress
from citeshift_graph.titles import rated

PAIRS = [("Car", "automobile", 3.9), ("coast", "shore", 3.5), ("monk", "slave", 0.5), ("car", "xyzzy", 0.1)]
CLEAN = "word1\tword2\tscore\n" + "".join(f"{x}\t{y}\t{score}\n" for x, y, score in PAIRS)


@pytest.fixture
def offline(tmp_path):
    yield CiteShift(tmp_path / "home", progress=Progress())
    assert not (tmp_path / "home").exists()


@pytest.fixture
def words(tmp_path):
    path = tmp_path / "words.tsv"
    path.write_text(CLEAN)
    return path


def test_words_against_scipy(offline, words):
    worked, ratings = [1, 0.439102, 0.338617, 0], [pair[2] for pair in PAIRS]
    rows = offline.evaluate_words(words)
    assert list(rows.columns) == ["measure", "benchmark", "pearson", "spearman"]
    assert rows.iloc[0].tolist() == [
        "WP",
        "words",
        pytest.approx(stats.pearsonr(worked, ratings)[0], abs=1e-5),
        1,
    ]
    wide = offline.evaluate_words(words, table="pearson")
    assert wide.to_dict("list") == {"measure": list(rows["measure"]), "words": list(rows["pearson"])}


def test_tables_1_and_2(offline, data):
    names = ["rg65", "mc30", "ag203", "simlex666", "mturk771", "men3000-lemma"]
    rows = offline.evaluate_words(*(data / f"wordsim/{name}.tsv" for name in names))
    found = rows.assign(benchmark=rows["benchmark"].str.removesuffix("-lemma")).set_index(
        ["measure", "benchmark"]
    )
    expected = pd.read_csv(Path(__file__).with_name("expected-correlations.tsv"), sep="\t")
    assert len(expected) == 120
    ours = [found.loc[(row.measure, row.benchmark.lower()), row.statistic] for row in expected.itertuples()]
    assert ours == pytest.approx(list(expected["prototype"]), abs=0.002)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\t", ";").replace(".", ",").encode("utf-16"),
        ("Ratings\n\n" + CLEAN.replace("word1\tword2\tscore", "Word 1\tWord 2\tHuman (mean)")).encode(),
        CLEAN.split("\n", 1)[1].encode(),
        (CLEAN.split("\n", 1)[1] + "\n\n").replace("\t", ",").encode("utf-8-sig"),
        CLEAN.replace("coast", '"coast"').encode(),
        (CLEAN + "cat\tdog\tNA\n").encode(),
    ],
)
def test_files_as_people_save_them(saved, words):
    words.write_bytes(saved)
    found = rated.read(words, Progress())
    assert list(zip(found.first, found.second, found.ratings, strict=True)) == PAIRS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "header"),
        ("word1,word2,x,y\ncar,bus,1,2\n", "one named score"),
        (CLEAN + "cat\tdog\thigh\n", "line 6: the rating 'high' is not a number"),
        (CLEAN + '"cat\nnap"\tdog\t1\n', "line 6: a text runs over"),
        (CLEAN + "cat\t\t1\n", "line 6: one half"),
        (CLEAN + "cat" * 2000 + "\tdog\t1\n", "longer than 5,000"),
        ("word1,word2,score\ncar,bus,1\n", "3 or more"),
        ("w1,w2,score\ncar-n,bus-n,1\ncar-n,sun-n,2\nsun-n,bus-n,3\n", "bare English nouns"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(offline, words, text, cause):
    words.write_text(text)
    with pytest.raises(InputError, match=cause):
        offline.evaluate_words(words)


@pytest.mark.parametrize(("measure", "points"), [("li", 121), ("hao", 110)])
def test_the_best_parameters_give_their_correlation(offline, words, tmp_path, measure, points):
    grid = offline.evaluate_parameters(words, measure=measure, grid=True, figure=tmp_path / "figure7.svg")
    [best] = offline.evaluate_parameters(words, measure=measure).itertuples()
    tuned = {f"{measure}_alpha": best.alpha, f"{measure}_beta": best.beta}
    assert len(grid) == points
    assert (
        best.pearson
        == grid["pearson"].max()
        == offline.evaluate_words(words, measure=measure, **tuned).pearson[0]
    )
    assert f"r = {best.pearson:.3f}" in (tmp_path / "figure7.svg").read_text(encoding="utf-8")


def test_titles_are_ranked_as_rated(offline, tmp_path):
    path = tmp_path / "titles.csv"
    path.write_text(
        'title1,title2,rating\n"Cells, in yeast",Yeast cell,5\nYeast cells,Yeast genes,3\nWhy,Yeast,0\n'
    )
    rows = offline.evaluate_titles(path).set_index("measure")
    assert list(rows.index[-2:]) == ["TF-IDF", "Noun overlap"]
    assert list(rows["spearman"]) == pytest.approx([1] * 12)


def test_compare_shows_each_step_of_equation_1(offline):
    words, pairs, best, each_way, result = offline.compare(
        "The Coasts of Xyzzy", "A shore", measure="wp"
    ).values()
    assert list(words["kind"]) == ["stop word", "noun", "stop word", "noun", "noun"]
    score = pytest.approx(0.439102, abs=1e-6)
    assert pairs.to_numpy().tolist() == [["coast", "shore", score], ["xyzzy", "shore", 0]]
    assert best.to_numpy().tolist() == [[1, "coast", score], [1, "xyzzy", 0], [2, "shore", score]]
    assert list(each_way["WP"] * 2) == [score, score]
    assert result["similarity"][0] * 2 == score


def test_compare_without_nouns_gives_no_number(offline):
    assert offline.compare("Why not?", "Cells")["Similarity"]["similarity"].isna().all()


def test_the_commands(words, tmp_path):
    def run(*arguments):
        options = ["--home", str(tmp_path / "home"), "--format", "json"]
        return json.loads(CliRunner().invoke(app, [*arguments, *options], catch_exceptions=False).stdout)

    assert [row["measure"] for row in run("evaluate", "words", str(words), "--measure", "gao")] == ["Gao"]
    assert run("evaluate", "parameters", str(words), "--measure", "Hao")[0]["measure"] == "Hao"
    assert len(run("evaluate", "titles", str(words))) == 12
    assert run("compare", "Cells", "A cell")[-1] == {
        "table": "Similarity",
        "measure": "Zhou",
        "similarity": 1,
    }
    assert not (tmp_path / "home").exists()
