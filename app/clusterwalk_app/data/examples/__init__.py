"""The built-in data sets. Each module here lists its own in `EXAMPLES`; the lectures' come first."""

from clusterwalk_app.data.examples import lectures
from clusterwalk_app.data.examples.example import FixedExample, GeneratedExample
from clusterwalk_app.discovery import collect

EXAMPLES: dict[str, FixedExample | GeneratedExample] = {
    example.name: example
    for listed in [lectures.EXAMPLES, *collect(__name__, "EXAMPLES")]
    for example in listed
}
