"""The kinds of setting. One declaration drives the form, the API, the command and the docs."""

import re
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from clusterwalk_app.data.dataset import Dataset
from clusterwalk_app.limits import Limit
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.name_lists import split, unquoted
from clusterwalk_app.runs.objects import Objects
from clusterwalk_app.text import Message

Settings = Mapping[str, str]  # as a link has them


@dataclass(frozen=True)
class Parameter:
    name: str
    label: Message
    help: Message
    _: KW_ONLY
    default: str = ""  # as a link would have it; empty leaves the choice to the library
    prominent: bool = False  # in the bar even at its default; the others wait under "More"
    applies: Callable[[Settings, Dataset], bool] | None = None  # whether the form offers it
    clears: tuple[str, ...] = ()  # the settings that the form drops when this one is changed
    control: ClassVar[str] = "text"

    def read(self, text: str, objects: Objects) -> Any:
        """The library's value for the text."""
        return self.parse(text)

    def parse(self, text: str) -> Any:
        return text

    def schema(self) -> dict[str, Any]:
        return {"type": "string"}

    def refusal(self, message: Message) -> Refusal:
        return Refusal(message, field=self.name)


@dataclass(frozen=True, kw_only=True)
class Whole(Parameter):
    least: int = 1
    most: int | Limit
    slider_to: int | None = None
    control: ClassVar[str] = "number"

    @property
    def highest(self) -> int:
        return self.most.value if isinstance(self.most, Limit) else self.most

    def parse(self, text: str) -> int:
        if re.fullmatch(r"[0-9]{1,18}", text) and self.least <= int(text) <= self.highest:
            return int(text)
        raise self.refusal(
            Message(
                "{name} must be a whole number from {least} to {most}, not “{text}”.",
                name=self.name,
                least=self.least,
                most=self.highest,
                text=text[:40],
            )
        )

    def schema(self) -> dict[str, Any]:
        return {"type": "integer", "minimum": self.least, "maximum": self.highest}


@dataclass(frozen=True, kw_only=True)
class Real(Parameter):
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
                name=self.name,
                least=self.least,
                most=self.most,
                text=text[:40],
            )
        )

    def schema(self) -> dict[str, Any]:
        return {"type": "number", "minimum": self.least, "maximum": self.most}


@dataclass(frozen=True, kw_only=True)
class Choice(Parameter):
    options: Mapping[str, Message]
    unlisted: tuple[str, ...] = ()  # accepted in links, but not offered in the form
    refused: tuple[str, ...] = ()  # let through, for the algorithm to say why it cannot take them
    control: ClassVar[str] = "select"

    def parse(self, text: str) -> str:
        if text in (*self.options, *self.unlisted, *self.refused):
            return text
        raise self.refusal(
            Message(
                "“{text}” is not a choice for {name}; the choices are {options}.",
                name=self.name,
                text=text[:40],
                options=list(self.options),
            )
        )

    def schema(self) -> dict[str, Any]:
        return {
            "type": "string",
            "enum": [v for v in (*self.options, *self.unlisted) if v not in self.refused],
        }


@dataclass(frozen=True, kw_only=True)
class Switch(Parameter):
    default: str = "false"
    control: ClassVar[str] = "checkbox"

    def parse(self, text: str) -> bool:
        if text.lower() not in {"true", "1", "false", "0"}:
            message = Message("{name} must be true or false, not “{text}”.", name=self.name, text=text[:40])
            raise self.refusal(message)
        return text.lower() in {"true", "1"}

    def schema(self) -> dict[str, Any]:
        return {"type": "boolean"}


@dataclass(frozen=True)
class ObjectList(Parameter):
    """X2,X8. The form lets the user click k of them on the plot."""

    control: ClassVar[str] = "objects"

    def read(self, text: str, objects: Objects) -> list[int]:
        return [objects.row(unquoted(part), self.name) for part in split(text, ",")]


@dataclass(frozen=True)
class ObjectGroups(Parameter):
    """p1,p2,p3;q1,q2"""

    def read(self, text: str, objects: Objects) -> list[list[int]]:
        groups = [split(group, ",") for group in split(text, ";")]
        return [[objects.row(unquoted(part), self.name) for part in group] for group in groups]


@dataclass(frozen=True, kw_only=True)
class Entries(Parameter):
    """A list whose entries have parts, like `example`."""

    example: str

    def entries(self, text: str) -> list[list[str]]:
        entries = [[unquoted(part) for part in split(entry, ":")] for entry in split(text, ",")]
        if any(len(entry) != self.example.count(":") + 1 for entry in entries):
            raise self.refusal(
                Message(
                    "Write {name} like {example}, with commas between entries.",
                    name=self.name,
                    example=self.example,
                )
            )
        return entries


@dataclass(frozen=True, kw_only=True)
class Ties(Entries):
    example: str = "E:B"

    def read(self, text: str, objects: Objects) -> dict[int, int]:
        return {
            objects.row(tied, self.name): objects.row(medoid, self.name)
            for tied, medoid in self.entries(text)
        }


@dataclass(frozen=True, kw_only=True)
class Swaps(Entries):
    example: str = "1:X8:X7"

    def read(self, text: str, objects: Objects) -> dict[int, tuple[int, int]]:
        iteration = Whole(self.name, self.label, self.help, most=1_000_000).parse
        return {
            iteration(number): (objects.row(leaving, self.name), objects.row(entering, self.name))
            for number, leaving, entering in self.entries(text)
        }
