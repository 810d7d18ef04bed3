"""An exam, or its key, as one LaTeX document that needs only the standard packages."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from markupsafe import Markup

from clusterwalk_app.features.exams.exam import Sheet, Task
from clusterwalk_app.features.exams.latex_picture import MACROS, latex_picture
from clusterwalk_app.questions.question import Blank, QuestionTable
from clusterwalk_app.questions.worksheet import Value
from clusterwalk_app.text import _
from clusterwalk_app.text.latex import latex_text

_BEYOND_PDFLATEX = re.compile("[^\n -~¡-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-žȘ-ț–—‘’“”„…€]")
_CHINESE = re.compile("[\u2e80-\u9fff\uff00-\uffef]")
_LONGEST_HEADING_LINE = 20
_LAYOUT = r"""\usepackage{graphicx,color,array}
\setlength{\parindent}{0pt}
\setlength{\parskip}{5pt}
\setlength{\lineskip}{7pt}
\setlength{\extrarowheight}{2pt}
% The foot of every page names the exam and the variant, beside the page number.
\newcommand{\sheetname}{}
\makeatletter
\renewcommand{\@oddfoot}{\hfil\small\sheetname\ \textperiodcentered\ \thepage\hfil}
\makeatother
\raggedbottom
\raggedright
% Sets its content top-aligned, and scales it down if it is wider than the page.
\newsavebox{\fitted}
\newcommand{\fit}[1]{\sbox{\fitted}{#1}\leavevmode\raisebox{-\height}{%
  \ifdim\wd\fitted>\linewidth\resizebox{\linewidth}{!}{\usebox{\fitted}}\else\usebox{\fitted}\fi}\hspace{1.2em}}
\newcommand{\blank}[1]{\rule[-7pt]{0pt}{20pt}\hspace{#1}}"""


def _text(text: str) -> str:
    text = type(text)(unicodedata.normalize("NFC", text))
    if not isinstance(text, Markup):
        return latex_text(text)
    parts = [latex_text(Markup(part).unescape()) for part in re.split("</?sub>", str(text))]
    return "".join(rf"\textsubscript{{{part}}}" if place % 2 else part for place, part in enumerate(parts))


def _heading(text: str) -> str:
    is_long = len(text) > _LONGEST_HEADING_LINE and " " in text
    return rf"\parbox[b]{{7.5em}}{{\centering\strut {_text(text)}\strut}}" if is_long else _text(text)


def _cell(entry: str | Blank, solution: Mapping[str, Value]) -> str:
    if not isinstance(entry, Blank):
        return _text(entry)
    if solution:
        return rf"\textbf{{{_text(entry.shown(solution[entry.key]))}}}"
    return rf"\blank{{{'9em' if entry.is_long else '3.4em'}}}"


def _table(table: QuestionTable, solution: Mapping[str, Value], is_ruled: bool) -> str:
    width = len(table.rows[0])
    rule = "|" * is_ruled
    lines = [rf"\fit{{\begin{{tabular}}{{{rule}l{rule}{f'c{rule}' * (width - 1)}}}"]
    if table.caption:
        lines.append(rf"\multicolumn{{{width}}}{{l}}{{\textbf{{{_text(table.caption)}}}}} \\")
    lines.append(r"\hline")
    if table.head:
        lines.append(" & ".join(map(_heading, table.head)) + r" \\ \hline")
    for row in table.rows:
        lines.append(" & ".join(_cell(entry, solution) for entry in row) + r" \\" + r" \hline" * is_ruled)
    return "\n".join([*lines, r"\hline" * (not is_ruled) + r"\end{tabular}}%"])


def _small_lines(lines: Sequence[str]) -> str:
    return r"{\small\parskip=1pt " + "\n\n".join(map(_text, lines)) + r"\par}" if lines else ""


def _task(task: Task) -> list[str]:
    question = task.question
    givens = [rf"\fit{{{latex_picture(question.diagram.picture())}}}%"] if question.diagram else []
    givens += [_table(table, {}, is_ruled=False) for table in question.givens]
    return [
        rf"{{\large\bfseries {_text(task.heading)}}}",
        _text(question.prompt),
        _small_lines(question.rules),
        "\n".join([*givens, *(_table(table, task.solution, is_ruled=True) for table in question.tables)]),
        _small_lines(task.working),
        r"\bigskip\filbreak",
    ]


def _preamble(body: str, paper_size: str) -> list[str]:
    """Return the preamble, whose first lines name the LaTeX engine for the reader and for editors."""
    others = set(_BEYOND_PDFLATEX.findall(body))
    engine = "xelatex" if others else "pdflatex"
    needs, fonts = (
        [engine],
        [r"\usepackage[T1]{fontenc}", r"\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}"],
    )
    if others:
        # A letter that the font lacks must stop the run, not vanish from a name.
        fonts = [r"\usepackage{iftex}\RequireXeTeX", r"\usepackage{fontspec}", r"\tracinglostchars=3"]
    if any(map(_CHINESE.match, others)):
        needs, fonts = [*needs, "ctex"], [*fonts, r"\usepackage[scheme=plain]{ctex}"]
    if not all(map(_CHINESE.match, others)):
        needs, fonts = [*needs, "DejaVu Serif"], [*fonts, r"\setmainfont{DejaVu Serif}"]
    return [
        f"% !TeX program = {engine}",
        "% " + _("To compile this file, use: {needs}.", needs=" + ".join(needs)),
        r"\documentclass{article}",
        rf"\usepackage[{paper_size}paper,margin=18mm,includefoot]{{geometry}}",
        *fonts,
        _LAYOUT,
        MACROS,
    ]


def sheet_latex(sheet: Sheet) -> str:
    aside = _text(_("Name:")) + r" \rule{7cm}{0.4pt}"
    if sheet.seed:
        aside = _text(_("Seed: {seed}", seed=sheet.seed))
    blocks = [
        rf"\setcounter{{page}}{{1}}\renewcommand{{\sheetname}}{{{_text(sheet.footer)}}}",
        rf"{{\Large\bfseries {_text(sheet.title)}}}\hfill {aside}\par\bigskip",
        *(block for task in sheet.tasks for block in _task(task) if block),
        r"\clearpage",
    ]
    return "".join(f"{block}\n\n" for block in blocks)


def document(sheets: str, paper_size: str) -> str:
    return "\n".join([*_preamble(sheets, paper_size), r"\begin{document}", sheets + r"\end{document}", ""])
