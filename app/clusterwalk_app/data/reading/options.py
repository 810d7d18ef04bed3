"""The reader's guesses that a user can overrule. The form, the API and the command all come from here."""

import csv
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from clusterwalk_app.data.dataset import Role
from clusterwalk_app.data.reading.log import excerpt
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.text import Message

ROLES: dict[Role, Message] = {
    "feature": Message("Feature"),
    "name": Message("Name"),
    "label": Message("Known label"),
    "category": Message("Category"),
    "ignored": Message("Ignored"),
}
ENCODINGS = {
    "utf-8": Message("UTF-8"),
    "utf-16": Message("UTF-16"),
    "cp1252": Message("Western European"),
    "cp1250": Message("Central European"),
    "cp1251": Message("Cyrillic"),
    "gb18030": Message("Chinese (GBK)"),
}


@dataclass(frozen=True)
class Option:
    name: str
    label: Message
    help: Message
    choices: Mapping[str, Message] = field(default_factory=dict)
    counts_rows: bool = False

    def parse(self, text: str) -> str | int:
        if self.choices and text not in self.choices:
            message = Message(
                "“{value}” is not a choice for {option}; the choices are {choices}.",
                value=excerpt(text),
                option=self.name,
                choices=list(self.choices),
            )
            raise Refusal(message, field=self.name)
        if not self.counts_rows:
            return text
        if not (text.isdecimal() and len(text) < 8):
            message = Message("{option} must be a number of rows, 0 or more.", option=self.name)
            raise Refusal(message, field=self.name)
        return int(text)


OPTIONS = (
    Option("sheet", Message("Sheet"), Message("The sheet of a workbook, by name or number")),
    Option(
        "kind",
        Message("Kind of table"),
        Message("Whether the numbers are coordinates, or distances between objects"),
        {"points": Message("Points"), "matrix": Message("Distance matrix")},
    ),
    Option(
        "delimiter",
        Message("Delimiter"),
        Message("What separates the cells of a row"),
        {
            "comma": Message("Comma"),
            "semicolon": Message("Semicolon"),
            "tab": Message("Tab"),
            "pipe": Message("Vertical bar"),
            "spaces": Message("Spaces"),
            "none": Message("Nothing: one column"),
        },
    ),
    Option(
        "decimal",
        Message("Decimal mark"),
        Message("The decimal mark; the other one may then mark thousands"),
        {"point": Message("Point: 1.5"), "comma": Message("Comma: 1,5")},
    ),
    Option(
        "header",
        Message("Rows above the data"),
        Message("How many rows of titles and headings come first, not counting empty rows and comments"),
        counts_rows=True,
    ),
    Option(
        "footer",
        Message("Rows below the data"),
        Message("How many rows of totals and notes come last"),
        counts_rows=True,
    ),
    Option(
        "objects",
        Message("Objects are in"),
        Message("Whether each object is a row or a column"),
        {"rows": Message("Rows"), "columns": Message("Columns")},
    ),
    Option("encoding", Message("Encoding"), Message("The encoding of a text file"), ENCODINGS),
    Option(
        "roles",
        Message("Roles"),
        Message(
            "Columns' roles, by heading or number, as in Age=ignored,1=name. "
            "The roles are feature, name, label, category and ignored"
        ),
    ),
)


@dataclass(frozen=True)
class ReadingOptions:
    """What is empty, or None, is guessed."""

    sheet: str = ""
    kind: str = ""
    delimiter: str = ""
    decimal: str = ""
    header: int | None = None
    footer: int | None = None
    objects: str = ""
    encoding: str = ""
    roles: str = ""

    @classmethod
    def parse(cls, texts: Mapping[str, object]) -> "ReadingOptions":
        """From the fields of a form, or a command's switches."""
        given: dict[str, Any] = {
            option.name: option.parse(text)
            for option in OPTIONS
            if isinstance(text := texts.get(option.name), str) and text
        }
        return cls(**given)

    def chosen_roles(self, headings: list[str]) -> dict[int, Role]:
        places = {str(place + 1): place for place in range(len(headings))}
        # A heading such as 2019 can be named, but a column's number means that column.
        places = {heading: place for place, heading in enumerate(headings)} | places
        chosen: dict[int, Role] = {}
        for entry in next(csv.reader([" ".join(self.roles[:100_000].splitlines())]), []):
            column, _, role = (part.strip() for part in entry.rpartition("="))
            if role not in ROLES:
                message = Message(
                    "Write “{entry}” as COLUMN=ROLE; the roles are {roles}.",
                    entry=excerpt(entry),
                    roles=list(ROLES),
                )
                raise Refusal(message, field="roles")
            if column not in places:
                message = Message(
                    "There is no column “{column}”; the columns are {columns}.",
                    column=excerpt(column),
                    columns=[excerpt(heading) for heading in headings],
                )
                raise Refusal(message, field="roles")
            chosen[places[column]] = role
        return chosen
