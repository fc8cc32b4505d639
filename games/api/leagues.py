"""Creating a league."""

from django.conf import settings
from django.http import HttpRequest, JsonResponse
from ninja import Router

from games.api import shapes
from games.engine import read_json
from games.engine.names.cleaning import clean_name
from games.engine.record.schema import read_shape
from games.services.league.leagues import admit_founder, create_league

router = Router(tags=["leagues"])


def absolute_url(request: HttpRequest, path: str) -> str:
    return (
        f"{settings.PUBLIC_URL}{path}" if settings.PUBLIC_URL else request.build_absolute_uri(path)
    )


@router.post(
    "/leagues",
    auth=None,
    response=shapes.answers(201, shapes.League),
    openapi_extra=shapes.takes(shapes.NewLeague, keyed=False),
)
def add_league(request: HttpRequest) -> JsonResponse:
    """Create a league. Keep its keys: only the host's can show or replace them all."""
    asked = read_shape(shapes.NewLeague, read_json(request.body))
    name = clean_name(asked.name)
    admit_founder(request.META.get("REMOTE_ADDR", ""), asked.passphrase or "")
    league = create_league(name, "UTC" if asked.timezone is None else asked.timezone)
    links = league.links.all()
    answer = {
        "id": league.pk,
        "keys": {str(link): link.key for link in links},
        "links": {str(link): absolute_url(request, link.get_absolute_url()) for link in links},
    }
    return JsonResponse(answer, status=201)
