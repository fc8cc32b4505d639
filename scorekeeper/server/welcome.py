"""What the terminal says at the start: where to point a phone."""

import sys
from ipaddress import ip_address

import segno

from scorekeeper.addresses import reachable_address


def own_url(host: str, port: int) -> str:
    """The address at which others reach a server bound to `host`."""
    here = "[::1]" if ":" in host else "127.0.0.1" if host == "0.0.0.0" else host
    return f"http://{reachable_address(host) or here}:{port}"


def print_code(url: str) -> None:
    unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make_qr(url).terminal(compact=unicode, border=2)


def welcome(url: str, host: str, folder: object) -> None:
    print(f"Scorekeeper is at {url}/")
    if not ip_address(host).is_loopback:
        if "//127." in url:
            print("This machine is on no network. Join the Wi-Fi, or start a hotspot.")
        else:
            print("Scan this with a phone on the same network:")
            print_code(f"{url}/")
    elif "//127." in url or "//[::1]" in url:
        print("To let phones in, start it with --lan.")
    print(f"Scores are kept in {folder}. Ctrl-C stops the server.", flush=True)
