import re
from pathlib import Path


def test_the_example_in_the_manual_runs():
    manual = (Path(__file__).parents[2] / "docs" / "reference" / "library.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], names)
    assert names["last"].kind == "finished"
