"""Addresses for machines rather than people."""

from django.http import HttpRequest, HttpResponse

from games.models import League
from games.views.roles import public


@public()
def healthz(request: HttpRequest) -> HttpResponse:
    League.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")
