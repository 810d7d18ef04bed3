import pytest

from clusterwalk_app.text.latex import latex_text


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("50%_\\x", r"50\%\_\textbackslash{}x"),
        ("%{x} & $y", r"\%\{x\} \& \$y"),
        ("a\n\nb--c", "a b-{}-c"),
        ("−2 α", r"\ensuremath{-}2 \ensuremath{\alpha}"),
        ("[1]", "{[}1{]}"),
    ],
)
def test_text_is_escaped(text, latex):
    assert latex_text(text) == latex
