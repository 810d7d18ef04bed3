"""A lesson's formula as one line of text with subscripts and superscripts, which any program can edit."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from clusterwalk_app.features.slides.content import Piece

_SPACED = set("=≠<>≤≥≈≡∈∉⊂⊆∪∩→←⇒⇔+−±×·⋅")
_SIGNS = set("+−±")
_OPENING = set("([{,")
_ACCENTS = {"¯": "\u0304", "―": "\u0304", "^": "\u0302", "~": "\u0303", "→": "\u20d7", "˙": "\u0307"}
_SCRIPTS = {
    "msub": ["sub"],
    "munder": ["sub"],
    "msup": ["sup"],
    "mover": ["sup"],
    "msubsup": ["sub", "sup"],
    "munderover": ["sub", "sup"],
}


def _text(element: Element) -> str:
    return "".join(element.itertext())


def _is_operator_with_limits(element: Element) -> bool:
    return element.tag in _SCRIPTS and element[0].tag == "mo" and _text(element[0]) not in set(")]}|‖")


def _row(elements: Iterable[Element], style: Piece) -> list[Piece]:
    """Write elements side by side. Operators get spaces around them, except in a script."""
    pieces: list[Piece] = []
    before, space = "(", [style._replace(text=" ")] * (style.script == "normal")
    for element in elements:
        text, written = _text(element), formula_pieces(element, style)
        if text in _SPACED and not (text in _SIGNS and before in _SPACED | _OPENING):
            written = [*space, *written, *space]
        elif text == "," or element.tag == "mfrac" or _is_operator_with_limits(element):
            written = [*written, *space]
        pieces += written
        before = text
    return pieces


def _grouped(element: Element, style: Piece) -> list[Piece]:
    """Write a part of a fraction or a root, in brackets unless it is one symbol or number."""
    while len(element) == 1 and element.tag in {"mrow", "mstyle"}:
        element = element[0]
    pieces = formula_pieces(element, style)
    if not len(element) or element.tag in _SCRIPTS:
        return pieces
    return [style._replace(text="("), *pieces, style._replace(text=")")]


def _script(element: Element, is_sub: bool, style: Piece) -> list[Piece]:
    if style.script != "normal":  # Slides have only one level of scripts.
        return [style._replace(text="_" if is_sub else "^"), *_grouped(element, style)]
    return formula_pieces(element, style._replace(script="sub" if is_sub else "sup"))


def _joined(parts: Iterable[list[Piece]], separator: Piece) -> list[Piece]:
    return [piece for part in parts for piece in (separator, *part)][1:]


def formula_pieces(element: Element, style: Piece) -> list[Piece]:
    """Write an element of MathML, in the style of the text around it."""

    def sign(text: str) -> Piece:
        return style._replace(text=text)

    match element.tag, list(element):
        case "mspace", _:
            return [sign(" ")]
        case "mphantom", _:
            return []
        case tag, []:
            text = element.text or ""
            is_variable = tag == "mi" and len(text) == 1 and text.isalpha()
            return [style._replace(text=text, italic=is_variable and element.get("mathvariant") != "normal")]
        case "mfrac", [above, below] if element.get("linethickness") == "0":  # a binomial coefficient
            return _joined([formula_pieces(above, style), formula_pieces(below, style)], sign(", "))
        case "mfrac", [above, below]:
            return [*_grouped(above, style), sign("/"), *_grouped(below, style)]
        case "msqrt", inside:
            row = Element("mrow")
            row.extend(inside)
            return [sign("√"), *_grouped(row, style)]
        case "mroot", [inside, degree]:
            return [*_script(degree, False, style), sign("√"), *_grouped(inside, style)]
        case "mover", [base, accent] if _text(accent) in _ACCENTS:
            *first, last = _grouped(base, style)
            return [*first, last._replace(text=last.text + _ACCENTS[_text(accent)])]
        case tag, [base, *scripts] if tag in _SCRIPTS:
            written = (
                _script(each, kind == "sub", style)
                for each, kind in zip(scripts, _SCRIPTS[tag], strict=False)
            )
            return [*formula_pieces(base, style), *(piece for script in written for piece in script)]
        case (("mtable" | "mtr") as tag, parts):
            return _joined(
                (formula_pieces(part, style) for part in parts), sign("; " if tag == "mtable" else " ")
            )
    return _row(element, style)
