"""How the app says no."""

from clusterwalk_app.text import Message


class Refusal(Exception):
    """One sentence with the cause and the way out. The API answers `status`; the command exits 2."""

    def __init__(self, message: Message, *, field: str = "", status: int = 422) -> None:
        super().__init__(message)
        self.message = message
        self.field = field  # the control that the sentence belongs beside
        self.status = status

    def __str__(self) -> str:
        return str(self.message)
