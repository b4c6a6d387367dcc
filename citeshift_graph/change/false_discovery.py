"""The correction for testing many works."""

import numpy as np


def q_values(p: np.ndarray) -> np.ndarray:
    """Benjamini & Hochberg. (SciPy's would add a second of imports to the job.)"""
    order = np.argsort(-p)
    q = np.empty(len(p))
    q[order] = np.minimum.accumulate(p[order] * len(p) / np.arange(len(p), 0, -1))
    return q
