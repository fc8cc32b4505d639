"""Reading ids and counts from a request without a form."""


def numbers(texts: list[str]) -> list[int]:
    """The ids or counts among some posted values."""
    return [int(text) for text in texts if text.isascii() and text.isdecimal() and len(text) < 19]
