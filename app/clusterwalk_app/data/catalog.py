"""Finds the data set that a link's `data=` names."""

from pathlib import Path

from clusterwalk_app.data.dataset import Dataset
from clusterwalk_app.data.examples import EXAMPLES
from clusterwalk_app.data.examples.example import GeneratedExample
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.text import Message


class Catalog:
    def __init__(self, data_dir: Path | None = None) -> None:
        """`data_dir` holds the uploads; by default it is the user's data folder. It is opened on first use."""
        self.data_dir = data_dir

    def load(self, reference: str, n: int | None = None, seed: int = 0) -> Dataset:
        """`n` and `seed` apply to generated examples."""
        if example := EXAMPLES.get(reference):
            return example.dataset(n, seed) if isinstance(example, GeneratedExample) else example.dataset()
        raise Refusal(Message("This server has no such data set."), field="data", status=404)
