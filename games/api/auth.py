"""Bearer-key authorisation. Cookies are ignored here, so no CSRF check is needed."""

from typing import cast

from django.http import HttpRequest
from ninja.security import HttpBearer

from games.models import League, Link, Role, Session
from games.services.access.links import find_link
from games.services.database.league_writes import Actor
from games.services.errors import Forbidden, NotFound


class BearerKey(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Link | None:
        return find_link(token.strip(), request.META.get("REMOTE_ADDR", ""))


def link_of(request: HttpRequest) -> Link:
    return cast(Link, request.auth)  # type: ignore[attr-defined]


def actor_of(request: HttpRequest) -> Actor:
    return Actor(Role(link_of(request).role), key=request.headers.get("Idempotency-Key", ""))


def league_for(request: HttpRequest, league_id: str, role: Role) -> League:
    link = link_of(request)
    if link.league_id != league_id or link.session_id:
        raise NotFound("This key has no league with that id.")
    _require(link, role)
    return link.league


def session_for(request: HttpRequest, session_id: str, role: Role) -> Session:
    link = link_of(request)
    invited = (
        link.session_id in (None, session_id) and session_id.isascii() and session_id.isalnum()
    )
    session = Session.objects.by_id(session_id) if invited else None
    if session is None or session.league_id != link.league_id:
        raise NotFound("This key has no session with that id.")
    session.league = link.league
    _require(link, role)
    return session


def _require(link: Link, role: Role) -> None:
    if link.role < role:
        raise Forbidden(f"That needs the {role.label}'s key.")
