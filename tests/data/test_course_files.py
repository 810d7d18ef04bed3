"""Real course files, which belong to others and so are not in the repository.

CLUSTERWALK_COURSE_FILES names a folder of them, with the right reading of each in expected.tsv.
By default it is ../shared/files.
"""

import csv
import os
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from clusterwalk_app.data.reading import read_dataset

FOLDER = Path(os.environ.get("CLUSTERWALK_COURSE_FILES", Path(__file__).parents[3] / "shared" / "files"))
LISTING = FOLDER / "expected.tsv"
EXPECTED = (
    list(csv.DictReader(LISTING.read_text("utf-8").splitlines(), delimiter="\t")) if LISTING.exists() else []
)


@pytest.mark.parametrize("expected", EXPECTED, ids=[row["file"] for row in EXPECTED])
def test_course_file_reads_as_expected(expected):
    dataset = read_dataset((FOLDER / expected["file"]).read_bytes(), expected["file"])
    used = dataset.values[~np.isnan(dataset.values).any(axis=1)]
    assert (dataset.kind, dataset.n) == (expected["kind"], int(expected["rows"]))
    assert used.shape == (int(expected["rows_used"]), int(expected["columns_used"]))
    distances = used if dataset.kind == "matrix" else cdist(used, used)
    assert distances.sum(axis=0).min() == pytest.approx(float(expected["cost_at_k1"]), rel=1e-8)
