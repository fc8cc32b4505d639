"""Long lists, a page at a time."""

from collections.abc import Sequence
from typing import TypeVar

from django.core.paginator import Page, Paginator
from django.http import HttpRequest

_T = TypeVar("_T")
# Nearly every game fits on one page.
LINES_A_PAGE = 100


def latest_first(request: HttpRequest, lines: Sequence[_T], size: int = LINES_A_PAGE) -> "Page[_T]":
    """The page that the address asks for, of lines that are given oldest first."""
    return Paginator(lines[::-1], size).get_page(request.GET.get("page"))
