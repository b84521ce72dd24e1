class Refusal(Exception):  # noqa: N818
    """Something cannot be done as things stand. The message is for the person who asked."""


def explain(error: Exception) -> str:
    """An error as one message, naming the file or the fields that it is about."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    if fields := getattr(error, "message_dict", None):
        parts = (f"{name}: {' '.join(messages)}" for name, messages in fields.items())
        return " ".join(part.removeprefix("__all__: ") for part in parts)
    return " ".join(getattr(error, "messages", [])) or str(error) or type(error).__name__
