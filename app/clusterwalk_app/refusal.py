"""How the app says no."""

from collections.abc import Iterable

from clusterwalk_app.limits import Limit
from clusterwalk_app.platforms import IS_STATIC_SITE
from clusterwalk_app.text import Message


class Key(str):
    """A parameter's key, where a sentence names it. A form shows the control's label in its place."""


def about_limit(message: Message, limit: Limit | None) -> Message:
    """Add to a sentence about a limit that it is lower here than usual, if it is."""
    if not (limit and limit.is_lowered):
        return message
    if IS_STATIC_SITE:
        return Message(
            "{sentence} Limits are lower here, because this site computes in your browser. "
            "The installed clusterwalk app takes larger data.",
            sentence=message,
        )
    return Message(
        "{sentence} Limits are lower here, because the compiler numba is not installed.", sentence=message
    )


def _labelled(value: object, label: Message) -> object:
    if isinstance(value, Message):
        return Message(
            value.template, **{name: _labelled(part, label) for name, part in value.values.items()}
        )
    return label if isinstance(value, Key) else value


class Refusal(Exception):
    """One sentence with the cause and the way out. The API answers `status`; the command exits 2."""

    def __init__(
        self, message: Message, *, field: str = "", status: int = 422, limit: Limit | None = None
    ) -> None:
        """`limit` is the one that has been passed, if that is the cause."""
        message = about_limit(message, limit)
        super().__init__(message)
        self.message = message
        self.field = field  # the control that the sentence belongs beside
        self.status = status

    def __str__(self) -> str:
        return str(self.message)

    def with_label(self, label: Message) -> str:
        """Return the sentence for a form, whose user knows the control by its label."""
        return str(_labelled(self.message, Message("“{label}”", label=label)))


def unknown(name: object, known: Iterable[object]) -> Refusal:
    """Refuse a name, and list the names that would do."""
    names = ", ".join(map(str, known))
    return Refusal(
        Message("“{name}” is not known here; use one of: {known}.", name=str(name)[:80], known=names or "–")
    )
