"""Every route of the site."""

import re

from django.urls import URLResolver, get_resolver


def all_routes(patterns=None, prefix="/"):
    """Each route's pattern, such as `/games/<slug:session_id>`, with its view."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(entry, URLResolver):
            yield from all_routes(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield prefix + str(entry.pattern), entry.callback


PAGES = [(route, view) for route, view in all_routes() if not route.startswith("/api/")]
GUARDED = [(route, view) for route, view in PAGES if getattr(view, "role", None)]


def address(route, **known):
    return re.sub(r"<(?:\w+:)?(\w+)>", lambda found: str(known.get(found[1], 1)), route)


def addresses(choices):
    """Each guarded page's address and view, once for each different way to fill its ids."""
    return {address(route, **ids): view for route, view in GUARDED for ids in choices}.items()
