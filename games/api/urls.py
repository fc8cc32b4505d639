"""The API put together: its routes, its errors and its description."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import URLPattern, path
from ninja import NinjaAPI
from ninja.errors import AuthenticationError
from pydantic.json_schema import models_json_schema

from games.api import leagues, sessions, shapes, standings
from games.api.auth import BearerKey
from games.engine import Refusal
from games.models import Link
from games.services.access.links import require_undeleted
from games.services.backups.health import log_failure
from games.services.database.failures import RETRY_AFTER, failure_of
from games.services.database.write_lock_queue import SAVE_PATIENCE, patience
from games.services.errors import status_of


class Api(NinjaAPI):
    def get_openapi_schema(self, **kwargs: Any) -> Any:
        schema = super().get_openapi_schema(**kwargs)
        bodies = [(body, "validation") for body in shapes.BODIES]
        _, found = models_json_schema(bodies, ref_template="#/components/schemas/{model}")  # type: ignore[arg-type]
        schema["components"]["schemas"] |= found["$defs"]
        return schema


api = Api(title="Scorekeeper", version="1", auth=BearerKey(), urls_namespace="api")
api.add_router("", leagues.router)
api.add_router("", sessions.router)
api.add_router("", standings.router)


def error(status: int, code: str, message: str) -> JsonResponse:
    return JsonResponse({"code": code, "message": message}, status=status)


@api.exception_handler(Refusal)
def refused(request: HttpRequest, refusal: Refusal) -> JsonResponse:
    return error(status_of(refusal), refusal.code, refusal.message)


@api.exception_handler(AuthenticationError)
def unauthorized(request: HttpRequest, exception: Exception) -> JsonResponse:
    response = error(401, "unauthorized", "Send a league's key as Authorization: Bearer KEY.")
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(RequestDataTooBig)
def too_big(request: HttpRequest, exception: Exception) -> JsonResponse:
    return error(413, "too_large", "A request can be at most 2 MB.")


@api.exception_handler(Exception)
def failed(request: HttpRequest, exception: Exception) -> JsonResponse:
    if failure := failure_of(exception):
        log_failure(failure, exception)
        saving = "" if request.method in ("GET", "HEAD") else "Not saved. "
        response = error(503, "not_saved", saving + failure.value)
        response["Retry-After"] = RETRY_AFTER
        return response
    if isinstance(link := getattr(request, "auth", None), Link) and request.resolver_match:
        try:
            require_undeleted(link.league_id, request.resolver_match.kwargs.get("session_id"))
        except Refusal as refusal:
            return refused(request, refusal)
    raise exception


def _finished(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """django-ninja answers a wrong method in plain text, before any handler can."""

    @wraps(view)
    def finished(request: HttpRequest, **kwargs: str) -> HttpResponse:
        with patience(SAVE_PATIENCE):
            response = view(request, **kwargs)
        if response.status_code == 405:
            allowed = response["Allow"]
            response = error(405, "wrong_method", f"This address takes {allowed}.")
            response["Allow"] = allowed
        response["Cache-Control"] = "no-store"
        return response

    return finished


_routes, _app, _namespace = api.urls
for _route in _routes:
    if isinstance(_route, URLPattern):
        _route.callback = _finished(_route.callback)

urlpatterns = [path("", (_routes, _app, _namespace))]
