"""The cookie by which a browser is remembered."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.models import Device, Link
from games.services.access import grant_link, register_device, token_digest

# The longest that browsers allow. Every page renews it.
COOKIE_SECONDS = 400 * 24 * 3600
_KINDS = {
    "iPhone": "an iPhone",
    "iPad": "an iPad",
    "Android": "an Android phone",
    "Mobile": "a phone",
}


def device_digest(request: HttpRequest) -> str:
    return token_digest(request.COOKIES.get(settings.DEVICE_COOKIE, ""))


def remember(request: HttpRequest, response: HttpResponse, link: Link) -> Device:
    """Give this browser the link's role."""
    device = Device.objects.filter(digest=device_digest(request)).first()
    if device is None:
        agent = request.headers.get("User-Agent", "")
        kind = next((label for word, label in _KINDS.items() if word in agent), "a computer")
        device, request.COOKIES[settings.DEVICE_COOKIE] = register_device(kind)
    grant_link(device, link)
    renew_cookie(request, response)
    return device


def renew_cookie(request: HttpRequest, response: HttpResponse) -> None:
    # Lax, because a Strict cookie is not sent after a link from a chat app.
    response.set_cookie(
        settings.DEVICE_COOKIE,
        request.COOKIES[settings.DEVICE_COOKIE],
        max_age=COOKIE_SECONDS,
        secure=settings.HTTPS,
        httponly=True,
        samesite="Lax",
    )


def client_address(request: HttpRequest) -> str:
    """Behind a trusted proxy, the server has already put the client's own address here."""
    return str(request.META.get("REMOTE_ADDR", ""))
