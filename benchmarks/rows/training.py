"""SGNS at the paper's settings, on the citing sentences of the two periods that share the most works.

Both sides get the same tokens, ready on disk. The later period is trained a second time with changes planted
in it, so that the row also shows whether the two trainers find them equally well.
"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.row import Corpus, Measurement, timed
from citeshift_graph import CiteShift
from citeshift_graph.change import job, plan, planted, planting, reading, sgns, spaces
from citeshift_graph.change.settings import Settings
from citeshift_graph.progress import Progress

TITLE = "SGNS at the paper's settings"
TARGET = 6.0
CLOCK = "cpu"

MOST_ARTICLES = 5000  # gensim needs about four CPU-minutes for these

Trainer = Callable[[spaces.Training, Path], tuple[np.ndarray, Measurement]]


def ours(corpus: Corpus) -> Measurement | None:
    def train(task: spaces.Training, _: Path) -> tuple[np.ndarray, Measurement]:
        with timed() as measurement:
            vectors = spaces.train(task).vectors
        return vectors, measurement

    spaces.warm_up()  # compiled once for good, as gensim's C was
    return _measure(corpus, train)


def peer(corpus: Corpus) -> Measurement | None:
    import gensim.models  # noqa: F401

    def train(task: spaces.Training, folder: Path) -> tuple[np.ndarray, Measurement]:
        sgns.write_lines(task.text(), folder / "lines")
        with timed() as measurement:
            vectors = sgns.gensim_on_lines(folder / "lines", len(task.counts), task.window, task.seed)
        return vectors, measurement

    return _measure(corpus, train)


def _measure(corpus: Corpus, train: Trainer) -> Measurement | None:
    if not corpus.full_text:
        return None
    settings, random = Settings(corpus.periods), np.random.default_rng(1)
    with (
        CiteShift(corpus.home, uri="", progress=Progress()) as desk,
        desk.workspace.temporary_folder() as folder,
    ):
        articles = reading.pull(desk.workspace, settings, folder)
        made = job.planned(articles, settings)
        sides = [part.articles for part in made.slices[made.richest_pair]]
        available = int(np.count_nonzero(sides))
        sampled = random.random(len(articles.ids)) < MOST_ARTICLES / available
        before, after = (side & sampled for side in sides)
        slices = [
            plan.take(articles.corpus, side, settings, index) for index, side in enumerate([before, after])
        ]
        [works] = plan.scored(slices)
        changed, kinds = planting.plant(articles.corpus, before, after, works, random, folder / "planted")
        slices.append(plan.take(changed, after, settings, 1))
        trained = [train(part.training, folder) for part in slices]
    first, *later = (
        spaces.Space(part.training.vocabulary, part.training.counts, vectors)
        for part, (vectors, _) in zip(slices, trained, strict=True)
    )
    real, with_changes = (
        spaces.score(first, spaces.align(space, first), scored)
        for space, scored in zip(later, [works, np.array(list(kinds), int)], strict=True)
    )
    total = Measurement(sum(one.wall for _, one in trained), sum(one.cpu for _, one in trained))
    tokens = sum(int(part.training.counts.sum()) for part in slices)
    sample = f", {(before | after).sum():,} of {available:,} articles" if available > MOST_ARTICLES else ""
    result = real, planted.auc(pd.Series(with_changes), pd.Series(real))
    return replace(total, units=tokens, result=result, note=f"{tokens / 1e6:.1f} million tokens{sample}")


def agreement(ours: tuple[np.ndarray, float], peer: tuple[np.ndarray, float]) -> str:
    correlation = np.corrcoef(ours[0], peer[0])[0, 1]
    equal = correlation >= 0.9 and abs(ours[1] - peer[1]) <= 0.02
    figures = (
        f"{len(ours[0]):,} scores correlate {correlation:.2f}; planted AUC {ours[1]:.3f} and {peer[1]:.3f}"
    )
    return figures if equal else f"DIFFERENT: {figures}"
