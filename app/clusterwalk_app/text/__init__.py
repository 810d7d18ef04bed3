"""Everything that a user reads passes through here: translation and number formats."""

from clusterwalk_app.text.messages import Message, _, listed, ngettext
from clusterwalk_app.text.numbers import exact, number, point, signed

__all__ = ["Message", "_", "exact", "listed", "ngettext", "number", "point", "signed"]
