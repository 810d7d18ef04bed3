"""What the reader decided on its way through a file."""

from dataclasses import dataclass, field

from clusterwalk_app.data.dataset import Column
from clusterwalk_app.text import Message


@dataclass
class ReadingLog:
    """The guesses and notices of one reading, which outlive a refusal."""

    guesses: dict[str, str] = field(default_factory=dict)  # for each option that applied, the value used
    # Options that are not worth offering, because the format leaves no doubt about them.
    settled: tuple[str, ...] = ()
    sheets: list[str] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    notices: list[Message] = field(default_factory=list)
    # What a pasted exercise asks for, as the settings of a link: {"k": "2", "medoids": "A1,A4"}.
    stated_settings: dict[str, str] = field(default_factory=dict)
    # Cells and rows that were meant as data but could not be used: each one's line, and its notice.
    damaged: list[tuple[int, Message]] = field(default_factory=list)

    def note_damage(self, line: int, notice: Message) -> None:
        self.damaged.append((int(line), notice))
        self.note(notice)

    def note(self, notice: Message) -> None:
        self.notices.append(notice)


def excerpt(text: str, most: int = 40) -> str:
    """Shorten a user's text, so that a sentence can quote it."""
    return text if len(text) <= most else f"{text[: most - 1]}…"
