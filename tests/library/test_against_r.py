"""R's answers are stored in r_values.json, which r_values.R makes."""

import json
from pathlib import Path

import numpy as np
import pytest

from clusterwalk import pam
from clusterwalk.distances import make_space
from clusterwalk.quality import silhouette

R = json.loads(Path(__file__).with_name("r_values.json").read_text())


def test_gower_is_daisy():
    space = make_space(list(zip(*R["mixed_columns"], strict=True)), "gower")
    assert space.categorical == (1, 4)
    table = space.between(range(12), range(12))
    assert table[np.triu_indices(12, 1)] == pytest.approx(R["daisy"], rel=1e-12)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_pam_from_build_is_pam(metric):
    first, *_, last = pam(np.reshape(R["points"], (-1, 3)), 5, metric=metric, init="build")
    assert first.medoids.tolist() == R[metric]["build"]
    assert last.medoids.tolist() == R[metric]["medoids"]
    assert last.cost / 60 == pytest.approx(R[metric]["mean"], rel=1e-12)
    assert silhouette(last.assignment.space, last.labels).mean == pytest.approx(R[metric]["silhouette"])
