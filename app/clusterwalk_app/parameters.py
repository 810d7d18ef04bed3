"""Parameters: the named values that a user can give, such as a run's settings or the reader's options.

One declaration drives the form, the API, the command and the docs.
"""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Generic

from typing_extensions import TypeVar

from clusterwalk_app.limits import Limit
from clusterwalk_app.refusal import Key, Refusal
from clusterwalk_app.text import Message
from clusterwalk_app.text.languages import current_language
from clusterwalk_app.text.queries import LinkValues

Value = TypeVar("Value", default=Any)


@dataclass(frozen=True, eq=False)
class Parameter(ABC, Generic[Value]):
    name: str
    label: Message
    help: Message
    _: KW_ONLY
    default: str = ""  # written as in a link; if it is empty, the library or the reader chooses
    prominent: bool = False  # shown in the settings bar even at its default; others are under "More"
    # Whether the form offers it, given the link and the kind of data set ("points" or "matrix").
    applies: Callable[[LinkValues, str], bool] | None = None
    clears: tuple[str, ...] = ()  # the settings that the form drops when this one is changed
    keeps_place: bool = False  # The run that a change gives opens at the same step, and not at its start.
    control: ClassVar[str] = "text"  # the kind of form control

    @abstractmethod
    def parse(self, text: str) -> Value:
        """Return the value that the text stands for, or refuse it."""

    def write(self, value: Value) -> str:
        """Return the text that `parse` reads as this value."""
        return str(value)

    def from_typed(self, text: str) -> str:
        """Return what was typed in a form as a link has it. Text that cannot be read is left as it is."""
        return text.strip()

    def in_form(self, text: str) -> str:
        """Return a link's text as its field shows it."""
        return text

    def described(self, text: str) -> object:
        """Return a link's text as a sentence gives it."""
        return self.in_form(text if len(text) <= 40 else f"{text[:39]}…")

    def read(self, link: LinkValues) -> Value:
        """Return this parameter's value in the link, or its default."""
        return self.parse(link.get(self.name) or self.default)

    def read_if_given(self, link: LinkValues) -> Value | None:
        return self.parse(link[self.name]) if link.get(self.name) else None

    def is_offered(self, link: LinkValues, data_kind: str) -> bool:
        return self.applies is None or self.applies(link, data_kind)

    def schema(self) -> dict[str, Any]:
        """Describe the allowed values in JSON Schema."""
        return {"type": "string"}

    def refusal(self, message: Message) -> Refusal:
        return Refusal(message, field=self.name)


class Text(Parameter[str]):
    def parse(self, text: str) -> str:
        return text


@dataclass(frozen=True, eq=False, kw_only=True)
class Whole(Parameter[int]):
    least: int = 1
    most: int | Limit
    slider_to: int | None = None
    control: ClassVar[str] = "number"

    @property
    def highest(self) -> int:
        return self.most.value if isinstance(self.most, Limit) else self.most

    def parse(self, text: str) -> int:
        is_enough = re.fullmatch(r"[0-9]{1,18}", text) and self.least <= int(text)
        if is_enough and int(text) <= self.highest:
            return int(text)
        message = Message(
            "{name} must be a whole number from {least} to {most}, not “{text}”.",
            name=Key(self.name),
            least=self.least,
            most=self.highest,
            text=text[:40],
        )
        passed = self.most if is_enough and isinstance(self.most, Limit) else None
        raise Refusal(message, field=self.name, limit=passed)

    def from_typed(self, text: str) -> str:
        """Take out the marks between thousands, unless the text could be another allowed number."""
        plain = unicodedata.normalize("NFKC", text).strip()
        if not re.fullmatch(r"[1-9][0-9]{0,2}([., '])[0-9]{3}(\1[0-9]{3})*", plain):
            return plain
        whole, _mark, fraction = plain.partition(current_language().decimal_mark)
        is_ambiguous = fraction == "000" and self.least <= int(whole) <= self.highest
        joined = re.sub(r"\D", "", plain)
        return plain if is_ambiguous or int(joined[:18]) > self.highest else joined

    def schema(self) -> dict[str, Any]:
        return {"type": "integer", "minimum": self.least, "maximum": self.highest}


@dataclass(frozen=True, eq=False, kw_only=True)
class Real(Parameter[float]):
    least: float
    most: float
    slider_step: float | None = None
    control: ClassVar[str] = "decimal"

    def parse(self, text: str) -> float:
        if re.fullmatch(r"([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][-+]?[0-9]+)?", text):
            value = float(text.replace(",", "."))
            if self.least <= value <= self.most:
                return value
        raise self.refusal(
            Message(
                "{name} must be a number from {least} to {most}, not “{text}”.",
                name=Key(self.name),
                least=self.least,
                most=self.most,
                text=text[:40],
            )
        )

    def write(self, value: float) -> str:
        return str(value).removesuffix(".0")

    def from_typed(self, text: str) -> str:
        plain = unicodedata.normalize("NFKC", text).strip().replace("。", ".")
        try:
            return self.write(self.parse(plain))
        except Refusal:
            return text.strip()

    def in_form(self, text: str) -> str:
        return re.sub(r"[.,]", current_language().decimal_mark, text)

    def schema(self) -> dict[str, Any]:
        return {"type": "number", "minimum": self.least, "maximum": self.most}


@dataclass(frozen=True, eq=False, kw_only=True)
class Choice(Parameter[str]):
    options: Mapping[str, Message]
    unlisted: tuple[str, ...] = ()  # accepted in links, but not offered in the form
    refused: tuple[str, ...] = ()  # let through, so that the algorithm can say why it cannot take them
    control: ClassVar[str] = "select"

    def parse(self, text: str) -> str:
        if text in (*self.options, *self.unlisted, *self.refused):
            return text
        raise self.refusal(
            Message(
                "“{text}” is not a choice for {name}; the choices are {options}.",
                name=Key(self.name),
                text=text[:40],
                options=list(self.options),
            )
        )

    def described(self, text: str) -> object:
        return self.options.get(text, text[:40])

    def schema(self) -> dict[str, Any]:
        return {
            "type": "string",
            "enum": [v for v in (*self.options, *self.unlisted) if v not in self.refused],
        }


@dataclass(frozen=True, eq=False, kw_only=True)
class Switch(Parameter[bool]):
    default: str = "false"
    control: ClassVar[str] = "checkbox"

    def parse(self, text: str) -> bool:
        if text.lower() not in {"true", "1", "false", "0"}:
            message = Message(
                "{name} must be true or false, not “{text}”.", name=Key(self.name), text=text[:40]
            )
            raise self.refusal(message)
        return text.lower() in {"true", "1"}

    def write(self, value: bool) -> str:
        return "true" if value else "false"

    def described(self, text: str) -> object:
        return Message("switched on") if text.lower() in {"true", "1"} else Message("switched off")

    def schema(self) -> dict[str, Any]:
        return {"type": "boolean"}
