from urllib.parse import quote

import numpy as np
import pytest

from clusterwalk_app.data.catalog import Catalog
from clusterwalk_app.data.inline import inline_reference, read_inline, reference_if_small
from clusterwalk_app.data.reading import read_dataset
from clusterwalk_app.refusal import Refusal

NAMES = ["<img src=x onerror=alert(1)>", "%{x}", "=1+1", "a,b", "50%_\\x", "~.2E", "北京"]


def test_the_format_is_short_and_can_be_read():
    assert inline_reference(None, [[2, 6], [-3.5, 4]]) == "points~x_y~2_6~-3.5_4"
    assert inline_reference(["A", "B"], [2, 3]) == "points~_x~A_2~B_3"
    assert inline_reference("ABC", [[0, 1, 2], [1, 0, 3], [2, 3, 0]], "matrix") == "matrix~A~B_1~C_2_3"


def test_any_names_and_numbers_come_back_and_need_no_quoting(tmp_path):
    values = np.random.RandomState(0).standard_normal((7, 3)) * [1e-9, 1, 1e25]
    values[2, 1] = np.nan
    reference = inline_reference(NAMES, values, headings=NAMES[:3])
    assert quote(reference, safe="") == reference
    dataset = Catalog(tmp_path).load(reference)
    assert (dataset.names, dataset.feature_names) == (NAMES, NAMES[:3])
    np.testing.assert_array_equal(dataset.values, values)


def test_two_hundred_points_fit_in_a_link_and_a_thousand_do_not():
    def table(n):
        return read_dataset("".join(f"P{i},{i}.125,-{i}.375\n" for i in range(n)).encode(), "")

    assert read_inline(reference_if_small(table(200))).n == 200
    assert reference_if_small(table(1000)) is None


@pytest.mark.parametrize(
    "reference",
    [
        *["points~", "points~x_y", "points~x_y~1_2~3", "points~x~inf", "points~x~1e999", "points~_x~A_1~A_2"],
        *["points~_x~.FF_1", "matrix~A~B_-1", "matrix~A~B", "matrix~A~B_", "matrix~"],
    ],
)
def test_a_damaged_link_is_refused(reference):
    with pytest.raises(Refusal, match="cut short or damaged"):
        read_inline(reference)
