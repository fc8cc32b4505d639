"""Saying what was just done, on the next page, with a way to take it back."""

from django.contrib import messages
from django.http import HttpRequest


def flash(request: HttpRequest, text: str, undo: str = "") -> None:
    """`undo` is a URL that takes it back when posted to."""
    messages.info(request, text, extra_tags=undo)
