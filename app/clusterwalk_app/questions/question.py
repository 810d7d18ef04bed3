"""The one description of a question, for practice, exams, the quiz, lessons and Present.

Whatever gives the answer away is in `Question.answer_key`. All the rest may be shown while the question is
open. Any text may be Markup.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

from clusterwalk_app.questions.answers import read_number, wanted_decimals
from clusterwalk_app.questions.diagram import Diagram
from clusterwalk_app.questions.misconceptions import Misconception
from clusterwalk_app.questions.worksheet import Answer, Value, Worksheet
from clusterwalk_app.text import number, signed
from clusterwalk_app.text.markup import sentences
from clusterwalk_app.text.precision import USUAL_DECIMALS

ANSWER = "answer"  # The key of the blank, in a question that has only one.
_SHORT_ANSWER = 7


@dataclass(frozen=True)
class Option:
    label: str
    rows: Sequence[int] = ()  # Clicking these objects on the plot chooses the option.
    attributes: Markup | str = ""  # These show the option on the plot while it is pointed at.


@dataclass(frozen=True)
class Blank:
    """A place for one answer: the key of one of its `options`, or a number if it has none."""

    key: str
    options: Mapping[str, Option] = field(default_factory=dict)
    is_change: bool = False  # A change is written with its sign.
    decimals: int = USUAL_DECIMALS
    within: float | None = None  # A tolerance, which replaces the rules of rounding.

    @classmethod
    def choice(cls, key: str, labels: Mapping[str, str]) -> "Blank":
        return cls(key, {value: Option(label) for value, label in labels.items()})

    @property
    def is_long(self) -> bool:
        """Whether the answer needs more room than a number."""
        return any(len(option.label) > _SHORT_ANSWER for option in self.options.values())

    def shown(self, value: Value) -> str:
        if isinstance(value, str):
            return self.options[value].label if self.options else value
        return signed(value) if self.is_change else number(value, self.decimals)

    def read(self, text: str, right: Value) -> Answer | None:
        """Read what a student entered here. Return None if it is neither an option nor a number."""
        if isinstance(right, str):
            return text if text in self.options else None
        typed = read_number(text, right, wanted_decimals(right, self.decimals))
        return typed and typed._replace(within=self.within)


@dataclass(frozen=True)
class QuestionTable:
    """A table of givens or of blanks, whose rows each begin with their heading."""

    head: Sequence[str]
    rows: Sequence[Sequence[str | Blank]]
    caption: str = ""
    panel_id: str = "detail"  # Its id when it stands beside a plot.

    @property
    def has_blanks(self) -> bool:
        return any(isinstance(entry, Blank) for row in self.rows for entry in row)


@dataclass(frozen=True)
class AnswerKey:
    """The right answers to a question, and the wrong ones that have an explanation."""

    solution: Mapping[str, Value]  # The answer that is shown for each blank.
    # Fills in the blanks in order, rightly or under one misconception. It knows the answers that tie.
    rework: Callable[[Worksheet, Misconception | None], None]
    misconceptions: Sequence[Misconception] = ()
    reasons: Mapping[str, str] = field(default_factory=dict)  # Why each option is right or wrong.
    # Other ways of working that are right too, such as rounding each distance. `rework` takes them as well.
    allowed: Sequence[Misconception] = ()

    def accepted(self, misconception: Misconception | None = None) -> dict[str, Sequence[Value | None]]:
        """Return the values that each blank may hold, for marking it alone. None means left empty."""
        worksheet = Worksheet({})
        self.rework(worksheet, misconception)
        return worksheet.expected


@dataclass(frozen=True)
class Question:
    statement: Sequence[str]
    tables: Sequence[QuestionTable] = ()  # These hold the blanks.
    answer_key: AnswerKey = AnswerKey({}, lambda _worksheet, _misconception: None)
    diagram: Diagram | None = None
    givens: Sequence[QuestionTable] = ()
    rules: Sequence[str] = ()  # The numbered cases or rules that the answers refer to.

    @classmethod
    def with_one_blank(
        cls,
        prompt: str,
        blank: Blank,
        right: Sequence[Value],
        wrong: Mapping[Misconception, Sequence[Value]] | None = None,
        reasons: Mapping[str, str] | None = None,
        givens: Sequence[QuestionTable] = (),
    ) -> "Question":
        """Make a question from lists of its right and wrong answers."""
        known = dict(wrong or {})

        def rework(worksheet: Worksheet, misconception: Misconception | None) -> None:
            values = known[misconception] if misconception else right
            if blank.options:
                worksheet.choice(blank.key, list(map(str, values)))
            else:
                worksheet.number(blank.key, *map(float, values))

        answer_key = AnswerKey({blank.key: right[0]}, rework, list(known), reasons or {})
        return cls([prompt], [QuestionTable([], [["", blank]])], answer_key, givens=givens)

    @property
    def prompt(self) -> Markup:
        """The statement as one paragraph."""
        return sentences(*self.statement)

    @property
    def blanks(self) -> list[Blank]:
        return [
            cell for table in self.tables for row in table.rows for cell in row if isinstance(cell, Blank)
        ]

    @property
    def labels(self) -> dict[str, str]:
        """The name of each blank, in reading order."""
        return {blank.key: label for blank, label in self._labelled_blanks()}

    def _labelled_blanks(self) -> Iterator[tuple[Blank, str]]:
        for table in self.tables:
            for row in table.rows:
                for column, entry in enumerate(row):
                    if isinstance(entry, Blank):
                        headings = [row[0], table.head[column]] if table.head else [row[0]]
                        yield entry, Markup(", ").join(map(Markup("{}").format, headings))
