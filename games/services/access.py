"""Links, and the devices that have opened them."""

import hashlib
import re
import secrets

from django.db.models import F

from games.models import Device, Grant, League, Link, Owner, Player, Role, Session
from games.services.throttle import WRONG_KEYS, count_attempt
from games.services.writing import atomically, writing

KEY = re.compile(r"sk_[0-9a-f]{32}")


def find_link(key: str, address: str) -> Link | None:
    """The link with this key. A wrong key counts against the address that tried it."""
    links = Link.objects.select_related("league")
    link = links.filter(key=key).first() if KEY.fullmatch(key) else None
    if link is None:
        count_attempt(WRONG_KEYS, address)
    return link


def token_digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def register_device(label: str) -> tuple[Device, str]:
    """A new device, and the token for its cookie."""
    token = secrets.token_urlsafe(32)
    with atomically():
        return Device.objects.create(digest=token_digest(token), label=label), token


def grant_link(device: Device, link: Link) -> None:
    if not Grant.objects.filter(device=device, link=link).exists():
        # A write to the league, so that an open Invite page sees the phone arrive.
        with writing(link.league):
            Grant.objects.get_or_create(device=device, link=link)
            Session.objects.filter(pk=link.session_id or "").update(revision=F("revision") + 1)


def invite_guests(session: Session) -> Link:
    """The game's own invitation, made when it is first wanted."""
    if link := Link.objects.filter(session=session).first():
        return link
    with writing(session.league):
        defaults = {"league": session.league, "role": Role.PLAYER}
        return Link.objects.get_or_create(session=session, defaults=defaults)[0]


def replace_link(link: Link, keeping: Device | None = None) -> Link:
    """Cut off every device that used a link, except the host's who is replacing it."""
    with writing(link.league):
        same = {"league": link.league, "session_id": link.session_id, "role": link.role}
        Link.objects.filter(**same).delete()
        fresh = Link.objects.create(**same)
        if keeping and link.role == Role.HOST:
            Grant.objects.create(device=keeping, link=fresh)
    return fresh


def name_owner(device: Device, league: League, player: Player | None) -> None:
    """Say whose a device is. With no player, it is not asked again."""
    with writing(league):
        Owner.objects.update_or_create(device=device, league=league, defaults={"player": player})
