"""python -m tools.settings_page writes docs/reference/settings.md from the declarations in the code."""

from pathlib import Path

from clusterwalk_app.data.examples import EXAMPLES
from clusterwalk_app.data.examples.example import GeneratedExample
from clusterwalk_app.limits import LIMITS, Limit
from clusterwalk_app.methods.registry import ALGORITHMS
from clusterwalk_app.runs.shared_parameters import DATA_PARAMETERS

PAGE = Path(__file__).resolve().parent.parent / "docs" / "reference" / "settings.md"
_INTRODUCTION = """\
# Settings, examples and limits

A setting has one name everywhere: `sample_size=50` in a link, `--sample-size 50` in the command.
Objects go by name, or by row number from 1 if they have none. A name that holds `,` `;` `:` or `"` is quoted
as in CSV. A run that names an example and sets nothing of the algorithm's gets the settings that the example
opens with. Without `k`, it is the number of `medoids` or `centres`, or the example's k, or 2.

`python -m tools.settings_page` writes this page from the code.
"""
_LIMIT_COLUMNS = ["Name", "Default", "Without numba", "Static site", "Limits"]
_LIMITS = """\
Past a limit, the refusal comes before the work and names the way out. Change one with
`clusterwalk serve --limit NAME=VALUE`, or for any command with the variable `CLUSTERWALK_NAME`.
The library has no limits on size, except for a distance given as a function.
Both it and the app refuse a value beyond ±10¹⁴⁰, whose square could overflow.

Some defaults are lower where the compiler numba is not installed, and lower still on a static site, which
computes in the browser. An empty cell means the usual default. An example with more than `points` points
opens with that many, and says so. The explorer, an embed and the analyses do the same with a link whose `n`
is past a lowered limit. The API and downloads refuse such a link.
"""


def _table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def _values(parameter):
    schema = parameter.schema()
    if isinstance(most := getattr(parameter, "most", None), Limit):
        schema["maximum"] = most.default
    if "enum" in schema:
        return ", ".join(f"`{value}`" for value in schema["enum"])
    if "maximum" in schema:
        return f"{schema['minimum']:,} to {schema['maximum']:,}"
    return "`true`, `false`" if schema["type"] == "boolean" else "text"


def _settings(parameters):
    rows = [(f"`{p.name}`", _values(p), p.default and f"`{p.default}`", p.help) for p in parameters]
    return _table(["Setting", "Values", "Default", "Meaning"], rows)


def _defaults(limit):
    defaults = limit.default, limit.without_compiler, limit.in_browser or limit.without_compiler
    return [f"{default:,}" if default else "" for default in defaults]


def text():
    examples = [
        (f"`{e.name}`", e.size if isinstance(e, GeneratedExample) else "", e.summary)
        for e in EXAMPLES.values()
    ]
    limits = [(f"`{limit.name}`", *_defaults(limit), limit.help) for limit in LIMITS.values()]
    parts = [
        _INTRODUCTION,
        f"## Every run\n\n{_settings(DATA_PARAMETERS)}",
        *(f"## {a.title} (`{a.name}`)\n\n{_settings(a.parameters)}" for a in ALGORITHMS.values()),
        f"## Examples\n\n{_table(['`data`', 'Default `n`', 'What it shows'], examples)}",
        f"## Limits\n\n{_LIMITS}\n{_table(_LIMIT_COLUMNS, limits)}",
    ]
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(text(), encoding="utf-8")
