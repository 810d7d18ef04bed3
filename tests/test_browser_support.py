"""The check against MDN's compatibility tables, which `npm run check` applies to our own files."""

import shutil
import subprocess
from pathlib import Path

import pytest

from clusterwalk_app.resources import PLOTLY_BUNDLE

ROOT = Path(__file__).parents[1]
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not (shutil.which("node") and (ROOT / "node_modules" / "@mdn").exists()),
        reason="`npm ci` installs MDN's tables",
    ),
]
TOO_NEW = {
    "new.css": [
        "a { fill: light-dark(#000, #fff); }",
        ":root { --ink: color-mix(in srgb, red, blue); }",
        "a { color: rgb(from red r g b); }",
        "a { & b { top: 0; } }",
        "a { top: 0; b { top: 0; } }",
        "a { text-decoration: underline dotted; }",
        "a { user-select: none; }",
        "a { height: 2lh; }",
        "a:popover-open { top: 0; }",
        "@media (width < 600px) { a { top: 0; } }",
        "@starting-style { a { top: 0; } }",
    ],
    "new.js": [
        "/(?<!a)b/.test(text);",
        "class Counter { static {} }",
        "Object.groupBy(rows, key);",
        "Promise.withResolvers();",
        "AbortSignal.any(signals);",
        "element.checkVisibility();",
        "chosen.isSubsetOf(others);",
        "requestIdleCallback(work);",
        "new DecompressionStream(format);",
    ],
}
OLD_ENOUGH = {
    "old.css": [
        "@supports (color: light-dark(red, red)) { a { fill: light-dark(#000, #fff); } }",
        "a:has(b) { -webkit-user-select: none; user-select: none; height: 100dvh; }",
    ],
    "old.js": ["rows.toSorted().at(-1);", "element.checkVisibility?.();", "structuredClone(rows);"],
}


def check(*arguments):
    command = ["node", ROOT / "tools" / "browser_support.js", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_check_names_each_line_that_is_too_new(tmp_path):
    for name, lines in (TOO_NEW | OLD_ENOUGH).items():
        (tmp_path / name).write_text("\n".join(lines))
    checked = check(tmp_path)
    named = {Path(line.partition(": ")[0]).name for line in checked.stdout.splitlines()}
    assert named == {f"{name}:{index + 1}" for name, lines in TOO_NEW.items() for index in range(len(lines))}
    assert checked.returncode == 1


def test_the_oldest_browsers_can_parse_plotly():
    checked = check("--syntax-only", PLOTLY_BUNDLE)
    assert (checked.returncode, checked.stdout, checked.stderr) == (0, "", "")
