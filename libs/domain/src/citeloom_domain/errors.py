"""The base of every error that has a code and a message for the user."""


class CiteloomError(Exception):
    """A failure with a stable code, and a message written for the user."""

    code = "internal_error"

    def __init__(self, message: str, *, code: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.code = code or self.code


class BadInput(CiteloomError):
    """The source itself is at fault, so it fails at once and is not retried."""

    code = "bad_input"
