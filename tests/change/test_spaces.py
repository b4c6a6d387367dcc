import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import orthogonal_procrustes
from scipy.special import expit

from citeshift_graph.change import sgns, simd, spaces
from citeshift_graph.change.spaces import Space, unit


def topical_text(sentences=1500, length=12):
    """Ten topics of twenty words. A sentence keeps to one topic."""
    random = np.random.default_rng(0)
    tokens = (
        random.integers(10, size=(sentences, 1)) * 20 + random.integers(20, size=(sentences, length))
    ).ravel()
    starts = np.arange(sentences) * length
    tokens = tokens.astype(np.int32)
    tokens.flags.writeable = False
    return sgns.Text(tokens, starts, starts + length, np.arange(200, dtype=np.int32), np.bincount(tokens))


def test_the_kernel_learns_what_gensim_learns():
    text = topical_text()
    ours, theirs = (unit(train(text, 10, 1)) for train in (sgns.with_numba, sgns.with_gensim))
    nearest = np.argsort(-ours @ ours.T)[:, :20]
    assert (nearest // 20 == np.arange(200)[:, None] // 20).all()
    assert np.abs(ours @ ours.T - theirs @ theirs.T).mean() < 0.06


@pytest.mark.parametrize("trainer", [sgns.with_numba, sgns.with_gensim])
def test_a_seed_repeats_exactly(trainer):
    text = topical_text(200)
    assert np.array_equal(trainer(text, 3, 7), trainer(text, 3, 7))
    assert not np.array_equal(trainer(text, 3, 7), trainer(text, 3, 8))


def test_a_sequence_longer_than_the_buffers_is_trained_to_its_end():
    text = topical_text(2000)
    rows = np.append(text.rows, np.int32([200, 201]))
    tokens = np.append(text.tokens, np.int32([200, 201] * 50))
    tokens.flags.writeable = False
    vectors = sgns.with_numba(
        sgns.Text(tokens, np.array([0]), np.array([len(tokens)]), rows, np.bincount(tokens)), 3, 1
    )
    assert np.isfinite(vectors).all()
    assert np.linalg.norm(vectors[200]) > 0.3  # it starts near 0.06


def test_one_window_is_one_gradient_step_on_the_objective():
    random = np.random.default_rng(0)
    words, contexts = random.normal(0, 0.4, (2, 12, 100))
    inputs, outputs = simd.padded(12, words), simd.padded(12, contexts)
    around, targets = np.int32([7, 2, 9]), np.int32([3, 0, 5, 3, 8, 11] * 2)
    labels = np.float32([1, 0, 0, 0, 0, 0] * 8)
    sgns._step(inputs, outputs, simd.padded(6), around, 3, targets, 0, labels * 0, labels, np.float32(0.1))
    used = [3, 0, 5, 8, 11]  # a negative that is the word itself is skipped
    steps = 0.1 * ([1, 0, 0, 0, 0] - expit(words[around] @ contexts[used].T))
    words[around], contexts[used] = (
        words[around] + steps @ contexts[used],
        contexts[used] + steps.T @ words[around],
    )
    assert inputs[:, :100] == pytest.approx(words, abs=1e-3)
    assert outputs[:, :100] == pytest.approx(contexts, abs=1e-3)


@given(st.integers(0, 1000))
def test_alignment_is_procrustes_on_the_shared_unit_vectors(seed):
    random = np.random.default_rng(seed)
    first = Space(np.arange(40), np.ones(40), random.normal(size=(40, 8)))
    second = Space(random.permutation(50)[:45], np.ones(45), random.normal(size=(45, 8)))
    shared = second.vocabulary < 40
    turn, _ = orthogonal_procrustes(
        unit(second.vectors[shared]), unit(first.vectors[second.vocabulary[shared]])
    )
    assert spaces.align(second, first).vectors == pytest.approx(second.vectors @ turn, abs=1e-5)


def test_the_score_is_one_less_the_cosine():
    before = Space(np.array([5, 3, 9]), np.ones(3), np.array([[2.0, 0], [3, 4], [1, 1]]))
    after = Space(np.array([9, 5, 3]), np.ones(3), np.array([[-2.0, -2], [0, 1], [4, 3]]))
    assert spaces.score(before, after, np.array([3, 5, 9])) == pytest.approx([1 - 24 / 25, 1, 2])
