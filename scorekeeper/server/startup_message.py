"""What the terminal says at the start: where to point a phone."""

import sys
from contextlib import suppress
from pathlib import Path

import segno
from django.conf import settings
from django.db.models import F, Max

from games.atomic_files import write_whole
from scorekeeper.network_addresses import reachable_address

CODES_SHOWN = 3


def welcome(host: str, port: int) -> None:
    here = {"0.0.0.0": "127.0.0.1", "::": "[::1]", "::1": "[::1]"}.get(host, host)
    on_network = reachable_address(host)
    url = settings.PUBLIC_URL or f"http://{on_network or here}:{port}"
    print(f"Scorekeeper is at {url}/")
    if on_network:
        print("Scan this with a phone on the same network:")
        _print_code(f"{url}/")
        before = _swap("last-lan-url", url)
        if before and before.rpartition(":")[0] != url.rpartition(":")[0]:
            _invite_again(before, url)
    elif here != host:
        print("This machine is on no network. Join the Wi-Fi, or start a hotspot.")
    elif not settings.PUBLIC_URL:
        print("To let phones in, start it with --lan.")
    _swap("last-url", url)
    print(f"Scores are kept in {settings.DATA_FOLDER}. Ctrl-C stops the server.", flush=True)


def last_url() -> str:
    """The address to put in a link that is printed while the server may not be running."""
    return settings.PUBLIC_URL or _read("last-url") or "http://127.0.0.1:8000"


def _invite_again(before: str, url: str) -> None:
    from games.models import Link, Role

    print(f"The address has changed (it was {before}/), so phones need a fresh code.")
    # A QR code is a secret link, and anything but a terminal may be a log.
    if not sys.stdout.isatty():
        print("Open a link from `scorekeeper links`, and tap Invite.")
        return
    links = Link.objects.filter(role=Role.PLAYER, session=None).select_related("league")
    by_use = links.annotate(used=Max("league__sessions__changed"))
    for link in by_use.order_by(F("used").desc(nulls_last=True))[:CODES_SHOWN]:
        print(f"For the players of {link.league}:")
        _print_code(url + link.get_absolute_url())
    print("A host gets back in with `scorekeeper links`.")


def _print_code(url: str) -> None:
    unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make_qr(url).terminal(compact=unicode, border=2)


def _read(name: str) -> str:
    path = Path(settings.DATA_FOLDER) / name
    return path.read_text("utf-8", "replace") if path.exists() else ""


def _swap(name: str, url: str) -> str:
    before = _read(name)
    # A full disk must not stop the scores from being read.
    with suppress(OSError):
        write_whole(Path(settings.DATA_FOLDER) / name, url.encode())
    return before
