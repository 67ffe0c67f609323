"""The errors that users are meant to read."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the cure."""


def describe(error: BaseException) -> str:
    """Return an error as one line that makes sense without its traceback."""
    text = " ".join(str(error).split())
    if isinstance(error, InputError):
        return text
    return f"{type(error).__name__}: {text}" if text else type(error).__name__
